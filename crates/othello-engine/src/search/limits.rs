//! What ends a search before it has its result.

use std::time::Instant;

use plywood_game::Stop;

/// Whichever comes first halts the search. By default nothing does.
#[derive(Clone, Copy, Default)]
pub(crate) struct Limits<'a> {
    pub stop: Option<&'a Stop>,
    pub deadline: Option<Instant>,
    /// The most nodes, of all threads together.
    pub nodes: Option<u64>,
}

impl<'a> Limits<'a> {
    /// A node limit is checked this often on the way, so it is passed by a few percent at most.
    const POLLS_PER_NODE_LIMIT: u64 = 64;

    pub fn until(stop: &'a Stop) -> Self {
        Self { stop: Some(stop), ..Self::default() }
    }

    /// The nodes between looks at the limits, which is `usual` unless few nodes are allowed.
    pub(super) fn poll_interval(&self, usual: u64) -> u64 {
        self.nodes.map_or(usual, |nodes| usual.min(nodes / Self::POLLS_PER_NODE_LIMIT))
    }

    pub fn are_reached(&self, nodes: u64) -> bool {
        self.stop.is_some_and(Stop::is_requested)
            || self.nodes.is_some_and(|most| nodes >= most)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
