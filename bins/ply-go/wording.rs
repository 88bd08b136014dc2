//! Phrases and warnings that several commands have.

use std::fmt::Display;

use plywood::warn;
use plywood_go::sgf::MainLine;
use plywood_go::{Point, PointSet, Size};

/// A number with its noun, such as `1 move` or `2 moves`.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Warns of all that had to be guessed or left out in reading `game` from `place`.
pub fn warn_of_guesses(game: &MainLine, place: impl Display) {
    game.warnings.iter().for_each(|warning| warn(format_args!("{place}: {warning}")));
}

/// A point as people write it, such as `C3`.
pub fn name(size: Size, point: Point) -> String {
    size.write_point(point).to_uppercase()
}

/// The first few of `points`, and how many more there are.
pub fn some_names(size: Size, points: PointSet) -> String {
    const MOST: usize = 8;

    let first = names(size, points.take(MOST).collect());
    if points.len() > MOST { format!("{first} and {} more", points.len() - MOST) } else { first }
}

/// All of `points`.
pub fn names(size: Size, points: PointSet) -> String {
    Vec::from_iter(points.map(|point| name(size, point))).join(" ")
}
