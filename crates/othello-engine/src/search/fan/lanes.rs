//! 64-bit numbers side by side in a vector, with the operators of one. Every value here began with
//! a token, so to hold one proves that the processor has the instructions.

#![allow(unsafe_code, reason = "the instructions are chosen at run time")]

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr};

use plywood_game::Score;
use plywood_machine::{Avx2, Avx512};

pub const MAX_LANES: usize = 8;

pub trait Lanes:
    Copy
    + Add<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<Output = Self>
    + Shr<Output = Self>
{
    const COUNT: usize;

    /// `number` in every lane.
    fn like(self, number: u64) -> Self;

    /// Takes the lowest of `bits` for each lane in turn, for as long as they last. There are at
    /// most eight.
    fn deal(self, bits: &mut u64) -> Self;

    /// `weight` for each bit, modulo 2 to the 16.
    fn weighted_count(self, weight: Score) -> Self;

    /// Zero, but in the lanes where `one` and `other` share a bit.
    fn if_meeting(self, one: Self, other: Self) -> Self;

    fn store(self, numbers: &mut [u64]);

    /// The low bits, in the lanes where `used` is not zero.
    fn costs(self, used: Self) -> Costs;
}

#[derive(Clone, Copy)]
pub struct Four(__m256i);

impl From<Avx2> for Four {
    #[inline(always)]
    fn from(_: Avx2) -> Self {
        // SAFETY: the token proves the instructions.
        Self(unsafe { _mm256_setzero_si256() })
    }
}

impl Lanes for Four {
    const COUNT: usize = 4;

    #[inline(always)]
    fn like(self, number: u64) -> Self {
        // SAFETY: `self` proves the instructions.
        Self(unsafe { _mm256_set1_epi64x(number as i64) })
    }

    #[inline(always)]
    fn deal(self, bits: &mut u64) -> Self {
        let mut take = || {
            let lowest = *bits & bits.wrapping_neg();
            *bits &= bits.wrapping_sub(1);
            lowest as i64
        };
        // SAFETY: `self` proves the instructions.
        Self(unsafe { _mm256_setr_epi64x(take(), take(), take(), take()) })
    }

    #[inline(always)]
    fn weighted_count(self, weight: Score) -> Self {
        const BITS_OF_NIBBLES: [i64; 2] = [0x0302_0201_0201_0100, 0x0403_0302_0302_0201];
        let nibble = self.like(0x0f0f_0f0f_0f0f_0f0f);
        let [low, high] = [self & nibble, self >> self.like(4) & nibble];
        let ([first, second], weight) = (BITS_OF_NIBBLES, self.like((weight as u16).into()));
        // SAFETY: `self` proves the instructions.
        Self(unsafe {
            let table = _mm256_setr_epi64x(first, second, first, second);
            let bytes = _mm256_add_epi8(
                _mm256_shuffle_epi8(table, low.0),
                _mm256_shuffle_epi8(table, high.0),
            );
            _mm256_mullo_epi16(_mm256_sad_epu8(bytes, self.like(0).0), weight.0)
        })
    }

    #[inline(always)]
    fn if_meeting(self, one: Self, other: Self) -> Self {
        // SAFETY: `self` proves the instructions.
        Self(unsafe {
            _mm256_andnot_si256(_mm256_cmpeq_epi64((one & other).0, self.like(0).0), self.0)
        })
    }

    #[inline(always)]
    fn store(self, numbers: &mut [u64]) {
        // SAFETY: both are 32 bytes, of which any pattern is valid.
        numbers.copy_from_slice(&unsafe { std::mem::transmute::<__m256i, [u64; 4]>(self.0) });
    }

    #[inline(always)]
    fn costs(self, used: Self) -> Costs {
        // SAFETY: `self` proves the instructions.
        Costs(unsafe {
            let costs = _mm256_or_si256(self.0, _mm256_cmpeq_epi64(used.0, self.like(0).0));
            let words =
                _mm256_permutevar8x32_epi32(costs, _mm256_setr_epi32(0, 2, 4, 6, 0, 0, 0, 0));
            _mm_or_si128(
                _mm_shuffle_epi8(
                    _mm256_castsi256_si128(words),
                    _mm_set_epi64x(-1, 0x0d0c_0908_0504_0100),
                ),
                _mm_set_epi64x(-1, 0),
            )
        })
    }
}

#[derive(Clone, Copy)]
pub struct Eight(__m512i);

impl From<Avx512> for Eight {
    #[inline(always)]
    fn from(_: Avx512) -> Self {
        // SAFETY: the token proves the instructions.
        Self(unsafe { _mm512_setzero_si512() })
    }
}

impl Lanes for Eight {
    const COUNT: usize = 8;

    #[inline(always)]
    fn like(self, number: u64) -> Self {
        // SAFETY: `self` proves the instructions.
        Self(unsafe { _mm512_set1_epi64(number as i64) })
    }

    #[inline(always)]
    fn deal(self, bits: &mut u64) -> Self {
        let bits = std::mem::take(bits);
        let mut dealt = self.like(bits);
        // For each binary digit of a lane's number, the lanes that have it.
        for lanes in [0b1010_1010, 0b1100_1100, 0b1111_0000] {
            // SAFETY: `self` proves the instructions.
            dealt.0 = unsafe {
                let theirs = _mm512_set1_epi64(_pdep_u64(lanes.into(), bits) as i64);
                let others = _mm512_maskz_set1_epi64(!lanes, -1);
                _mm512_and_si512(dealt.0, _mm512_xor_si512(theirs, others))
            };
        }
        dealt
    }

    #[inline(always)]
    fn weighted_count(self, weight: Score) -> Self {
        let weight = self.like((weight as u16).into());
        // SAFETY: `self` proves the instructions.
        Self(unsafe { _mm512_mullo_epi16(_mm512_popcnt_epi64(self.0), weight.0) })
    }

    #[inline(always)]
    fn if_meeting(self, one: Self, other: Self) -> Self {
        // SAFETY: `self` proves the instructions.
        Self(unsafe { _mm512_maskz_mov_epi64(_mm512_test_epi64_mask(one.0, other.0), self.0) })
    }

    #[inline(always)]
    fn store(self, numbers: &mut [u64]) {
        // SAFETY: both are 64 bytes, of which any pattern is valid.
        numbers.copy_from_slice(&unsafe { std::mem::transmute::<__m512i, [u64; 8]>(self.0) });
    }

    #[inline(always)]
    fn costs(self, used: Self) -> Costs {
        // SAFETY: `self` proves the instructions.
        Costs(unsafe {
            let used = _mm512_test_epi64_mask(used.0, used.0);
            _mm512_mask_cvtepi64_epi16(_mm_set1_epi16(Costs::TAKEN), used, self.0)
        })
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $($lanes:ident: $instruction:ident),+) => {$(
        impl $name for $lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: `self` proves the instructions.
                Self(unsafe { $instruction(self.0, other.0) })
            }
        }
    )+};
}

operator!(Add, add, Four: _mm256_add_epi64, Eight: _mm512_add_epi64);
operator!(BitAnd, bitand, Four: _mm256_and_si256, Eight: _mm512_and_si512);
operator!(BitOr, bitor, Four: _mm256_or_si256, Eight: _mm512_or_si512);
operator!(BitXor, bitxor, Four: _mm256_xor_si256, Eight: _mm512_xor_si512);
operator!(Shl, shl, Four: _mm256_sllv_epi64, Eight: _mm512_sllv_epi64);
operator!(Shr, shr, Four: _mm256_srlv_epi64, Eight: _mm512_srlv_epi64);

/// A 16-bit cost for each lane that is still to be taken. One instruction finds the least.
#[derive(Clone, Copy)]
pub struct Costs(__m128i);

impl Costs {
    const TAKEN: i16 = -1;

    /// The first four of these, and then of the `others`.
    #[inline(always)]
    pub fn followed_by(self, others: Self) -> Self {
        // SAFETY: `self` was made from lanes, which prove the instructions.
        Self(unsafe { _mm_unpacklo_epi64(self.0, others.0) })
    }

    /// The first lane with the least cost.
    #[inline(always)]
    pub fn take_least(&mut self) -> Option<usize> {
        // SAFETY: `self` was made from lanes, which prove the instructions.
        unsafe {
            let least = _mm_cvtsi128_si32(_mm_minpos_epu16(self.0));
            if least as i16 == Self::TAKEN {
                return None;
            }
            let lane = (least >> 16) as usize % MAX_LANES;
            let numbers = _mm_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7);
            self.0 = _mm_or_si128(self.0, _mm_cmpeq_epi16(numbers, _mm_set1_epi16(lane as i16)));
            Some(lane)
        }
    }
}
