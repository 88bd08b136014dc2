//! Principal variation search: the first move gets the whole window, and each of the others only
//! a test of whether it is better.

use arrayvec::ArrayVec;
use plywood_game::Score;
use plywood_othello::kernel::Kernel;
use plywood_othello::{Bitboard, Square};
use plywood_othello_eval::DISC;

use super::node::Node;
use super::ordering::{Child, MAX_MOVES, MoveList};
use super::static_eval::StaticEval;
use super::table::Entry;
use super::worker::Worker;
use super::{Effort, Halted, INFINITY, Search};

impl<K: Kernel, E: StaticEval> Worker<'_, K, E> {
    /// The value if it is strictly inside the window, whose ends are even, or else a bound. The
    /// search stops short of the end of the game; one that reaches it is a series of scouts.
    #[inline(always)]
    pub(super) fn principal(
        &mut self,
        node: &Node<E>,
        effort: Effort,
        window: (Score, Score),
    ) -> Result<Score, Halted> {
        match effort.depth {
            0 => Ok(self.evaluate(node)),
            1 => Ok(self.one_ply(node, window.1 - 1)),
            _ => compiled!(self.kernel, self.principal_interior(node, effort, window)),
        }
    }

    #[inline(always)]
    fn principal_interior(
        &mut self,
        node: &Node<E>,
        effort: Effort,
        (alpha, beta): (Score, Score),
    ) -> Result<Score, Halted> {
        debug_assert!(alpha < beta && alpha % 2 == 0 && beta % 2 == 0);
        let board = node.board;
        self.visit()?;
        let mut moves = self.kernel.moves(board);
        if moves.is_empty() {
            return match self.kernel.moves(board.pass()) {
                Bitboard::EMPTY => Ok(DISC * board.final_margin()),
                _ => Ok(-self.principal(&node.after_pass(), effort, (-beta, -alpha))?),
            };
        }
        // Transposition cut-off.
        let entry = self.table.get(board);
        if let Some(Entry { lower, upper, .. }) = entry.filter(|entry| entry.effort.covers(effort))
        {
            if lower >= beta || lower == upper {
                return Ok(lower);
            } else if upper <= alpha {
                return Ok(upper);
            }
        }
        let mut list = MoveList::new();
        if let Some(hash_move) = entry.and_then(|entry| entry.best) {
            list.push(Child::new(self.kernel, board, hash_move), 0, Some(hash_move));
            moves ^= hash_move.bit();
        }
        self.order(&mut list, node, moves, effort, alpha.midpoint(beta) | 1)?;

        let mut squares: ArrayVec<_, MAX_MOVES> = list.map(|child| child.square).collect();

        let mut best = -INFINITY;
        let mut best_square = Square::from_low_bits(0);
        let mut shared_floor = None;
        for index in 0..squares.len() {
            let floor = alpha.max(best);
            let is_first = index == 0;
            let rest = &mut squares[index..];
            if !is_first
                && shared_floor.replace(floor) != Some(floor)
                && let Some(place) = self.first_to_beat(board, rest, effort, floor + 1)?
            {
                rest[..=place].rotate_right(1);
            }
            let square = rest[0];
            let next = node.after(square, self.kernel.flips(board, square));
            let mut value = floor;
            if !is_first {
                value = -self.scout(&next, effort.after_move(), -floor - 1)?.value;
            }
            // A move that fails high is searched again with the whole window.
            if is_first || (floor < value && value < beta) {
                value = -self.principal(&next, effort.after_move(), (-beta, -floor))?;
            }
            if value > best {
                best = value;
                best_square = square;
            }
            if best >= beta {
                break;
            }
        }
        self.table.put(board, Entry::new(effort, (alpha, beta), best, best_square));
        Ok(best)
    }
}
