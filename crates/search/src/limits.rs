use std::time::Duration;

use plywood_game::{Clock, NodeBudget, Stop};

/// When a search ends: at the first of these that it reaches, or when it has proved its result.
/// The default is no limit at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The most plies to look ahead, from 1 to [`MAX_DEPTH`](Self::MAX_DEPTH).
    pub depth: Option<u32>,
    /// The most positions to visit for a move.
    pub nodes: Option<u64>,
    /// The most time to take for a move.
    pub time: Option<Duration>,
}

impl Limits {
    /// No search looks further ahead than this.
    pub const MAX_DEPTH: u32 = 250;

    /// Only a limit on the plies.
    pub fn depth(plies: u32) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// Only a limit on the positions.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    pub(crate) fn plies(&self) -> u32 {
        self.depth.unwrap_or(Self::MAX_DEPTH).clamp(1, Self::MAX_DEPTH)
    }

    /// Whether the depth of the last pass is known beforehand, so that the others can be skipped.
    pub(crate) fn is_fixed_depth(&self) -> bool {
        self.depth.is_some() && self.nodes.is_none() && self.time.is_none()
    }

    /// These limits, and no more time than `clock` can spare.
    #[must_use]
    pub fn within(mut self, clock: &Clock) -> Self {
        /// A generic search cannot tell how long the game will be, so it always keeps a reserve.
        const MOVES_TO_COME: u32 = 20;

        self.time = self.time.into_iter().chain(clock.budget(MOVES_TO_COME)).min();
        self
    }

    /// The budget of a search that starts now.
    pub(crate) fn budget<'a>(&self, stop: &'a Stop) -> NodeBudget<'a> {
        let mut budget = NodeBudget::new(self.time, stop);
        budget.allow(self.nodes.unwrap_or(u64::MAX));
        budget
    }
}
