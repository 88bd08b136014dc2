//! Moves and flips with a line in each lane of a vector. For the last square, `pext` gathers each
//! line into a byte, and a table counts the flips of both sides at once.

use std::arch::x86_64::*;

use plywood_game::Score;
use plywood_machine::Avx2;

use crate::bitboard::INNER_COLUMNS;
use crate::kernel::lines::PLACES;
use crate::kernel::{Kernel, RAYS, Rays};
use crate::{Bitboard, Board, Square};

/// For one place in a line that is otherwise full, by the mover's discs in it: how many the mover
/// would turn over there, and in the high byte how many the opponent would.
type LastFlips = [u16; 256];

/// The four lines through a square.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lines {
    /// The squares of each line, this one included.
    squares: [u64; 4],
    counts: [&'static LastFlips; 4],
}

/// By the last place that the line has, and the place that is empty.
static LAST_FLIPS: [[LastFlips; 8]; 8] = {
    let mut tables = [[[0; 256]; 8]; 8];
    let mut index = 0;
    while index < 64 * 256 {
        let (last, place, own) = (index / (8 * 256), index / 256 % 8, index as u8);
        let others = !own & u8::MAX >> (7 - last) & !(1 << place);
        let both = PLACES[place].last_flips(own) | PLACES[place].last_flips(others) << 8;
        tables[last][place][own as usize] = both as u16;
        index += 1;
    }
    tables
};

static LINES: [Lines; 64] = {
    let mut lines = [Lines { squares: [0; 4], counts: [&LAST_FLIPS[0][0]; 4] }; 64];
    let mut index = 0;
    while index < 64 * 4 {
        let (square, line) = (index / 4, index % 4);
        let up = RAYS[square].up[line];
        let down = RAYS[square].down[line];
        let last = (up | down).count_ones() as usize;
        lines[square].squares[line] = up | down | 1 << square;
        lines[square].counts[line] = &LAST_FLIPS[last][down.count_ones() as usize];
        index += 1;
    }
    lines
};

#[inline(always)]
fn gather(_: Avx2, discs: Bitboard, line: u64) -> u8 {
    // SAFETY: the token proves that the processor has BMI2.
    unsafe { _pext_u64(discs.0, line) as u8 }
}

/// The squares in any lane.
#[inline(always)]
pub(super) fn union(_: Avx2, lanes: __m256i) -> Bitboard {
    // SAFETY: the token proves that the processor has AVX2.
    unsafe {
        let low = _mm256_castsi256_si128(lanes);
        let high = _mm256_extracti128_si256::<1>(lanes);
        let two = _mm_or_si128(low, high);
        Bitboard(_mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64)
    }
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        Avx2::enter(self, work)
    }

    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        Some(self)
    }

    #[inline(always)]
    fn moves(self, board: Board) -> Bitboard {
        const INNER: i64 = INNER_COLUMNS as i64;
        // SAFETY: `self` proves that the processor has AVX2, and nothing here touches memory.
        let ends = unsafe {
            let one = _mm256_set_epi64x(7, 9, 8, 1);
            let two = _mm256_set_epi64x(14, 18, 16, 2);
            let own = _mm256_set1_epi64x(board.mover().0 as i64);
            let others = _mm256_set1_epi64x(board.opponent().0 as i64);
            let others = _mm256_and_si256(others, _mm256_set_epi64x(INNER, INNER, -1, INNER));
            macro_rules! past_runs {
                ($shift:ident) => {{
                    let pairs = _mm256_and_si256(others, $shift(others, one));
                    let mut runs = _mm256_and_si256(others, $shift(own, one));
                    runs = _mm256_or_si256(runs, _mm256_and_si256(others, $shift(runs, one)));
                    runs = _mm256_or_si256(runs, _mm256_and_si256(pairs, $shift(runs, two)));
                    runs = _mm256_or_si256(runs, _mm256_and_si256(pairs, $shift(runs, two)));
                    $shift(runs, one)
                }};
            }
            _mm256_or_si256(past_runs!(_mm256_sllv_epi64), past_runs!(_mm256_srlv_epi64))
        };
        union(self, ends) & board.empty()
    }

    /// Along each half of a line, the first square that is not the opponent's must be the mover's.
    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        let Rays { up, down } = &RAYS[square.index()];
        // SAFETY: `self` proves that the processor has AVX2, and each load is of four words.
        let lanes = unsafe {
            let up = _mm256_loadu_si256(up.as_ptr().cast());
            let down = _mm256_loadu_si256(down.as_ptr().cast());
            let own = _mm256_set1_epi64x(board.mover().0 as i64);
            let others = _mm256_set1_epi64x(board.opponent().0 as i64);

            // Upwards, a borrow runs as far as that square.
            let stops = _mm256_andnot_si256(others, up);
            let borrowed = _mm256_xor_si256(stops, _mm256_add_epi64(stops, _mm256_set1_epi64x(-1)));
            let to_stop = _mm256_and_si256(borrowed, up);
            let run = _mm256_andnot_si256(own, to_stop);
            let upwards = _mm256_andnot_si256(_mm256_cmpeq_epi64(run, to_stop), run);

            // Downwards, the mover's discs hide what lies behind them. The nearest is the highest
            // bit, so it comes before any gap if they make the greater number.
            let anchors = _mm256_and_si256(own, down);
            let gaps = _mm256_andnot_si256(_mm256_or_si256(own, others), down);
            let mut hidden = anchors;
            for steps in [1, 2, 4] {
                let distance = _mm256_set_epi64x(7 * steps, 9 * steps, 8 * steps, steps);
                hidden = _mm256_or_si256(hidden, _mm256_srlv_epi64(hidden, distance));
            }
            let run = _mm256_andnot_si256(hidden, down);
            _mm256_or_si256(upwards, _mm256_and_si256(run, _mm256_cmpgt_epi64(anchors, gaps)))
        };
        union(self, lanes)
    }

    #[inline(always)]
    fn last_flips(self, mover: Bitboard, square: Square) -> (Score, Score) {
        let lines = &LINES[square.index()];
        let mut both = 0;
        for (&line, counts) in lines.squares.iter().zip(lines.counts) {
            both += Score::from(counts[usize::from(gather(self, mover, line))]);
        }
        (both & 0xff, both >> 8)
    }

    #[inline(always)]
    fn nth(self, squares: Bitboard, rank: u32) -> Square {
        // SAFETY: `self` proves that the processor has BMI2.
        Square::from_low_bits(unsafe { _pdep_u64(1 << rank, squares.0) }.trailing_zeros())
    }
}
