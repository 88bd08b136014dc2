//! Boards as people draw them in text.

use plywood_game::Side;

use crate::{Board, Size};

/// Why a text is no diagram.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct DiagramError(String);

/// The points of a drawn board, whatever they stand for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram<T = Option<Side>> {
    /// From the top, all of one length.
    pub rows: Vec<Vec<T>>,
    /// The side to move.
    pub mover: Side,
}

impl<T> Diagram<T> {
    /// Reads the rows as [`Board::from_diagram`] does, and each symbol by `point`.
    pub fn read(
        text: &str,
        point: impl Fn(char) -> Result<T, String>,
    ) -> Result<Self, DiagramError> {
        let mut mover = Side::Black;
        let mut rows: Vec<Vec<_>> = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            let refuse = |cause| DiagramError(format!("line {number}: {cause}"));
            if let Some(side) = side_to_move(line) {
                mover = side;
                continue;
            }
            let symbols: String = within_margins(line).split_whitespace().collect();
            if is_frame(line, &symbols) {
                continue;
            }
            let row = symbols.chars().map(&point).collect::<Result<Vec<_>, _>>().map_err(refuse)?;
            if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
                return Err(refuse(format!(
                    "it has {} points, but the first row has {}",
                    row.len(),
                    first.len()
                )));
            }
            rows.push(row);
        }
        Ok(Self { rows, mover })
    }
}

impl Diagram {
    /// The stone that `symbol` stands for, if any.
    pub fn stone(symbol: char) -> Result<Option<Side>, String> {
        match symbol.to_ascii_uppercase() {
            'X' | '#' | 'B' | '●' => Ok(Some(Side::Black)),
            'O' | 'W' | '○' => Ok(Some(Side::White)),
            '.' | ',' | '+' | '-' => Ok(None),
            _ => Err(format!("expected X, O or . for each point, but found {symbol:?}")),
        }
    }
}

impl Board {
    /// Reads a board drawn a row to a line, as it displays or as Sensei's Library draws it, and the
    /// side to move. That is Black, unless a line such as `White to move` or `$$W` says otherwise.
    /// Black is `X`, `#`, `B` or `●`, White `O`, `W` or `○`, and an empty point `.`, `,`, `+` or `-`.
    ///
    /// ```
    /// use plywood_go::Board;
    ///
    /// let (board, mover) = Board::from_diagram("X . O\n. X .\nWhite to move")?;
    /// assert_eq!(Board::from_diagram(&board.to_string())?, (board, !mover));
    /// # Ok::<(), plywood_go::DiagramError>(())
    /// ```
    pub fn from_diagram(text: &str) -> Result<(Self, Side), DiagramError> {
        let Diagram { rows, mover } = Diagram::read(text, Diagram::stone)?;
        let width = rows.first().map_or(0, Vec::len);
        let size = Size::new(width, rows.len()).ok_or_else(|| {
            DiagramError(format!("a board has 1 to 19 points a side, not {width}x{}", rows.len()))
        })?;
        let mut board = Board::new(size);
        size.points_from_the_top()
            .zip(rows.concat())
            .for_each(|(point, stone)| board.set(point, stone));
        match board.smothered().first().map(|point| size.write_point(point).to_uppercase()) {
            Some(point) => Err(DiagramError(format!("the stone at {point} has no liberty"))),
            None => Ok((board, mover)),
        }
    }
}

/// The line without the row's number and the board's sides.
fn within_margins(line: &str) -> &str {
    let is_margin =
        |symbol: char| symbol.is_whitespace() || symbol.is_ascii_digit() || symbol == '$';
    line.trim_matches(is_margin).trim_matches('|')
}

fn side_to_move(line: &str) -> Option<Side> {
    let line = line.to_lowercase();
    let subject = match line.strip_prefix("$$") {
        Some(heading) if heading.starts_with(['b', 'w']) => &heading[..1],
        _ => line.split_once(" to ")?.0.split_whitespace().last()?,
    };
    match subject {
        "black" | "b" | "x" => Some(Side::Black),
        "white" | "w" | "o" => Some(Side::White),
        _ => None,
    }
}

/// Whether a line is blank, the columns' letters or the board's edge.
fn is_frame(line: &str, symbols: &str) -> bool {
    let is_edge = symbols.contains('-')
        && symbols.chars().all(|symbol| "+-".contains(symbol))
        && (line.starts_with("$$") || symbols.starts_with('+') && symbols.ends_with('+'));
    is_edge || symbols.is_empty() || symbols.starts_with(['A', 'a'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_drawings_give_the_same_board() {
        let expected = Board::from_diagram(".XO\n...\nO to play").unwrap();
        assert_eq!((expected.0.stones(Side::Black).len(), expected.1), (1, Side::White));
        for text in [
            "$$W A corner\n$$ -------\n$$ | . X O |\n$$ | . , . |\n$$ -------",
            "   A B C\r\n 2 . X O 2\r\n 1 . + . 1\r\n\r\nWhite to move.\r\n",
            "white to move\n+---+\n|-xo|\n|---|\n+---+",
        ] {
            assert_eq!(Board::from_diagram(text), Ok(expected), "{text}");
        }
    }

    #[test]
    fn what_is_no_board_is_refused_with_its_cause() {
        for (text, cause) in [
            ("...\n..", "line 2: it has 2 points"),
            (". 1 .", "found '1'"),
            ("XO\nO.", "A2 has no liberty"),
            ("", "not 0x0"),
        ] {
            assert!(Board::from_diagram(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
