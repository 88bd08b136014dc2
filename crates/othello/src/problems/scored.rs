//! Positions with estimated scores, and the games that they come from.
//!
//! Positions of one game are alike, so a test set must take whole games or it flatters the model.

use std::collections::HashMap;
use std::hash::Hash;
use std::path::Path;

use plywood_files::{FileError, decode_text, read_start};

use super::Units;
use super::file::{is_data, read_rows};
use crate::reading::flatten_diagrams;
use crate::{Board, Position};

/// One line of a file of positions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScoredPosition {
    /// The number of its line.
    pub line: usize,
    /// The position.
    pub position: Position,
    /// The mover's final margin, which may be an estimate with a fraction.
    pub score: Option<f32>,
    /// Its game, counted from 0 in the order in which they first appear.
    pub game: usize,
}

/// Whether a file has a position in its first 64 KiB. If not, it is of another kind.
pub fn has_positions(path: &Path) -> Result<bool, FileError> {
    Ok(flatten_diagrams(&decode_text(read_start(path)?)).lines().any(is_data))
}

/// Reads a file as [`read_problems`](crate::read_problems) does. The games are those of its column
/// `game`, if it has one.
pub fn read_scored_positions(path: &Path) -> Result<Vec<ScoredPosition>, FileError> {
    let rows = read_rows(path, Units::Thousandths)?;
    let boards: Vec<_> = rows.iter().map(|row| row.problem.position.board).collect();
    let names: Option<Vec<_>> = rows.iter().map(|row| row.game.as_deref()).collect();
    let games = number_games(&boards, names.as_deref());
    let scored = rows.iter().zip(games).map(|(row, game)| ScoredPosition {
        line: row.line,
        position: row.problem.position,
        score: row.problem.score.map(|score| score as f32 / Units::Thousandths.per_disc()),
        game,
    });
    Ok(scored.collect())
}

/// The game of each of `boards`, counted from 0 in the order in which they first appear.
///
/// They are told by their `names`, unless there are none or all are alike. Then a board is of the
/// game of the one before it if their discs lie on nearly the same squares.
pub fn number_games<N: Eq + Hash>(boards: &[Board], names: Option<&[N]>) -> Vec<usize> {
    let Some(names) = names.filter(|names| names.iter().any(|name| *name != names[0])) else {
        return runs_of_neighbours(boards);
    };
    let mut numbers = HashMap::new();
    let number = |name| {
        let next = numbers.len();
        *numbers.entry(name).or_insert(next)
    };
    names.iter().map(number).collect()
}

fn runs_of_neighbours(boards: &[Board]) -> Vec<usize> {
    /// Two moves from one position differ in so many squares.
    const MAX_DIFFERENCE: u32 = 2;
    /// More than a game of self-play has. It keeps apart boards that are alike in being nearly full.
    const MAX_RUN: usize = 256;

    let are_neighbours = |a: &Board, b: &Board| (a.empty() ^ b.empty()).count() <= MAX_DIFFERENCE;
    let runs = boards.chunk_by(are_neighbours).flat_map(|run| run.chunks(MAX_RUN));
    runs.enumerate().flat_map(|(game, run)| std::iter::repeat_n(game, run.len())).collect()
}
