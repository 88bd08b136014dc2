//! Drop-out expansion (Lincke): which positions a book needs next.
//!
//! A line is the more wanted, the shorter it is and the less its moves give away. So the best lines
//! grow longest, and an opponent who leaves the book early has paid for that.

use plywood_game::Score;
use plywood_othello::Board;
use plywood_othello_eval::DISC;
use rustc_hash::FxHashMap;

use super::Book;

/// A ply counts as much as this loss. Less makes a book longer and narrower.
const PLY_COST: Score = DISC / 2;
/// The book's own side seldom plays a worse move, so its losses count this many times.
const OWN_LOSS_WEIGHT: Score = 2;

/// The cost of the cheapest line to a position, for each side as the one that has the book.
#[derive(Clone, Copy, Default)]
struct Cost {
    for_mover: Score,
    for_opponent: Score,
}

impl Cost {
    fn after_move(self, loss: Score) -> Self {
        Self {
            for_mover: self.for_opponent + loss + PLY_COST,
            for_opponent: self.for_mover + OWN_LOSS_WEIGHT * loss + PLY_COST,
        }
    }

    fn least(self, other: Self) -> Self {
        Self {
            for_mover: self.for_mover.min(other.for_mover),
            for_opponent: self.for_opponent.min(other.for_opponent),
        }
    }
}

impl Book {
    /// The positions just outside the book that can follow `root`, the most wanted first.
    pub(super) fn frontier(&self, root: Board) -> Vec<Board> {
        let mut costs = FxHashMap::from_iter([(root.canonical(), Cost::default())]);
        for board in self.in_order_of_play() {
            let Some(cost) = costs.remove(&board) else { continue };
            let best = self.entries[&board].value;
            for branch in self.branches(board) {
                let is_proved = branch.is_exit && branch.depth >= board.empties();
                if !is_proved {
                    let cost = cost.after_move(best - branch.value);
                    costs.entry(branch.board).and_modify(|it| *it = it.least(cost)).or_insert(cost);
                }
            }
        }
        let mut frontier: Vec<_> = costs.into_iter().filter(|(it, _)| !it.is_over()).collect();
        frontier.sort_by_key(|&(board, cost)| (cost.for_mover.min(cost.for_opponent), board));
        frontier.into_iter().map(|(board, _)| board).collect()
    }
}
