//! The search below the root, for both the midgame and the endgame.
//!
//! From the top down: [`principal`] variation search; the null-window [`scout`], with
//! [`probcut`], the shared [`table`] and a [`split`] among threads; and then either the [`leaves`]
//! of a search to a fixed depth, or the exact [`endgame`] and its [`last_squares`].
//! It is compiled for each kernel and each [`static_eval`].
//! A pass does not use up depth, so a search as deep as the board has empties reaches the end.

/// A call to a function of its own, compiled for the kernel's instructions, whose body is `$work`.
/// Everything else on a hot path is `#[inline(always)]`, so that it ends up inside one of these.
macro_rules! compiled {
    ($kernel:expr, $work:expr) => {{
        let kernel = $kernel;
        kernel.enter(
            #[inline(always)]
            move || $work,
        )
    }};
}

mod bound;
mod cache;
mod endgame;
#[cfg(target_arch = "x86_64")]
mod fan;
mod last_squares;
mod leaves;
mod limits;
mod node;
mod ordering;
mod principal;
mod probcut;
mod scout;
mod searcher;
mod split;
mod static_eval;
mod table;
mod worker;

use plywood_game::Score;
use plywood_othello::{Board, Square};
use plywood_othello_eval::DISC;

pub(crate) use limits::Limits;
pub(crate) use probcut::probe_depth;
pub use searcher::Resources;
pub(crate) use searcher::Searcher;

/// Beyond any value, even with a margin added, and within the 16 bits of a table entry.
pub(crate) const INFINITY: Score = 256 * DISC;

/// How much a search may prune on a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Certainty {
    Rough,
    Likely,
    Safe,
    /// Not at all.
    Exact,
}

impl Certainty {
    pub const ALL: [Certainty; 4] = [Self::Rough, Self::Likely, Self::Safe, Self::Exact];
}

/// How thorough a search is. Its depth is never more than the board's empties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Effort {
    pub depth: u32,
    pub certainty: Certainty,
}

impl Effort {
    /// The search that proves the value of `board`.
    pub fn proof(board: Board) -> Self {
        Self { depth: board.empties(), certainty: Certainty::Exact }
    }

    /// A search to a fixed `depth`, which prunes as boldly as any.
    #[inline(always)]
    pub const fn midgame(depth: u32) -> Self {
        Self { depth, certainty: Certainty::Rough }
    }

    #[inline(always)]
    pub fn after_move(self) -> Self {
        Self { depth: self.depth - 1, ..self }
    }

    /// Whether a result of this effort will do where one of `other` is asked for.
    #[inline(always)]
    fn covers(self, other: Effort) -> bool {
        self.depth >= other.depth && self.certainty >= other.certainty
    }
}

/// A search was ended before it had a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Halted;

/// What the root asks of the search, whichever kernel and evaluation run it.
pub(crate) trait Search {
    /// A bound on the mover's value that shows on which side of the odd `threshold` it is.
    fn test(&mut self, board: Board, effort: Effort, threshold: Score) -> Result<Score, Halted>;

    /// The value if it is inside the even `window`, or else a bound, by a search short of the end.
    fn value(
        &mut self,
        board: Board,
        effort: Effort,
        window: (Score, Score),
    ) -> Result<Score, Halted>;

    /// Where there are threads to share them, tests all these moves of `board` at once, until one
    /// beats `threshold`, and gives its place. The table then answers the tests of the others.
    fn first_to_beat(
        &mut self,
        board: Board,
        squares: &[Square],
        effort: Effort,
        threshold: Score,
    ) -> Result<Option<usize>, Halted>;

    /// The static value.
    fn evaluate(&mut self, board: Board) -> Score {
        self.value(board, Effort::midgame(0), (-INFINITY, INFINITY))
            .expect("a leaf is never halted")
    }

    /// The move that was best when `board` was last searched, if that is remembered.
    fn hash_move(&self, board: Board) -> Option<Square>;

    /// How many positions all threads have visited.
    fn nodes(&self) -> u64;
}
