//! The evaluations that the search is compiled for.

use plywood_game::Score;
use plywood_othello::Board;
use plywood_othello::kernel::Kernel;
use plywood_othello_eval::shapes::Configurations;
use plywood_othello_eval::{Evaluation, Network, Patterns, Sigmas};

pub(super) trait StaticEval: Sync {
    /// The nodes between looks at the clock, which should take well under a millisecond.
    const POLL_INTERVAL: u64;

    /// Whether a value takes longer to work out than to look up.
    const IS_CACHED: bool;

    /// Whether it reads the configurations, which are otherwise not kept up from move to move.
    const IS_INCREMENTAL: bool = true;

    /// The mover's value. It is even, so that a search can test it against an odd threshold.
    fn value(&self, kernel: impl Kernel, configurations: &Configurations, board: Board) -> Score;

    fn sigmas(&self) -> Option<&Sigmas>;
}

impl StaticEval for Network {
    const POLL_INTERVAL: u64 = 2048;
    const IS_CACHED: bool = true;

    #[inline(always)]
    fn value(&self, kernel: impl Kernel, configurations: &Configurations, board: Board) -> Score {
        self.value(kernel, configurations, board)
    }

    #[inline(always)]
    fn sigmas(&self) -> Option<&Sigmas> {
        Some(self.sigmas())
    }
}

impl StaticEval for Patterns {
    const POLL_INTERVAL: u64 = 4096;
    const IS_CACHED: bool = false;

    #[inline(always)]
    fn value(&self, _: impl Kernel, configurations: &Configurations, board: Board) -> Score {
        self.value(configurations, board)
    }

    #[inline(always)]
    fn sigmas(&self) -> Option<&Sigmas> {
        Some(self.sigmas())
    }
}

/// Any other evaluation.
impl StaticEval for Evaluation {
    /// A forest or a convolution takes tens of microseconds for a value.
    const POLL_INTERVAL: u64 = 32;
    const IS_CACHED: bool = true;
    const IS_INCREMENTAL: bool = false;

    fn value(&self, _: impl Kernel, _: &Configurations, board: Board) -> Score {
        self.search_value(board)
    }

    fn sigmas(&self) -> Option<&Sigmas> {
        None
    }
}
