//! The last plies of a search to a fixed depth, where the table and sorting cost more than they save.

use plywood_game::Score;
use plywood_othello::Bitboard;
use plywood_othello::kernel::Kernel;
use plywood_othello_eval::DISC;

use super::INFINITY;
use super::node::Node;
use super::ordering::BESIDE_CORNERS;
use super::static_eval::StaticEval;
use super::worker::Worker;

impl<K: Kernel, E: StaticEval> Worker<'_, K, E> {
    #[inline(always)]
    pub(super) fn evaluate(&mut self, node: &Node<E>) -> Score {
        self.nodes += 1;
        if E::IS_CACHED {
            let Self { kernel, evaluation, .. } = *self;
            self.own.cache.get_or_insert(
                node.board,
                #[inline(always)]
                || evaluation.value(kernel, &node.state, node.board),
            )
        } else {
            self.evaluation.value(self.kernel, &node.state, node.board)
        }
    }

    /// The value one ply ahead, or a lower bound as soon as one is above `threshold`.
    #[inline(always)]
    pub(super) fn one_ply(&mut self, node: &Node<E>, threshold: Score) -> Score {
        compiled!(self.kernel, {
            let kernel = self.kernel;
            let board = node.board;
            self.nodes += 1;
            let moves = kernel.moves(board);
            if moves.is_empty() {
                return match kernel.moves(board.pass()) {
                    Bitboard::EMPTY => DISC * board.final_margin(),
                    _ => -self.one_ply(&node.after_pass(), INFINITY),
                };
            }
            let corners = moves & Bitboard::CORNERS;
            let poor = moves & BESIDE_CORNERS;
            let mut best = -INFINITY;
            for squares in [corners, moves ^ corners ^ poor, poor] {
                for square in squares {
                    let child = node.after(square, kernel.flips(board, square));
                    best = best.max(-self.evaluate(&child));
                    if best > threshold {
                        return best;
                    }
                }
            }
            best
        })
    }
}
