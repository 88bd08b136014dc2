//! For processors that have AVX2 but are slow at `pext` and at shifting each lane its own way.
//!
//! A vector holds the board and the board upside down, so one step up the indices serves two
//! directions. That leaves only the row, which is done in an ordinary register meanwhile.

use std::arch::x86_64::*;

use plywood_game::Score;
use plywood_machine::{Avx2, Avx128, Portable};

use crate::bitboard::INNER_COLUMNS;
use crate::kernel::portable::{row_ends, row_flips};
use crate::kernel::{Kernel, RAYS};
use crate::{Bitboard, Board, Square};

/// A square's column and diagonals: the ray up each, and the ray down it turned upside down.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct MirroredRays([[u64; 2]; 3]);

static MIRRORED_RAYS: [MirroredRays; 64] = {
    let mut rays = [MirroredRays([[0; 2]; 3]); 64];
    let mut index = 0;
    while index < 64 * 3 {
        let (square, line) = (index / 3, index % 3);
        let up = RAYS[square].up[line + 1];
        let down = RAYS[square].down[line + 1];
        rays[square].0[line] = [up, down.swap_bytes()];
        index += 1;
    }
    rays
};

/// The discs as they are, and upside down.
#[inline(always)]
fn mirrored(_: Avx128, discs: Bitboard) -> __m128i {
    // SAFETY: the token proves that the processor has AVX2.
    unsafe {
        let rows = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 7, 6, 5, 4, 3, 2, 1, 0);
        _mm_shuffle_epi8(_mm_cvtsi64_si128(discs.0 as i64), rows)
    }
}

/// The squares in either lane, the right way up.
#[inline(always)]
fn union(_: Avx128, lanes: __m128i) -> u64 {
    // SAFETY: the token proves that the processor has AVX2.
    unsafe { (_mm_cvtsi128_si64(lanes) | _mm_extract_epi64::<1>(lanes).swap_bytes()) as u64 }
}

impl Kernel for Avx128 {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        Avx2::from(self).enter(work)
    }

    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        Some(self.into())
    }

    #[inline(always)]
    fn moves(self, board: Board) -> Bitboard {
        let own = mirrored(self, board.mover());
        let others = mirrored(self, board.opponent());
        // SAFETY: `self` proves that the processor has AVX2, and nothing here touches memory.
        let ends = unsafe {
            macro_rules! past_runs {
                ($others:expr, $step:literal) => {{
                    let one = |discs| _mm_slli_epi64::<$step>(discs);
                    let two = |discs| _mm_slli_epi64::<{ 2 * $step }>(discs);
                    let pairs = _mm_and_si128($others, one($others));
                    let mut runs = _mm_and_si128($others, one(own));
                    runs = _mm_or_si128(runs, _mm_and_si128($others, one(runs)));
                    runs = _mm_or_si128(runs, _mm_and_si128(pairs, two(runs)));
                    one(_mm_or_si128(runs, _mm_and_si128(pairs, two(runs))))
                }};
            }
            let inner = _mm_and_si128(others, _mm_set1_epi64x(INNER_COLUMNS as i64));
            let diagonals = _mm_or_si128(past_runs!(inner, 7), past_runs!(inner, 9));
            _mm_or_si128(diagonals, past_runs!(others, 8))
        };
        Bitboard(row_ends(board.mover().0, board.opponent().0) | union(self, ends)) & board.empty()
    }

    /// Subtracting one runs through the opponent's discs to a stop, which must be the mover's.
    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        let own = mirrored(self, board.mover());
        let others = mirrored(self, board.opponent());
        // SAFETY: `self` proves that the processor has AVX2, and each load is of two words.
        let lanes = unsafe {
            let mut lanes = _mm_setzero_si128();
            for rays in &MIRRORED_RAYS[square.index()].0 {
                let rays = _mm_loadu_si128(rays.as_ptr().cast());
                let stops = _mm_andnot_si128(others, rays);
                let borrowed = _mm_xor_si128(stops, _mm_add_epi64(stops, _mm_set1_epi64x(-1)));
                let to_stop = _mm_and_si128(borrowed, rays);
                let run = _mm_andnot_si128(own, to_stop);
                lanes = _mm_or_si128(lanes, _mm_andnot_si128(_mm_cmpeq_epi64(run, to_stop), run));
            }
            lanes
        };
        Bitboard(row_flips(board, square) | union(self, lanes))
    }

    #[inline(always)]
    fn last_flips(self, mover: Bitboard, square: Square) -> (Score, Score) {
        Portable.last_flips(mover, square)
    }

    #[inline(always)]
    fn nth(self, squares: Bitboard, rank: u32) -> Square {
        Portable.nth(squares, rank)
    }
}
