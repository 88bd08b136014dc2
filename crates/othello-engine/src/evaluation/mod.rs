//! What the search needs of an evaluation, and what the evaluations have in common.

mod configurations;
mod foreign;
pub mod placement;
pub mod shapes;
mod sigmas;

use plywood_game::Score;
use plywood_othello::kernel::Kernel;
use plywood_othello::{Bitboard, Board, Square};

pub use configurations::Configurations;
pub use foreign::Foreign;
pub use sigmas::{Observation, Sigmas};

/// The units of a search's value that make a disc.
pub const DISC: Score = 64;
/// The most that an evaluation can be: less than winning every square.
pub const SURE_WIN: Score = 64 * DISC - 2;

/// A search's value in discs.
pub fn discs(value: Score) -> f64 {
    f64::from(value) / f64::from(DISC)
}

/// An evaluation that the search is compiled for.
pub trait Evaluation: Sync {
    /// What is quicker to update after a move than to work out afresh.
    type State: State;

    /// The nodes between looks at the clock, which should take well under a millisecond.
    const POLL_INTERVAL: u64;

    /// Whether a value takes longer to work out than to look up.
    const IS_CACHED: bool;

    /// The mover's value, within ±[`SURE_WIN`]. It is even, so that a search can test values
    /// against an odd threshold.
    fn value(&self, kernel: impl Kernel, state: &Self::State, board: Board) -> Score;

    /// How far deep values stray from shallow ones. Where that is not known, nothing is pruned.
    fn sigmas(&self) -> Option<&Sigmas>;
}

/// What an [`Evaluation`] keeps of a board.
pub trait State {
    fn of(board: Board) -> Self;

    fn after(&self, square: Square, flips: Bitboard) -> Self;

    fn after_pass(&self) -> Self;

    /// What the patterns need, if it has that.
    #[inline(always)]
    fn configurations(&self) -> Option<&Configurations> {
        None
    }
}

/// For an evaluation that looks at the board alone.
impl State for () {
    fn of(_: Board) {}

    fn after(&self, _: Square, _: Bitboard) {}

    fn after_pass(&self) {}
}
