use plywood_game::{Notation, NotationError, Side};

use crate::{Board, Go, Move, Position};

impl Notation for Go {
    fn write_move(&self, mv: Move) -> String {
        match mv {
            Move::Place(point) => self.size().write_point(point),
            Move::Pass => "pass".to_owned(),
        }
    }

    fn parse_move(&self, text: &str) -> Result<Move, NotationError> {
        if text.eq_ignore_ascii_case("pass") {
            return Ok(Move::Pass);
        }
        let expected = || format!("{}, or pass", self.size().describe_points());
        let point = self.size().find_point(text);
        point.map(Move::Place).ok_or_else(|| NotationError::new(text, expected()))
    }

    fn diagram(&self, position: &Position, _mover: Side) -> String {
        position.board.to_string()
    }
}

impl Go {
    /// Reads a position: `X`, `O` or `-` for each point by rows from the top, and then `X` or `O`
    /// for the side to move. White space is ignored, and every stone must have a liberty.
    ///
    /// ```
    /// use plywood_go::{Go, Rules};
    ///
    /// let go = Go::new("3x2".parse()?, Rules::default());
    /// assert_eq!(go.write_position(&go.parse_position("X-O\n-X-\nO")?), "X-O-X- O");
    /// assert!(go.parse_position("XO- O-- X").is_err());
    /// # Ok::<(), plywood_game::NotationError>(())
    /// ```
    pub fn parse_position(&self, text: &str) -> Result<Position, NotationError> {
        let size = self.size();
        let symbols: Vec<_> = text.chars().filter(|symbol| !symbol.is_whitespace()).collect();
        let Some((&side, points)) = symbols.split_last().filter(|it| it.1.len() == size.area())
        else {
            let (area, count) = (size.area(), symbols.len());
            let expected =
                format!("{area} of X, O or -, and then X or O to move, not {count} symbols");
            return Err(NotationError::new(text, expected));
        };
        let wrong =
            |symbol: char, expected: String| NotationError::new(&symbol.to_string(), expected);
        let mut board = Board::new(size);
        for (point, &symbol) in size.points_from_the_top().zip(points) {
            let unknown = || wrong(symbol, format!("X, O or - on {}", size.write_point(point)));
            board.set(point, parse_stone(symbol).ok_or_else(unknown)?);
        }
        let mover =
            parse_stone(side).flatten().ok_or_else(|| wrong(side, "X or O to move".into()))?;
        if let Some(point) = board.smothered().first() {
            let name = size.write_point(point);
            let expected = format!("stones with liberties, but {name} has none");
            return Err(wrong(symbol(board.get(point)), expected));
        }
        Ok(Position::new(board, mover))
    }

    /// The stones and the side to move, as [`parse_position`](Self::parse_position) reads them.
    pub fn write_position(&self, position: &Position) -> String {
        let points = position.board.size().points_from_the_top();
        let stones: String = points.map(|point| symbol(position.board.get(point))).collect();
        format!("{stones} {}", symbol(Some(position.mover)))
    }
}

fn symbol(stone: Option<Side>) -> char {
    stone.map_or('-', |side| ['X', 'O'][side.index()])
}

/// What a symbol puts on a point, if it is one of the three.
fn parse_stone(written: char) -> Option<Option<Side>> {
    [Some(Side::Black), Some(Side::White), None].into_iter().find(|&stone| symbol(stone) == written)
}
