//! The units of the engine's values.

use plywood_game::Score;

/// The units of a search's value that make a disc.
pub const DISC: Score = 64;
/// The largest evaluation: less than winning every square.
pub const SURE_WIN: Score = 64 * DISC - 2;

/// A search's value in discs.
pub fn discs(value: Score) -> f64 {
    f64::from(value) / f64::from(DISC)
}
