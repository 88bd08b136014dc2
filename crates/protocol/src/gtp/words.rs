//! GTP's words for numbers, colours, moves and failures.

use std::str::FromStr;

use plywood_game::{Notation, Side};

pub(super) const SYNTAX_ERROR: &str = "syntax error";
pub(super) const ILLEGAL_MOVE: &str = "illegal move";
pub(super) const UNACCEPTABLE_SIZE: &str = "unacceptable size";
pub(super) const CANNOT_UNDO: &str = "cannot undo";

/// A table that has dead stones lists this among its own commands, and the server carries it out.
pub(super) const CLEAN_UP: &str = "kgs-genmove_cleanup";

pub(super) fn read<V>(value: Option<V>) -> Result<V, &'static str> {
    value.ok_or(SYNTAX_ERROR)
}

pub(super) fn parse<N: FromStr>(word: &str) -> Result<N, &'static str> {
    read(word.parse().ok())
}

pub(super) fn read_side(word: &str) -> Result<Side, &'static str> {
    match word.to_ascii_lowercase().as_str() {
        "b" | "black" => Ok(Side::Black),
        "w" | "white" => Ok(Side::White),
        _ => Err(SYNTAX_ERROR),
    }
}

/// A move as replies have it: `D4` or `pass`.
pub(super) fn vertex<G: Notation>(game: &G, mv: G::Move) -> String {
    let text = game.write_move(mv);
    if game.pass() == Some(mv) { text } else { text.to_uppercase() }
}

pub(super) fn vertices<G: Notation>(game: &G, moves: impl Iterator<Item = G::Move>) -> String {
    moves.map(|mv| vertex(game, mv)).collect::<Vec<_>>().join(" ")
}

/// Edax takes colours in lower case only.
pub(super) fn colour(side: Side) -> &'static str {
    ["b", "w"][side.index()]
}
