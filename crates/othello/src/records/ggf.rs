//! The Generic Game Format, one game at a time, as the NBoard protocol sends it.
//!
//! A game is `(;GM[Othello]BO[8 <cells> *]B[f5/eval/time]W[d6];)`. It looks like SGF, but has no
//! nodes, variations or escapes.

use std::fmt::Write;

use plywood_game::{EndedBy, Side};

use super::collection::Entry;
use super::errors::{Cause, RecordsError};
use super::game::{GameRecord, Info, RecordedResult};
use super::replay::Replay;
use crate::{Move, Position, Square};

/// What follows the margin in `RE`.
const ENDINGS: [(&str, EndedBy); 3] =
    [(":r", EndedBy::Resignation), (":t", EndedBy::Timeout), (":s", EndedBy::Agreement)];

/// Each name and value of one game, in order, up to its end or to where it is cut off.
pub fn properties(game: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut rest = game.split_once("(;").map_or("", |(_, inside)| inside);
    std::iter::from_fn(move || next_property(&mut rest))
}

/// Reads one game.
pub fn read(game: &str) -> Result<GameRecord, Cause> {
    let (_, mut rest) = game.split_once("(;").ok_or_else(|| Cause::bad("it has no \"(;\""))?;
    let mut info = Info::default();
    let mut start = Position::START;
    let mut moves = Vec::with_capacity(64);
    while let Some((name, value)) = next_property(&mut rest) {
        let capital = |index| name.as_bytes().get(index).map_or(b' ', u8::to_ascii_uppercase);
        let first_field =
            || value.bytes().position(|byte| byte == b'/').map_or(value, |end| &value[..end]);
        match &[0, 1, 2].map(capital) {
            b"B  " => moves.push((Side::Black, first_field())),
            b"W  " => moves.push((Side::White, first_field())),
            b"GM " => check_game(value)?,
            b"TY " => check_type(value)?,
            b"BO " => start = read_board(value)?,
            b"PB " => info.black = value.to_owned(),
            b"PW " => info.white = value.to_owned(),
            b"PC " => info.event = value.to_owned(),
            b"DT " => info.date = value.to_owned(),
            b"RE " => info.verdict = read_result(value),
            _ => {}
        }
    }
    let mut replay = Replay::new(start);
    for &(side, word) in &moves {
        replay.play_word(word.trim(), Some(side))?;
    }
    if !rest.trim_start().trim_start_matches(';').trim_start().starts_with(')') {
        let count = moves.len();
        return Err(Cause::Bad(format!(
            "it is cut off or damaged after move {count}: expected a move or \";)\""
        )));
    }
    Ok(replay.finish(info))
}

impl GameRecord {
    /// The game as GGF, on one line.
    pub fn to_ggf(&self) -> String {
        write(self, &[])
    }
}

/// Writes one game on one line, with `extra` names and values before its board.
pub fn write(game: &GameRecord, extra: &[(&str, &str)]) -> String {
    let Info { black, white, event, date, .. } = &game.info;
    let result = game.verdict().map_or_else(|| "?".to_owned(), write_result);
    let facts = [("PC", event), ("DT", date), ("PB", black), ("PW", white), ("RE", &result)];
    let mut text = String::from("(;GM[Othello]");
    for (name, value) in
        facts.iter().map(|&(name, it)| (name, it.as_str())).chain(extra.iter().copied())
    {
        if !value.is_empty() {
            let _ = write!(text, "{name}[{}]", value.chars().map(harmless).collect::<String>());
        }
    }
    let _ = write!(text, "TY[8]BO[8 {}]", write_board(game.start()));
    for (plies, &mv) in game.moves().iter().enumerate() {
        let side = ["B", "W"][game.start().mover.after(plies).index()];
        let _ = write!(text, "{side}[{}]", write_move(mv));
    }
    text + ";)"
}

/// A move as GGF and NBoard write it: `F5`, or `PA` for a pass.
pub fn write_move(mv: Move) -> String {
    mv.square().map_or_else(|| "PA".to_owned(), |square| square.to_string().to_uppercase())
}

pub(super) fn recognises(text: &str) -> Result<bool, RecordsError> {
    let Some(first) = game_starts(text).next() else { return Ok(false) };
    let is_sgf =
        |(name, value): (&str, &str)| matches!((name, value), ("FF" | "SZ", _) | ("GM", "1" | "2"));
    let mut rest = &text[first + "(;".len()..];
    let first_node: Vec<_> = std::iter::from_fn(|| next_property(&mut rest)).collect();
    let is_marked_ggf = first_node.iter().any(|(name, _)| ["GM", "BO", "TY"].contains(name));
    // Only SGF goes on to another node, or to a variation.
    let next_node = rest.trim_start().trim_start_matches('(').trim_start().strip_prefix(';');
    let has_nodes = next_node.and_then(split_name).is_some();
    let has_stones = first_node.iter().any(|(name, _)| ["AB", "AW"].contains(name));
    if first_node.into_iter().any(is_sgf) || !is_marked_ggf && (has_nodes || has_stones) {
        return Err(RecordsError::Other("SGF"));
    }
    Ok(true)
}

pub(super) fn games(text: &str) -> impl Iterator<Item = Entry> {
    let mut starts = game_starts(text).peekable();
    let (mut line, mut counted) = (1, 0);
    std::iter::from_fn(move || {
        let start = starts.next()?;
        line += text[counted..start].matches('\n').count();
        counted = start;
        Some((Some(line), read(&text[start..starts.peek().copied().unwrap_or(text.len())])))
    })
}

/// Games are found by how they begin, so that a damaged one cannot swallow the next.
fn game_starts(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices('(').map(|(index, _)| index).filter(|&index| {
        text[index + 1..].strip_prefix(';').is_some_and(|inside| split_name(inside).is_some())
    })
}

/// A property's name, and what follows its opening bracket.
#[inline]
fn split_name(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_ascii_start();
    let (name, rest) = text.split_at(text.bytes().position(|it| !it.is_ascii_alphanumeric())?);
    rest.trim_ascii_start().strip_prefix('[').filter(|_| !name.is_empty()).map(|rest| (name, rest))
}

#[inline]
fn next_property<'a>(rest: &mut &'a str) -> Option<(&'a str, &'a str)> {
    let (name, inside) = split_name(rest)?;
    let end = inside.bytes().position(|byte| byte == b']')?;
    *rest = &inside[end + 1..];
    Some((name, &inside[..end]))
}

fn check_game(name: &str) -> Result<(), Cause> {
    let is_ours = ["othello", "reversi"].iter().any(|it| it.eq_ignore_ascii_case(name.trim()));
    if is_ours { Ok(()) } else { Err(Cause::other_game()) }
}

/// A type is a size among letters, as in `s8r20`: synchronised, 8x8, 20 random discs. NBoard
/// writes 0, and leaves the size to the board.
fn check_type(kind: &str) -> Result<(), Cause> {
    if kind.contains(['a', 'A']) {
        return Err(Cause::anti());
    }
    match kind.split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse::<u32>().ok()) {
        None | Some(0 | 8) => Ok(()),
        Some(size) => Err(Cause::other_size(size)),
    }
}

fn read_board(value: &str) -> Result<Position, Cause> {
    let cells = value.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    check_type(&value[..value.len() - cells.len()])?;
    cells.parse().map_err(|cause| Cause::Bad(format!("BO: {cause}")))
}

fn write_board(position: Position) -> String {
    let symbol = |side: Option<Side>| side.map_or('-', |side| ['*', 'O'][side.index()]);
    let mut text = String::new();
    for square in Square::all() {
        text.push(symbol(position.disc(square)));
        if square.column() == 7 {
            text.push(' ');
        }
    }
    text.push(symbol(Some(position.mover)));
    text
}

fn read_result(value: &str) -> Option<RecordedResult> {
    let (margin, suffix) = value.split_at(value.find(':').unwrap_or(value.len()));
    let margin = margin.trim().parse().ok().filter(|margin: &f64| margin.is_finite())?;
    let ending = ENDINGS.iter().find(|(known, _)| known.eq_ignore_ascii_case(suffix.trim()));
    Some(RecordedResult { margin, ending: ending.map_or(EndedBy::Normal, |&(_, ending)| ending) })
}

fn write_result(verdict: RecordedResult) -> String {
    let suffix = ENDINGS.iter().find(|&&(_, ending)| ending == verdict.ending);
    // Adding zero turns -0 into 0.
    format!("{:+.3}{}", verdict.margin + 0.0, suffix.map_or("", |&(suffix, _)| suffix))
}

/// With no escapes, a name can be kept from ending its property only by changing it.
fn harmless(c: char) -> char {
    match c {
        '[' => '(',
        ']' => ')',
        _ if c.is_control() => ' ',
        _ => c,
    }
}
