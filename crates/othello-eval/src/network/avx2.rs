//! The network on AVX2. Left to itself the compiler vectorises it along the wrong axis, at half
//! the speed. [`Network::plain_value`] is the safe twin.
//!
//! Widening bytes is slow, so they are added two to a 16-bit word, with the carries of the low
//! bytes running into the high ones. Adding the high bytes alone as well then tells the two apart.

#![allow(unsafe_code, reason = "the instructions are chosen at run time")]

use std::arch::x86_64::*;

use bytemuck::{must_cast, must_cast_ref};
use plywood_game::Score;
use plywood_machine::Avx2;
use plywood_othello::kernel::Kernel;
use plywood_othello::{Bitboard, Board};

use super::Network;
use super::embeddings::{OFFSET, Packed};
use super::head::{self, HIDDEN, Head, WEIGHT_BITS};
use super::inputs::{
    ACCESS_ROWS, FIRST_COUNT_INPUT, INPUTS, ORIGINS, REGION_OF_INPUT, SLOTS, VIEWS, count_slots,
};
use crate::shapes::Configurations;

/// The 32 numbers of a sum.
type Sum = [__m256i; 2];

#[inline(always)]
pub fn value(
    token: Avx2,
    network: &Network,
    configurations: &Configurations,
    board: Board,
) -> Score {
    // SAFETY: the token proves that the processor has these instructions.
    unsafe { forward(token, network, configurations, board) }
}

/// As [`inputs::slots`](super::inputs::slots).
#[inline(always)]
pub fn slots(token: Avx2, configurations: &Configurations, board: Board) -> [u32; INPUTS] {
    let mut slots = [0; INPUTS];
    // SAFETY: the token proves that the processor has these instructions.
    unsafe { find_slots(token, configurations, board, &mut slots) };
    slots
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn forward(token: Avx2, network: &Network, configurations: &Configurations, board: Board) -> Score {
    let mut slots = [0; INPUTS];
    find_slots(token, configurations, board, &mut slots);
    // The slots are best read from memory, not picked out of vector registers.
    let slots = std::hint::black_box(&slots);
    let vectors = network.table.vectors();
    // Written out, so that each region's inputs are constants in the code.
    macro_rules! sums {
        ($($region:literal)*) => {
            // SAFETY: `find_slots` gives only slots of the table.
            [$(unsafe { sum::<$region, { size($region) }>(vectors, slots) }),*]
        };
    }
    let regions = sums!(0 1 2 3 4 5 6 7 8);
    let mut whole = [_mm256_setzero_si256(); 2];
    for region in regions {
        whole = add(whole, region);
    }
    let mut corners = [_mm256_setzero_si256(); 2];
    for [before, corner, after, counts] in VIEWS {
        let view = add(add(regions[before], regions[corner]), add(regions[after], regions[counts]));
        corners = add(corners, relu(view));
    }
    dense(&network.heads[head::phase(board.empties())], whole, [relu(whole), corners])
}

/// Each is below [`SLOTS`], whatever the configurations are.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn find_slots(
    token: Avx2,
    configurations: &Configurations,
    board: Board,
    slots: &mut [u32; INPUTS],
) {
    let own = token.moves(board);
    let theirs = token.moves(board.pass());
    let their_digits = access(theirs);
    let open = _mm256_add_epi16(access(board.empty()), access(own));
    let open = _mm256_add_epi16(open, _mm256_add_epi16(their_digits, their_digits));
    let [a, b, c, d]: [__m256i; 4] = must_cast(*configurations.numbers());
    let numbers: [__m128i; 10] = must_cast([a, b, c, d, open]);

    let origins: [__m256i; 10] = must_cast(ORIGINS);
    let last_slot = _mm256_set1_epi32(SLOTS as i32 - 1);
    let (placement_slots, counts) = slots.split_at_mut(FIRST_COUNT_INPUT);
    for (index, eight) in placement_slots.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let slots = _mm256_add_epi32(origins[index], _mm256_cvtepi16_epi32(numbers[index]));
        *eight = must_cast(_mm256_min_epu32(slots, last_slot));
    }
    counts.copy_from_slice(&count_slots([board.empty(), own, theirs]));
}

/// The configurations of the access shapes in which `squares` have the digit 1.
#[inline]
#[target_feature(enable = "avx2")]
fn access(squares: Bitboard) -> __m256i {
    let mut sum = _mm256_setzero_si256();
    for (row, set) in ACCESS_ROWS.0.iter().zip(squares.0.to_le_bytes()) {
        sum = _mm256_add_epi16(sum, must_cast(row[usize::from(set)]));
    }
    sum
}

/// The sum of the `N` vectors of a region.
///
/// # Safety
///
/// Each of `slots` must be below [`SLOTS`].
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn sum<const REGION: usize, const N: usize>(
    vectors: &[Packed; SLOTS],
    slots: &[u32; INPUTS],
) -> Sum {
    let mut words = _mm256_setzero_si256();
    let mut highs = _mm256_setzero_si256();
    for &input in &const { inputs_of::<N>(REGION) } {
        // SAFETY: the caller vouches for the slot.
        let vector = must_cast(*unsafe { vectors.get_unchecked(slots[input] as usize) });
        words = _mm256_add_epi16(words, vector);
        highs = _mm256_add_epi16(highs, _mm256_srli_epi16::<8>(vector));
    }
    let lows = _mm256_sub_epi16(words, _mm256_slli_epi16::<8>(highs));
    let offsets = _mm256_set1_epi16(N as i16 * OFFSET);
    [_mm256_sub_epi16(lows, offsets), _mm256_sub_epi16(highs, offsets)]
}

#[inline]
#[target_feature(enable = "avx2")]
fn dense(head: &Head, whole: Sum, features: [Sum; 2]) -> Score {
    let features: [__m256i; 4] = must_cast(features);
    let biases: [__m256i; 2] = must_cast(head.hidden_biases);
    let weights: &[[[[i16; 16]; 4]; 8]; 2] = must_cast_ref(&head.hidden_weights);
    let mut totals = biases;
    for (total, weights) in totals.iter_mut().zip(weights) {
        let mut products = [_mm256_setzero_si256(); 8];
        for (products, weights) in products.iter_mut().zip(weights) {
            *products = dot(weights, &features);
        }
        *total = _mm256_srai_epi32::<WEIGHT_BITS>(_mm256_add_epi32(*total, add_across(products)));
    }
    // Packing works within each half of a vector, so the quarters must be put back in order.
    let hidden =
        _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(totals[0], totals[1]));
    let hidden = _mm256_max_epi16(hidden, _mm256_setzero_si256());
    const { assert!(HIDDEN == 16) };

    let weights: &[[i16; 16]; 7] = must_cast_ref(&head.output_weights);
    let [a, b, c, d] = features;
    let lanes: [i32; 8] = must_cast(dot(weights, &[whole[0], whole[1], a, b, c, d, hidden]));
    head.output(lanes.into_iter().map(i64::from).sum())
}

/// Eight numbers whose sum is the dot product.
#[inline]
#[target_feature(enable = "avx2")]
fn dot<const N: usize>(weights: &[[i16; 16]; N], inputs: &[__m256i; N]) -> __m256i {
    let mut sum = _mm256_setzero_si256();
    for (&weights, &inputs) in weights.iter().zip(inputs) {
        sum = _mm256_add_epi32(sum, _mm256_madd_epi16(must_cast(weights), inputs));
    }
    sum
}

/// The sum of the lanes of each of eight vectors.
#[inline]
#[target_feature(enable = "avx2")]
fn add_across([a, b, c, d, e, f, g, h]: [__m256i; 8]) -> __m256i {
    let first = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
    let second = _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
    let lows = _mm256_permute2x128_si256::<0x20>(first, second);
    _mm256_add_epi32(lows, _mm256_permute2x128_si256::<0x31>(first, second))
}

#[inline]
#[target_feature(enable = "avx2")]
fn add(one: Sum, other: Sum) -> Sum {
    [_mm256_add_epi16(one[0], other[0]), _mm256_add_epi16(one[1], other[1])]
}

#[inline]
#[target_feature(enable = "avx2")]
fn relu([low, high]: Sum) -> Sum {
    let zero = _mm256_setzero_si256();
    [_mm256_max_epi16(low, zero), _mm256_max_epi16(high, zero)]
}

const fn size(region: usize) -> usize {
    let mut size = 0;
    let mut input = 0;
    while input < INPUTS {
        size += (REGION_OF_INPUT[input] == region) as usize;
        input += 1;
    }
    size
}

const fn inputs_of<const N: usize>(region: usize) -> [usize; N] {
    let mut inputs = [0; N];
    let mut found = 0;
    let mut input = 0;
    while found < N {
        inputs[found] = input;
        found += (REGION_OF_INPUT[input] == region) as usize;
        input += 1;
    }
    inputs
}
