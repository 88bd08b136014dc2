//! Eight 64-bit numbers in a vector, with the operators of one. Every value here began with an
//! [`Avx512`] token, so to hold one proves that the processor has the instructions.

#![allow(unsafe_code, reason = "the instructions are chosen at run time")]

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use plywood_game::Score;
use plywood_machine::Avx512;

pub const LANES: usize = 8;

#[derive(Clone, Copy)]
pub struct Lanes(Avx512, __m512i);

impl Lanes {
    #[inline(always)]
    pub fn splat(token: Avx512, number: u64) -> Self {
        // SAFETY: the token proves the instructions.
        Self(token, unsafe { _mm512_set1_epi64(number as i64) })
    }

    /// `number` in every lane.
    #[inline(always)]
    pub fn like(self, number: u64) -> Self {
        Self::splat(self.0, number)
    }

    /// One of `bits` in each lane, the lowest first, for as long as they last. There are at most eight.
    #[inline(always)]
    pub fn deal(token: Avx512, bits: u64) -> Self {
        let mut dealt = Self::splat(token, bits);
        // For each binary digit of a lane's number, the lanes that have it.
        for lanes in [0b1010_1010, 0b1100_1100, 0b1111_0000] {
            // SAFETY: the token proves the instructions.
            dealt.1 = unsafe {
                let theirs = _mm512_set1_epi64(_pdep_u64(lanes.into(), bits) as i64);
                let others = _mm512_maskz_set1_epi64(!lanes, -1);
                _mm512_and_si512(dealt.1, _mm512_xor_si512(theirs, others))
            };
        }
        dealt
    }

    #[inline(always)]
    pub fn leading_zeros(self) -> Self {
        // SAFETY: `self` proves the instructions.
        Self(self.0, unsafe { _mm512_lzcnt_epi64(self.1) })
    }

    /// `weight` for each bit, modulo 2 to the 16.
    #[inline(always)]
    pub fn weighted_count(self, weight: Score) -> Self {
        let weight = self.like((weight as u16).into());
        // SAFETY: `self` proves the instructions.
        Self(self.0, unsafe { _mm512_mullo_epi16(_mm512_popcnt_epi64(self.1), weight.1) })
    }

    /// Zero, but in the lanes where `one` and `other` share a bit.
    #[inline(always)]
    pub fn if_meeting(self, one: Self, other: Self) -> Self {
        // SAFETY: `self` proves the instructions.
        let kept =
            unsafe { _mm512_maskz_mov_epi64(_mm512_test_epi64_mask(one.1, other.1), self.1) };
        Self(self.0, kept)
    }
}

/// An operator between lanes, and the same with one number for all lanes on its right.
macro_rules! operator {
    ($name:ident, $method:ident, $instruction:ident) => {
        impl $name for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: `self` proves the instructions.
                Self(self.0, unsafe { $instruction(self.1, other.1) })
            }
        }

        impl $name<u64> for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: u64) -> Self {
                self.$method(self.like(other))
            }
        }
    };
}

operator!(Add, add, _mm512_add_epi64);
operator!(Sub, sub, _mm512_sub_epi64);
operator!(BitAnd, bitand, _mm512_and_si512);
operator!(BitOr, bitor, _mm512_or_si512);
operator!(BitXor, bitxor, _mm512_xor_si512);
operator!(Shl, shl, _mm512_sllv_epi64);
operator!(Shr, shr, _mm512_srlv_epi64);

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ u64::MAX
    }
}

impl From<Lanes> for [u64; LANES] {
    #[inline(always)]
    fn from(lanes: Lanes) -> Self {
        // SAFETY: both are 64 bytes, of which any pattern is valid.
        unsafe { std::mem::transmute(lanes.1) }
    }
}

/// A 16-bit cost for each lane that is still to be taken. One instruction finds the least.
pub struct Costs(__m128i);

impl Costs {
    const TAKEN: i16 = -1;

    /// The low bits of `costs`, in the lanes where `used` is not zero.
    #[inline(always)]
    pub fn new(costs: Lanes, used: Lanes) -> Self {
        // SAFETY: the lanes prove the instructions.
        Self(unsafe {
            let used = _mm512_test_epi64_mask(used.1, used.1);
            _mm512_mask_cvtepi64_epi16(_mm_set1_epi16(Self::TAKEN), used, costs.1)
        })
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
            let lane = (least >> 16) as usize % LANES;
            self.0 = _mm_mask_set1_epi16(self.0, 1 << lane, Self::TAKEN);
            Some(lane)
        }
    }
}
