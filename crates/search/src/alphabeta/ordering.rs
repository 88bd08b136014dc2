//! The move lists of all the positions on the path, and what is known of moves in general.

use plywood_game::Game;

/// A stack of move lists in one vector, so that no position allocates.
#[derive(Debug)]
pub(super) struct MoveOrder<G: Game> {
    /// Each move with its order score.
    pub(super) listed: Vec<(G::Move, i32)>,
    /// The history heuristic: a move that refuted much is likely to refute more. There is an entry
    /// for each parity of the depth left, which within one pass tells the sides apart.
    history: Vec<[i32; 2]>,
}

impl<G: Game> MoveOrder<G> {
    /// History scores stay below the order score of the table's move.
    const MAX_HISTORY_SCORE: i32 = 1 << 30;

    pub(super) fn new() -> Self {
        Self { listed: Vec::new(), history: Vec::new() }
    }

    pub(super) fn reset(&mut self, game: &G) {
        self.history.clear();
        self.history.resize(game.move_indices(), [0; 2]);
    }

    /// Keeps each side's history its own when the search goes one ply deeper.
    pub(super) fn deepen(&mut self) {
        self.history.iter_mut().for_each(|scores| scores.reverse());
    }

    #[inline]
    pub(super) fn history_score(&self, game: &G, mv: G::Move, depth: u32) -> i32 {
        self.history[game.move_index(mv)][depth as usize % 2]
    }

    #[inline]
    pub(super) fn record_cutoff(&mut self, game: &G, mv: G::Move, depth: u32) {
        let score = &mut self.history[game.move_index(mv)][depth as usize % 2];
        *score = Self::MAX_HISTORY_SCORE.min(*score + depth.pow(2) as i32);
    }

    /// Brings the highest scored of the moves from `index` on to `index`. A cut-off usually comes
    /// early, so this is cheaper than sorting.
    #[inline]
    pub(super) fn select(&mut self, index: usize) -> G::Move {
        let rest = &mut self.listed[index..];
        let mut best = 0;
        for (place, &(_, order_score)) in rest.iter().enumerate().skip(1) {
            if order_score > rest[best].1 {
                best = place;
            }
        }
        rest.swap(0, best);
        rest[0].0
    }
}
