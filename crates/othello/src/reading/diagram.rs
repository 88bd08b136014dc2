//! Boards drawn on eight lines, with or without coordinates.

use std::borrow::Cow;
use std::ops::Range;

use plywood_game::Side;

use super::{count_squares, find_position, is_name, is_separator, word_side};
use crate::position::{is_cell, side_symbol, symbol_side};

/// `text` with each diagram as a position on the diagram's first line. What only belonged to the
/// drawing becomes blank, so every line keeps its number.
pub(crate) fn flatten_diagrams(text: &str) -> Cow<'_, str> {
    if !text.lines().any(|line| BoardRow::read(line).is_some()) {
        return text.into();
    }
    let lines: Vec<_> = text.lines().collect();
    let diagrams = find_diagrams(&lines);
    if diagrams.is_empty() {
        return text.into();
    }
    let mut flat: Vec<Cow<str>> =
        lines.iter().map(|&line| if is_caption(line) { "" } else { line }.into()).collect();
    for (diagram, side) in diagrams.iter().zip(sides_to_move(&lines, &diagrams)) {
        let mut rows: Vec<_> = board_rows(&lines[diagram.clone()]).collect();
        rows.sort_by_key(|row| row.number);
        let cells = rows.iter().flat_map(|row| row.cells);
        flat[diagram.clone()].fill("".into());
        flat[diagram.start] = cells.chain([' ']).chain(side.map(side_symbol)).collect();
    }
    flat.join("\n").into()
}

fn board_rows<'a>(lines: &[&'a str]) -> impl Iterator<Item = BoardRow<'a>> {
    lines.iter().filter_map(|line| BoardRow::read(line))
}

/// The side that is named beside each diagram, or else above it, or else below it. One that is
/// named between two diagrams goes with the first that lacks one.
fn sides_to_move(lines: &[&str], diagrams: &[Range<usize>]) -> Vec<Option<Side>> {
    let mut sides = Vec::new();
    let mut unclaimed = 0;
    for (index, diagram) in diagrams.iter().enumerate() {
        let beside = board_rows(&lines[diagram.clone()]).find_map(|row| named_side(row.margin));
        let mut above = lines[unclaimed..diagram.start].iter().rev();
        let mut side = beside.or_else(|| above.find_map(|line| named_side(line)));
        let next = diagrams.get(index + 1).map_or(lines.len(), |next| next.start);
        unclaimed = diagram.end;
        while side.is_none() && unclaimed < next {
            side = named_side(lines[unclaimed]);
            unclaimed += 1;
        }
        sides.push(side);
    }
    sides
}

/// A run of rows that is no multiple of eight is left to be refused.
fn find_diagrams(lines: &[&str]) -> Vec<Range<usize>> {
    let rows: Vec<_> = lines.iter().map(|line| BoardRow::read(line)).collect();
    let mut diagrams = Vec::new();
    let mut start = 0;
    for run in rows.chunk_by(|above, below| above.is_some() == below.is_some()) {
        // A symbol after the cells is the side in the last row, but in any other a ninth cell.
        let has_nine =
            |row: &Option<BoardRow>| row.as_ref().is_none_or(|row| row.margin.len() == 1);
        let is_sound =
            |board: &[Option<BoardRow>]| board.len() == 8 && !board[..7].iter().any(has_nine);
        if run.chunks(8).all(is_sound) {
            diagrams.extend((start..start + run.len()).step_by(8).map(|first| first..first + 8));
        }
        start += run.len();
    }
    diagrams
}

/// The line, from 1, and the fault of the first drawing that is nearly a board, in flattened text.
pub(crate) fn diagram_fault(text: &str) -> Option<(usize, String)> {
    /// Fewer lines of dashes and letters are more likely something else.
    const MIN_ROWS: usize = 5;
    let mut lines = (1..).zip(text.lines()).map(|(number, line)| (number, row_symbols(line)));
    let rows = loop {
        let (first, symbols) = lines.find_map(|(number, symbols)| Some((number, symbols?)))?;
        let below = lines.by_ref().map_while(|(number, symbols)| Some((number, symbols?)));
        let rows: Vec<_> = [(first, symbols)].into_iter().chain(below).collect();
        let has_discs = rows.iter().flat_map(|(_, row)| row).any(|&it| symbol_side(it).is_some());
        if rows.len() >= MIN_ROWS && has_discs {
            break rows;
        }
    };
    let fault = |(number, row): &(usize, Vec<char>)| match row.iter().find(|&&it| !is_cell(it)) {
        Some(symbol) => Some((*number, format!("{symbol:?} is not a cell: expected X, O or -"))),
        None if row.len() == 8 => None,
        None => Some((*number, format!("this row has {} cells, not 8", row.len()))),
    };
    let height = || (rows[0].0, format!("this board has {} rows, not 8", rows.len()));
    Some(rows.iter().find_map(fault).unwrap_or_else(height))
}

/// What stands for the cells in a line that is a row of a board, but for a slip or two.
fn row_symbols(line: &str) -> Option<Vec<char>> {
    if let Some(row) = BoardRow::read(line).filter(|row| row.margin.len() != 1) {
        return Some(row.cells.to_vec());
    }
    let is_coordinate = |symbol| ('1'..='8').contains(&symbol);
    let inside = line.trim_matches(|symbol| is_frame(symbol) || is_coordinate(symbol));
    let symbols: Vec<_> = inside.chars().filter(|&symbol| !is_frame(symbol)).take(11).collect();
    let cells = symbols.iter().filter(|&&symbol| is_cell(symbol)).count();
    (cells >= 6 && symbols.len() <= 10).then_some(symbols)
}

struct BoardRow<'a> {
    /// Its coordinate, if it has one.
    number: Option<char>,
    cells: [char; 8],
    /// What is written to the right of the board.
    margin: &'a str,
}

impl<'a> BoardRow<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let line = line.trim_start_matches(is_frame);
        let number = line.chars().next().filter(|first| ('1'..='8').contains(first));
        let mut rest = line[usize::from(number.is_some())..].chars();
        let mut cells = ['-'; 8];
        for cell in &mut cells {
            *cell = rest.find(|&symbol| !is_frame(symbol)).filter(|&symbol| is_cell(symbol))?;
        }
        let margin = rest.as_str().trim_matches(is_frame);
        let margin = number.and_then(|it| margin.strip_prefix(it)).unwrap_or(margin).trim_start();
        let following = margin.chars().filter(|&symbol| !is_frame(symbol)).take(2);
        let goes_on = following.filter(|&symbol| is_cell(symbol)).count() == 2;
        (!goes_on).then_some(Self { number, cells, margin })
    }
}

fn is_frame(symbol: char) -> bool {
    is_separator(symbol) || "|│:[]'".contains(symbol)
}

/// Whether `line` is coordinates, a border, the side to move or a title.
fn is_caption(line: &str) -> bool {
    let letters: String = line.matches(char::is_alphanumeric).take(9).collect();
    let is_border = !line.contains(|symbol: char| symbol.is_alphanumeric() || symbol == '*');
    let is_title = line.split(is_separator).any(is_name) && count_squares(line) < 2;
    let is_caption = is_border || is_title || named_side(line).is_some();
    letters.eq_ignore_ascii_case("abcdefgh") || is_caption && find_position(line).is_none()
}

/// The side of `O`, `* to move`, `Black's turn` or `Turn: White`.
fn named_side(text: &str) -> Option<Side> {
    let text = text.to_lowercase();
    let words = text.split(|symbol: char| !symbol.is_alphanumeric() && !"*●○".contains(symbol));
    let words: Vec<_> = words.filter(|word| !["", "s", "to"].contains(word)).collect();
    if let [word] = words[..] {
        return word_side(word);
    }
    let verb = words.iter().position(|word| ["move", "play", "turn"].contains(word))?;
    let before = words[..verb].last().and_then(|word| word_side(word));
    before.or_else(|| word_side(words.get(verb + 1)?))
}
