//! Counting the game tree's leaves.
//!
//! Nearly all of the work is counting the moves of the last level's boards. Those are collected
//! in a batch, and then counted several to a vector, with no branch.

use plywood_machine::Path;
use rayon::prelude::*;

use crate::kernel::{Kernel, plain_moves};
use crate::{Board, with_kernel};

/// Large enough to spread the cost of a batch, and small enough for the first-level cache.
const BATCH: usize = 512;
/// A subtree of this depth takes about a millisecond: worth a task of its own, and no more.
const SERIAL_DEPTH: u32 = 7;

/// The leaves `depth` plies below `board`, as [`plywood_game::perft`] counts them, on rayon's
/// threads. `progress` hears of each share of the work, of 1 in all, as it is finished.
///
/// ```
/// use plywood_machine::Path;
/// use plywood_othello::{Board, perft};
///
/// assert_eq!(perft(Board::START, 6, Path::best(), &|_| ()), 8200);
/// ```
pub fn perft(board: Board, depth: u32, path: Path, progress: &(dyn Fn(f64) + Sync)) -> u64 {
    shared(board, depth, path, 1.0, progress)
}

fn shared(
    board: Board,
    depth: u32,
    path: Path,
    share: f64,
    progress: &(dyn Fn(f64) + Sync),
) -> u64 {
    if depth <= SERIAL_DEPTH || board.is_over() {
        let leaves = with_kernel!(path, |kernel| Counter::new(kernel).count(board, depth));
        progress(share);
        return leaves;
    }
    let mut children: Vec<_> = board.moves().into_iter().map(|square| board.play(square)).collect();
    if children.is_empty() {
        children.push(board.pass());
    }
    let share = share / children.len() as f64;
    children.into_par_iter().map(|child| shared(child, depth - 1, path, share, progress)).sum()
}

struct Counter<K> {
    kernel: K,
    leaves: u64,
    movers: [u64; BATCH],
    opponents: [u64; BATCH],
    waiting: usize,
}

impl<K: Kernel> Counter<K> {
    fn new(kernel: K) -> Self {
        Self { kernel, leaves: 0, movers: [0; BATCH], opponents: [0; BATCH], waiting: 0 }
    }

    fn count(mut self, board: Board, depth: u32) -> u64 {
        match depth {
            0 => return 1,
            1 => self.waiting = self.enqueue(0, board),
            _ => self.descend(board, depth),
        }
        self.flush();
        self.leaves
    }

    fn descend(&mut self, board: Board, depth: u32) {
        let kernel = self.kernel;
        kernel.enter(
            #[inline(always)]
            || {
                if depth == 2 {
                    return self.enqueue_children(board);
                }
                let moves = kernel.moves(board);
                if moves.is_empty() {
                    // Passing on through a finished game leaves it one leaf, as it should be.
                    return self.descend(board.pass(), depth - 1);
                }
                for square in moves {
                    match kernel.play(board, square) {
                        child if depth == 3 => self.enqueue_children(child),
                        child => self.descend(child, depth - 1),
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn enqueue_children(&mut self, board: Board) {
        let moves = self.kernel.moves(board);
        let mut waiting = self.waiting;
        if moves.is_empty() {
            waiting = self.enqueue(waiting, board.pass());
        }
        for square in moves {
            waiting = self.enqueue(waiting, self.kernel.play(board, square));
        }
        self.waiting = waiting;
        if waiting > BATCH - 64 {
            self.flush();
        }
    }

    #[inline(always)]
    fn enqueue(&mut self, slot: usize, board: Board) -> usize {
        self.movers[slot % BATCH] = board.mover().0;
        self.opponents[slot % BATCH] = board.opponent().0;
        slot + 1
    }

    #[inline(never)]
    fn flush(&mut self) {
        let boards = self.movers.iter().zip(&self.opponents).take(self.waiting);
        self.leaves += self.kernel.enter(
            #[inline(always)]
            || {
                let mut leaves = 0;
                for (&mover, &opponent) in boards {
                    // With no move there is a pass or a result: one leaf either way.
                    leaves += u64::from(plain_moves(mover, opponent).count_ones()).max(1);
                }
                leaves
            },
        );
        self.waiting = 0;
    }
}
