//! Finds positions in text as people and programs write it, for files of positions and of games.

mod diagram;
mod line;

pub(crate) use diagram::{diagram_fault, flatten_diagrams};
pub(crate) use line::{find_position, resembles_cells, split_position};

use plywood_game::Side;

use crate::position::symbol_side;

pub(crate) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ';' | ',' | '"')
}

/// How many squares, such as `f5`, stand anywhere in `text`.
pub(crate) fn count_squares(text: &str) -> usize {
    let is_square = |pair: &&[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
    text.as_bytes().windows(2).filter(is_square).count()
}

/// Whether `word` belongs to a name or a remark, and so is no mistyped move or score.
pub(crate) fn is_name(word: &str) -> bool {
    let has_letters = word.split(|c: char| !c.is_alphabetic()).any(|letters| letters.len() > 2);
    let is_lost_value =
        plywood_files::is_spreadsheet_error(word) || word.eq_ignore_ascii_case("nan");
    word.contains("://") || has_letters && count_squares(word) == 0 && !is_lost_value
}

/// The side that a whole word stands for, as `X` or `Black` does.
fn word_side(word: &str) -> Option<Side> {
    let mut symbols = word.chars();
    let first = symbols.next()?;
    let is_colour = ["black", "white"].iter().any(|colour| word.eq_ignore_ascii_case(colour));
    symbol_side(first).filter(|_| is_colour || symbols.next().is_none())
}
