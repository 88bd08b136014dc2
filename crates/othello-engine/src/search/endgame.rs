//! The exact search between the last squares and the main search, on one thread.
//!
//! Moves that leave the fewest replies come first (fastest first): such a move is often good, and
//! is cheap to search even when it is not. Transpositions are close together here, so a small table
//! of the thread's own catches most of them and stays in the cache. Margins are in whole discs.

use plywood_game::Score;
use plywood_othello::kernel::Kernel;
use plywood_othello::{Bitboard, Board, Square};
use plywood_othello_eval::DISC;

#[cfg(target_arch = "x86_64")]
use super::fan::{self, Eight, Fan, Four};
use super::last_squares::{self, LAST_SQUARES, lowest, odd_quadrants, quadrant, stability_cutoff};
use super::ordering::{Child, MoveList};
use super::table::hash;

/// The most empties that this code is used for; above, ordering by the evaluation pays.
pub(super) const ENDGAME_EMPTIES: u32 = 11;
/// 100 kB, which leaves room in the second-level cache for the weights.
const TABLE_BITS: u32 = 12;

#[derive(Clone, Copy)]
struct Bounds {
    board: Board,
    lower: i8,
    upper: i8,
    best: Option<Square>,
}

/// Exact bounds, of which the newest always replace the older.
pub(super) struct EndgameTable(Box<[Bounds; 1 << TABLE_BITS]>);

impl Bounds {
    const fn unknown(board: Board) -> Self {
        Self { board, lower: -64, upper: 64, best: None }
    }
}

impl EndgameTable {
    pub fn new() -> Self {
        let entries = vec![Bounds::unknown(Board::START); 1 << TABLE_BITS];
        Self(entries.try_into().ok().expect("the length is that of the array"))
    }

    pub fn clear(&mut self) {
        self.0.fill(Bounds::unknown(Board::START));
    }

    #[inline(always)]
    fn slot(&mut self, board: Board) -> &mut Bounds {
        &mut self.0[(hash(board) >> (64 - TABLE_BITS)) as usize]
    }
}

/// Margins are even, so the odd number of discs between the same two of them is the same test.
#[inline(always)]
pub(super) fn threshold_in_discs(threshold: Score) -> Score {
    2 * threshold.div_euclid(2 * DISC) + 1
}

/// This search needs no evaluation, so it is compiled only once for each kernel.
pub(super) struct Endgame<'a, K> {
    pub kernel: K,
    pub table: &'a mut EndgameTable,
    pub nodes: u64,
}

impl<K: Kernel> Endgame<'_, K> {
    /// Tests the exact value against `threshold`, both in the main search's units.
    #[inline(always)]
    pub fn test(&mut self, board: Board, threshold: Score) -> Score {
        let kernel = self.kernel;
        let threshold = threshold_in_discs(threshold);
        DISC * if board.empties() <= LAST_SQUARES {
            let nodes = &mut self.nodes;
            compiled!(kernel, last_squares::test(kernel, board, threshold, nodes))
        } else {
            self.scout(board, kernel.moves(board), odd_quadrants(board), threshold)
        }
    }

    #[inline(always)]
    fn scout(&mut self, board: Board, moves: Bitboard, odd: Bitboard, threshold: Score) -> Score {
        compiled!(self.kernel, {
            self.nodes += 1;
            if moves.is_empty() {
                return match self.kernel.moves(board.pass()) {
                    Bitboard::EMPTY => board.final_margin(),
                    replies => -self.scout(board.pass(), replies, odd, -threshold),
                };
            }
            // Transposition cut-off.
            let stored = *self.table.slot(board);
            let mut known = if stored.board == board { stored } else { Bounds::unknown(board) };
            if Score::from(known.lower) > threshold {
                return known.lower.into();
            }
            if Score::from(known.upper) < threshold {
                return known.upper.into();
            }
            if let Some(ceiling) = stability_cutoff(board, threshold) {
                return ceiling;
            }
            let (margin, square) = self.scout_moves(board, moves, odd, threshold, known.best);
            if margin > threshold {
                known.lower = margin as i8;
                known.best = Some(square);
            } else {
                known.upper = margin as i8;
            }
            *self.table.slot(board) = known;
            margin
        })
    }

    #[inline(always)]
    fn scout_moves(
        &mut self,
        board: Board,
        moves: Bitboard,
        odd: Bitboard,
        threshold: Score,
        hash_move: Option<Square>,
    ) -> (Score, Square) {
        if moves.count() == 1 {
            let child = Child::new(self.kernel, board, lowest(moves));
            return self.scout_children(board, &mut std::iter::once(child), odd, threshold);
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(token) = self.kernel.avx2()
            && moves.count() <= fan::MAX_MOVES
        {
            let mut fan = match self.kernel.avx512() {
                Some(token) => Fan::new(Eight::from(token), board, moves, odd, hash_move),
                None => Fan::new(Four::from(token), board, moves, odd, hash_move),
            };
            return self.scout_children(board, &mut fan, odd, threshold);
        }
        let mut list = MoveList::new();
        list.add_fastest_first(self.kernel, board, moves, odd, hash_move);
        self.scout_children(board, &mut list, odd, threshold)
    }

    #[inline(always)]
    fn scout_children(
        &mut self,
        board: Board,
        children: &mut impl Iterator<Item = Child>,
        odd: Bitboard,
        threshold: Score,
    ) -> (Score, Square) {
        let kernel = self.kernel;
        let mut best = -Score::MAX;
        let mut last_tried = Square::from_low_bits(0);
        let reaches_last_squares = board.empties() == LAST_SQUARES + 1;
        for Child { board, replies, square } in children {
            let odd = odd ^ quadrant(square);
            let reply = if reaches_last_squares {
                let nodes = &mut self.nodes;
                last_squares::few::<K, LAST_SQUARES>(kernel, board, replies, odd, -threshold, nodes)
            } else {
                self.scout(board, replies, odd, -threshold)
            };
            best = best.max(-reply);
            last_tried = square;
            if best > threshold {
                break;
            }
        }
        (best, last_tried)
    }
}
