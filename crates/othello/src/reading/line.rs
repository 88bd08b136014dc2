//! A position on one line, among other things.

use super::{count_squares, is_separator, word_side};
use crate::position::is_cell;
use crate::{Position, PositionError};

const CELLS: usize = 64;

/// Of any 64 symbols, moves have at most 32 that could be cells.
const MIN_RECOGNISED_CELLS: usize = 40;

/// Whether `word` is mostly cells, and long enough for a row of the board.
pub(crate) fn resembles_cells(word: &str) -> bool {
    word.len() >= 8 && 4 * word.matches(is_cell).count() >= 3 * word.chars().count()
}

/// `line` from where a position begins, if it has one, even one with a fault.
pub(crate) fn find_position(line: &str) -> Option<&str> {
    let mut rest = line;
    while let Some((word, after)) = split_word(rest) {
        let is_one_cell = word.chars().count() == 1 && word.starts_with(is_cell);
        if is_one_cell || word_side(word).is_some() || resembles_cells(word) {
            let symbols = rest.chars().filter(|&symbol| !is_mark(symbol)).take(CELLS);
            let cells: String = symbols.filter(|&symbol| is_cell(symbol)).collect();
            // Edax fills a short game up with dashes.
            if cells.len() >= MIN_RECOGNISED_CELLS && cells.contains(|cell| cell != '-') {
                return Some(rest);
            }
        }
        rest = after;
    }
    None
}

/// The position that `text` begins with, and what follows it. Its side may stand before or after
/// its cells, and it may be in GGF's brackets.
pub(crate) fn split_position(text: &str) -> Result<(Position, &str), PositionError> {
    let (leading_side, mut rest) = split_leading_side(without_ggf_size(text));
    let mut symbols = String::new();
    let mut count = 0;
    while count <= CELLS
        && let Some((word, after)) = split_word(rest)
    {
        let is_side = word_side(word).is_some();
        let is_next_item = is_score(word) || count == CELLS && count_squares(word) > 0;
        if count > 0 && is_next_item || count == CELLS && leading_side.is_some() && !is_side {
            break;
        }
        // Moves may follow the side with no space between.
        let glued = word.char_indices().nth(CELLS + 1 - count).map(|(index, _)| index);
        let glued = glued.filter(|&index| word.get(index..index + 2).map(count_squares) == Some(1));
        let (own, moves) = word.split_at(glued.unwrap_or(word.len()));
        symbols.extend(own.chars().take(if is_side { 1 } else { own.len() }));
        symbols.push(' ');
        count = symbols.chars().filter(|&symbol| symbol != ' ').count();
        rest = &rest[rest.len() - after.len() - moves.len()..];
    }
    symbols.extend(leading_side.filter(|_| count == CELLS));
    let rest = rest.trim_start_matches([' ', ']']);
    let rest = ["to move", "to play"].iter().find_map(|it| rest.strip_prefix(it)).unwrap_or(rest);
    Ok((symbols.parse()?, rest))
}

fn is_mark(symbol: char) -> bool {
    is_separator(symbol) || matches!(symbol, '[' | ']')
}

fn split_word(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(is_mark);
    (!text.is_empty()).then(|| text.split_at(text.find(is_mark).unwrap_or(text.len())))
}

fn without_ggf_size(text: &str) -> &str {
    let text = text.trim_start();
    ["BO[8", "[8", "8 "].iter().find_map(|size| text.strip_prefix(size)).unwrap_or(text)
}

/// Read as the first cell, a side before the cells would shift the whole board.
fn split_leading_side(text: &str) -> (Option<char>, &str) {
    let is_board = |rest| split_word(rest).is_some_and(|(cells, _)| cells.len() >= CELLS);
    match split_word(text) {
        Some((word, rest)) if word_side(word).is_some() && is_board(rest) => {
            (word.chars().next(), rest)
        }
        _ => (None, text),
    }
}

/// A lone 0 or 1 is rather some program's name for a side, and so is left to be refused as one.
fn is_score(word: &str) -> bool {
    word.len() > 1 && word.len() < 12 && word.ends_with(|last: char| last.is_ascii_digit())
}
