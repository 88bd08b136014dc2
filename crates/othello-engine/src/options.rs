//! How deep the engine searches.

use std::time::Duration;

use plywood_othello_eval::{Evaluation, Patterns};

use crate::Resources;
use crate::search::{Certainty, Effort};
use crate::stages::{self, END_IN_SIGHT};

/// The limits of an [`Engine`](crate::Engine). A clock limits it too; with no limit at all it searches to
/// [`DEFAULT_DEPTH`](Self::DEFAULT_DEPTH), and analyses until it is stopped or has a proof.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EngineOptions {
    /// How many plies to look ahead in the midgame, at least 1.
    pub depth: Option<u32>,
    /// With this many empties or fewer, the position is solved exactly. By default that starts
    /// where it takes about as long as a search to `depth`, after a few selective solves.
    pub exact: Option<u32>,
    /// The most time for a move.
    pub time: Option<Duration>,
    /// The most positions to visit for a move. On one thread the same limit gives the same move.
    pub nodes: Option<u64>,
    /// Threads and memory.
    pub resources: Resources,
}

/// The searches of one position, and what they evaluate with.
pub(crate) struct Plan {
    pub evaluation: Evaluation,
    pub stages: Vec<Effort>,
}

impl Plan {
    /// A search to `depth`, or a proof if that reaches the end.
    pub fn to_depth(evaluation: &Evaluation, depth: u32, empties: u32) -> Self {
        if depth < empties {
            return Self { evaluation: evaluation.clone(), stages: stages::to_depth(depth) };
        }
        let stages = stages::to_the_end(empties, Certainty::Exact);
        Self { evaluation: for_solving(evaluation), stages }
    }
}

/// What guides an exact search, which decides its speed but not its result. An evaluation that
/// cannot prune would only slow it, so the built-in patterns stand in for it.
pub(crate) fn for_solving(evaluation: &Evaluation) -> Evaluation {
    if evaluation.sigmas().is_some() { evaluation.clone() } else { Patterns::builtin().into() }
}

/// The depth of a search that has no limit of its own.
pub fn default_depth(evaluation: &Evaluation) -> u32 {
    /// What is quick with no pruning, even for a slow evaluation.
    const FULL_WIDTH_DEPTH: u32 = 6;
    evaluation.sigmas().map_or(FULL_WIDTH_DEPTH, |_| EngineOptions::DEFAULT_DEPTH)
}

impl EngineOptions {
    /// Some hundredths of a second for a move.
    pub const DEFAULT_DEPTH: u32 = 14;
    /// No game has more moves, passes aside, so no greater `depth` or `exact` is of use.
    pub const MAX_DEPTH: u32 = 60;

    pub(crate) fn plan(&self, evaluation: &Evaluation, empties: u32) -> Plan {
        if empties <= self.exact_empties().max(self.depth.map_or(0, |depth| depth.max(1))) {
            return Plan::to_depth(evaluation, empties, empties);
        }
        let stages = match self.depth {
            Some(depth) if evaluation.sigmas().is_some() => {
                self.selective_stages(depth.max(1), empties)
            }
            Some(depth) => stages::to_depth(depth.max(1)),
            None if evaluation.sigmas().is_some() => stages::open_ended(empties),
            None => stages::ply_by_ply(empties),
        };
        Plan { evaluation: evaluation.clone(), stages }
    }

    fn selective_stages(&self, depth: u32, empties: u32) -> Vec<Effort> {
        let sight = depth.saturating_add(depth.min(END_IN_SIGHT));
        if self.exact.is_some() || empties > sight {
            stages::to_depth(depth)
        } else {
            let certainty = if empties + 2 > sight { Certainty::Rough } else { Certainty::Likely };
            stages::to_the_end(empties, certainty)
        }
    }

    pub(crate) fn exact_empties(&self) -> u32 {
        /// Solved within a millisecond, so within any time limit.
        const AT_ONCE: u32 = 12;
        let for_depth = |depth: u32| depth.saturating_add(depth.min(END_IN_SIGHT - 4));
        self.exact.or(self.depth.map(for_depth)).unwrap_or(AT_ONCE)
    }
}
