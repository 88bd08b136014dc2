//! The kernel in plain 64-bit arithmetic. For flips, a multiplication gathers a line into a byte,
//! the tables of [`Place`](super::lines::Place) flip it, and another puts it back.

use plywood_game::Score;
use plywood_machine::Portable;

use super::lines::PLACES;
use super::{Kernel, RAYS};
use crate::bitboard::{COLUMN_A, INNER_COLUMNS};
use crate::{Bitboard, Board, Square};

impl Kernel for Portable {
    #[inline]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn moves(self, board: Board) -> Bitboard {
        Bitboard(moves(board.mover().0, board.opponent().0))
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        /// Sends bit `n` of a byte to row `n`. Nothing carries, since the two ends never turn over.
        const BYTE_TO_COLUMN: u64 = 0x0002_0408_1020_4081;
        let own = board.mover().0;
        let others = board.opponent().0;
        let upright = PLACES[square.row()].flips(column(own, square), column(others, square));
        let mut flips = (upright.wrapping_mul(BYTE_TO_COLUMN) & COLUMN_A) << square.column();
        for Diagonal { squares, .. } in DIAGONALS[square.index()] {
            let byte = PLACES[square.column()].flips(fold(own & squares), fold(others & squares));
            flips |= byte.wrapping_mul(COLUMN_A) & squares;
        }
        Bitboard(flips | row_flips(board, square))
    }

    #[inline(always)]
    fn last_flips(self, Bitboard(mover): Bitboard, square: Square) -> (Score, Score) {
        let across = &PLACES[square.column()];
        let upright = &PLACES[square.row()];
        let [falling, rising] = DIAGONALS[square.index()];
        let mut counts = (0, 0);
        for (place, own, line) in [
            (across, row(mover, square), u8::MAX),
            (upright, column(mover, square), u8::MAX),
            (across, fold(mover & falling.squares), falling.columns),
            (across, fold(mover & rising.squares), rising.columns),
        ] {
            counts.0 += place.last_flips(own);
            counts.1 += place.last_flips(own ^ line);
        }
        counts
    }

    /// Finds the row from running totals, one to a byte, and the square in it from a table.
    #[inline(always)]
    fn nth(self, Bitboard(squares): Bitboard, rank: u32) -> Square {
        const TOP_BITS: u64 = 0x80 * COLUMN_A;
        let pairs = squares - (squares >> 1 & (0x55 * COLUMN_A));
        let fours = (pairs & (0x33 * COLUMN_A)) + (pairs >> 2 & (0x33 * COLUMN_A));
        let totals = ((fours + (fours >> 4)) & (0x0f * COLUMN_A)).wrapping_mul(COLUMN_A);
        let beyond = !(((u64::from(rank) * COLUMN_A) | TOP_BITS) - totals) & TOP_BITS;
        let start = beyond.trailing_zeros() & 0o70;
        let rank = rank as usize - usize::from((totals << 8 >> start) as u8);
        let column = NTH_BIT[usize::from((squares >> start) as u8)][rank % 8];
        Square::from_low_bits(start + u32::from(column))
    }
}

/// A diagonal through a square, without that square.
#[derive(Clone, Copy)]
struct Diagonal {
    squares: u64,
    columns: u8,
}

static DIAGONALS: [[Diagonal; 2]; 64] = {
    let mut diagonals = [[Diagonal { squares: 0, columns: 0 }; 2]; 64];
    let mut index = 0;
    while index < 64 * 2 {
        let (square, line) = (index / 2, index % 2);
        let squares = RAYS[square].up[line + 2] | RAYS[square].down[line + 2];
        diagonals[square][line] = Diagonal { squares, columns: fold(squares) };
        index += 1;
    }
    diagonals
};

/// For each byte, the places of its bits.
static NTH_BIT: [[u8; 8]; 256] = {
    let mut places = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, place) = (index / 8, index % 8);
        // A clear bit is overwritten by the next set one, which has the same rank.
        places[byte][(byte & ((1 << place) - 1)).count_ones() as usize] = place as u8;
        index += 1;
    }
    places
};

#[inline(always)]
fn row(discs: u64, square: Square) -> u8 {
    (discs >> (8 * square.row())) as u8
}

#[inline(always)]
fn column(discs: u64, square: Square) -> u8 {
    const COLUMN_TO_TOP_BYTE: u64 = 0x0102_0408_1020_4080;
    ((discs >> square.column() & COLUMN_A).wrapping_mul(COLUMN_TO_TOP_BYTE) >> 56) as u8
}

/// The columns of `discs`, of which no two may share one.
#[inline(always)]
const fn fold(discs: u64) -> u8 {
    (discs.wrapping_mul(COLUMN_A) >> 56) as u8
}

#[inline(always)]
pub(super) fn row_flips(board: Board, square: Square) -> u64 {
    let own = row(board.mover().0, square);
    let others = row(board.opponent().0, square);
    PLACES[square.column()].flips(own, others) << (8 * square.row())
}

/// A parallel-prefix (Kogge-Stone) fill with no branch and no table, so that a loop over many
/// boards compiles to vector code.
#[inline(always)]
pub(crate) fn moves(mover: u64, opponent: u64) -> u64 {
    let inner = opponent & INNER_COLUMNS;
    let ends = row_ends(mover, opponent)
        | past_runs(mover, opponent, |discs, steps| discs << (8 * steps))
        | past_runs(mover, opponent, |discs, steps| discs >> (8 * steps))
        | past_runs(mover, inner, |discs, steps| discs << (7 * steps))
        | past_runs(mover, inner, |discs, steps| discs >> (7 * steps))
        | past_runs(mover, inner, |discs, steps| discs << (9 * steps))
        | past_runs(mover, inner, |discs, steps| discs >> (9 * steps));
    ends & !(mover | opponent)
}

/// The moves that turn over discs in their own row, among some squares that are not empty.
#[inline(always)]
pub(super) fn row_ends(mover: u64, opponent: u64) -> u64 {
    let inner = opponent & INNER_COLUMNS;
    // To the right, the carry of an addition runs through the opponent's discs in one step.
    (mover << 1 & inner).wrapping_add(inner)
        | past_runs(mover, inner, |discs, steps| discs >> steps)
}

/// The squares one step past each disc of the runs of `others` that start beside one of `own`.
#[inline(always)]
fn past_runs(own: u64, others: u64, shift: impl Fn(u64, u32) -> u64) -> u64 {
    let pairs = others & shift(others, 1);
    let mut runs = others & shift(own, 1);
    runs |= others & shift(runs, 1);
    runs |= pairs & shift(runs, 2);
    runs |= pairs & shift(runs, 2);
    shift(runs, 1)
}
