//! As [`Avx2`], but with fewer steps for flips, since AVX-512 can count leading zeros.

use std::arch::x86_64::*;

use plywood_game::Score;
use plywood_machine::{Avx2, Avx512};

use super::avx2::union;
use crate::kernel::{Kernel, RAYS, Rays};
use crate::{Bitboard, Board, Square};

impl Kernel for Avx512 {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        Avx512::enter(self, work)
    }

    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        Some(self.into())
    }

    #[inline(always)]
    fn avx512(self) -> Option<Avx512> {
        Some(self)
    }

    #[inline(always)]
    fn moves(self, board: Board) -> Bitboard {
        Avx2::from(self).moves(board)
    }

    /// Along each half of a line, the first square that is not the opponent's must be the mover's.
    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        let Rays { up, down } = &RAYS[square.index()];
        // SAFETY: `self` proves that the processor has AVX-512, and each load is of four words.
        let lanes = unsafe {
            let up = _mm256_loadu_si256(up.as_ptr().cast());
            let down = _mm256_loadu_si256(down.as_ptr().cast());
            let own = _mm256_set1_epi64x(board.mover().0 as i64);
            let others = _mm256_set1_epi64x(board.opponent().0 as i64);

            let above_stop = _mm256_lzcnt_epi64(_mm256_andnot_si256(others, down));
            let stop = _mm256_srlv_epi64(_mm256_set1_epi64x(i64::MIN), above_stop);
            let from_anchor = _mm256_sub_epi64(_mm256_setzero_si256(), _mm256_and_si256(stop, own));
            let downwards = _mm256_and_si256(from_anchor, down);

            let stops = _mm256_andnot_si256(others, up);
            let to_stop = _mm256_xor_si256(stops, _mm256_add_epi64(stops, _mm256_set1_epi64x(-1)));
            let upwards = _mm256_and_si256(to_stop, up);
            let is_anchored = _mm256_test_epi64_mask(upwards, own);
            _mm256_mask_or_epi64(downwards, is_anchored, downwards, upwards)
        };
        union(self.into(), lanes) & board.opponent()
    }

    #[inline(always)]
    fn last_flips(self, mover: Bitboard, square: Square) -> (Score, Score) {
        Avx2::from(self).last_flips(mover, square)
    }

    #[inline(always)]
    fn nth(self, squares: Bitboard, rank: u32) -> Square {
        Avx2::from(self).nth(squares, rank)
    }
}
