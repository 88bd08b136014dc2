//! AVX2 and AVX-512.

use std::arch::x86_64::*;

use bytemuck::must_cast;
use plywood_game::Score;
use plywood_machine::{Avx2, Avx512};
use plywood_othello::kernel::Kernel;
use plywood_othello::{Bitboard, Board};

use super::{Simd, Vector, forward};
use crate::network::inputs::{ACCESS_ROWS, FIRST_COUNT_INPUT, INPUTS, ORIGINS, SLOTS, count_slots};
use crate::network::{Network, WIDTH};
use crate::shapes::Configurations;

/// The value, if `kernel` has either set of instructions.
#[inline(always)]
pub fn value(
    kernel: impl Kernel,
    network: &Network,
    configurations: &Configurations,
    board: Board,
) -> Option<Score> {
    Some(match kernel.avx512() {
        // SAFETY: the token proves that the processor has these instructions.
        Some(token) => unsafe { on_avx512(token, network, configurations, board) },
        // SAFETY: so does this one.
        None => unsafe { on_avx2(kernel.avx2()?, network, configurations, board) },
    })
}

/// As [`inputs::slots`](crate::network::inputs::slots).
#[inline(always)]
pub fn slots(token: Avx2, configurations: &Configurations, board: Board) -> [u32; INPUTS] {
    // SAFETY: the token proves that the processor has these instructions.
    unsafe { find_slots(token, configurations, board) }
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn on_avx2(token: Avx2, network: &Network, configurations: &Configurations, board: Board) -> Score {
    // SAFETY: `find_slots` gives only slots of the table.
    unsafe { forward(token, network, &find_slots(token, configurations, board), board.empties()) }
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw")]
fn on_avx512(
    token: Avx512,
    network: &Network,
    configurations: &Configurations,
    board: Board,
) -> Score {
    let slots = find_slots(token.into(), configurations, board);
    // SAFETY: `find_slots` gives only slots of the table.
    unsafe { forward(token, network, &slots, board.empties()) }
}

/// Each is below [`SLOTS`], whatever the configurations are.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn find_slots(token: Avx2, configurations: &Configurations, board: Board) -> [u32; INPUTS] {
    let own = token.moves(board);
    let theirs = token.moves(board.pass());
    let their_digits = access(theirs);
    let open = _mm256_add_epi16(access(board.empty()), access(own));
    let open = _mm256_add_epi16(open, _mm256_add_epi16(their_digits, their_digits));
    let [a, b, c, d]: [__m256i; 4] = must_cast(*configurations.numbers());
    let numbers: [__m128i; 10] = must_cast([a, b, c, d, open]);

    let origins: [__m256i; 10] = must_cast(ORIGINS);
    let last_slot = _mm256_set1_epi32(SLOTS as i32 - 1);
    let mut slots = [0; INPUTS];
    let (placement_slots, counts) = slots.split_at_mut(FIRST_COUNT_INPUT);
    for (index, eight) in placement_slots.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let slots = _mm256_add_epi32(origins[index], _mm256_cvtepi16_epi32(numbers[index]));
        *eight = must_cast(_mm256_min_epu32(slots, last_slot));
    }
    counts.copy_from_slice(&count_slots([board.empty(), own, theirs]));
    slots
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

impl Simd for Avx2 {
    type Words = [__m256i; 2];
    type Products = __m256i;

    lanewise! {
        add = _mm256_add_epi16,
        subtract = _mm256_sub_epi16,
        min = _mm256_min_epi16,
        max = _mm256_max_epi16,
        multiply = _mm256_mullo_epi16,
        multiply_fractions = _mm256_mulhrs_epi16,
    }

    #[inline(always)]
    fn dot(self, weights: &[i16; WIDTH], inputs: Vector<Self>) -> __m256i {
        let weights: [__m256i; 4] = must_cast(*weights);
        let mut sum = must_cast([0; 8]);
        for (weights, &inputs) in weights.into_iter().zip(inputs.as_flattened()) {
            // SAFETY: `self` proves that the processor has these instructions.
            sum = unsafe { _mm256_add_epi32(sum, _mm256_madd_epi16(weights, inputs)) };
        }
        sum
    }

    #[inline(always)]
    fn totals(self, [a, b, c, d, e, f, g, h]: [__m256i; 8]) -> [i32; 8] {
        // SAFETY: `self` proves that the processor has these instructions.
        must_cast(unsafe {
            let first = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
            let second = _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
            let lows = _mm256_permute2x128_si256::<0x20>(first, second);
            _mm256_add_epi32(lows, _mm256_permute2x128_si256::<0x31>(first, second))
        })
    }
}

impl Simd for Avx512 {
    type Words = [__m512i; 1];
    type Products = __m256i;

    lanewise! {
        add = _mm512_add_epi16,
        subtract = _mm512_sub_epi16,
        min = _mm512_min_epi16,
        max = _mm512_max_epi16,
        multiply = _mm512_mullo_epi16,
        multiply_fractions = _mm512_mulhrs_epi16,
    }

    #[inline(always)]
    fn dot(self, weights: &[i16; WIDTH], [[first], [second]]: Vector<Self>) -> __m256i {
        let weights: [__m512i; 2] = must_cast(*weights);
        // SAFETY: `self` proves that the processor has these instructions.
        unsafe {
            let first = _mm512_madd_epi16(weights[0], first);
            let [low, high] =
                must_cast(_mm512_add_epi32(first, _mm512_madd_epi16(weights[1], second)));
            _mm256_add_epi32(low, high)
        }
    }

    #[inline(always)]
    fn totals(self, products: [__m256i; 8]) -> [i32; 8] {
        Avx2::from(self).totals(products)
    }
}
