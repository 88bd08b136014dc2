use std::time::Duration;

use super::Selection;

/// The limits and settings of a tree search. The defaults give plain UCT.
///
/// A search ends at the first of `playouts`, `time` and the game's clock. With none of the three
/// it runs [`DEFAULT_PLAYOUTS`](Self::DEFAULT_PLAYOUTS), or 500 if it goes by predictions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MctsOptions {
    /// How many simulations to run for a move, up to [`MAX_PLAYOUTS`](Self::MAX_PLAYOUTS).
    /// Those that are kept from earlier moves do not count.
    pub playouts: Option<u64>,
    /// How long to think about a move.
    pub time: Option<Duration>,
    /// How a child is chosen.
    pub selection: Selection,
    /// The weight that it gives to doubt.
    pub exploration: f32,
    /// How many playouts a leaf has before it gets children.
    pub expand_after: u32,
    /// How many threads share the tree. Only one gives the same moves on every run.
    pub threads: usize,
    /// The most bytes that the tree may take.
    pub memory: usize,
    /// Whether to leave the rest of `playouts` unplayed once they cannot change the choice.
    pub stop_early: bool,
}

impl MctsOptions {
    /// The simulations of a search that has no other limit.
    pub const DEFAULT_PLAYOUTS: u64 = 10_000;

    /// The most simulations in one search; a node counts its visits in 32 bits.
    pub const MAX_PLAYOUTS: u64 = 2_000_000_000;

    /// The defaults, with `playouts` simulations a move.
    pub fn playouts(playouts: u64) -> Self {
        Self { playouts: Some(playouts), ..Self::default() }
    }

    /// The defaults for a search with a network.
    pub fn puct() -> Self {
        Self { selection: Selection::Puct, exploration: 1.1, ..Self::default() }
    }

    pub(super) fn default_playouts(&self) -> u64 {
        if self.selection.is_predicted() { 500 } else { Self::DEFAULT_PLAYOUTS }
    }
}

impl Default for MctsOptions {
    fn default() -> Self {
        Self {
            playouts: None,
            time: None,
            exploration: 1.4,
            selection: Selection::Ucb1,
            expand_after: 1,
            threads: 1,
            memory: 256 << 20,
            stop_early: false,
        }
    }
}
