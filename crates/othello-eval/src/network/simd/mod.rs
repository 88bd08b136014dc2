//! The network in vector instructions, written once for all of them. Left to itself the compiler
//! vectorises it along the wrong axis, at half the speed. [`Network::plain_value`] is the safe twin.
//!
//! Widening bytes is slow, so vectors are added as the [`Packed`] words that they are stored in.
//! Adding up the high bytes alone as well then tells the two halves apart.

#![allow(unsafe_code, reason = "vector instructions, and loads with no check of their bounds")]

/// Methods of [`Simd`] that are one instruction for each register of their two operands.
macro_rules! lanewise {
    ($($method:ident = $instruction:ident,)*) => {$(
        #[inline(always)]
        fn $method(self, mut one: Self::Words, other: Self::Words) -> Self::Words {
            for index in 0..one.len() {
                // SAFETY: `self` proves that the processor has the instruction.
                one[index] = unsafe { $instruction(one[index], other[index]) };
            }
            one
        }
    )*};
}

#[cfg(target_arch = "aarch64")]
pub mod neon;
#[cfg(target_arch = "x86_64")]
pub mod x86;

use bytemuck::{Pod, must_cast};
use plywood_game::Score;

use super::architecture::MAX_FACTOR;
use super::embeddings::Packed;
use super::head::{HIDDEN, Head};
use super::inputs::{INPUTS, REGION_OF_INPUT, SLOTS, VIEWS};
use super::{Architecture, HALF, Network, WIDTH};

/// The instructions of one processor. A value of the type proves that this one has them.
trait Simd: Copy {
    /// Half a vector: 32 numbers of 16 bits, in as many registers as that takes.
    type Words: Pod;
    /// Numbers of 32 bits whose sum is a dot product.
    type Products: Pod;

    fn add(self, one: Self::Words, other: Self::Words) -> Self::Words;
    fn subtract(self, one: Self::Words, other: Self::Words) -> Self::Words;
    fn min(self, one: Self::Words, other: Self::Words) -> Self::Words;
    fn max(self, one: Self::Words, other: Self::Words) -> Self::Words;
    /// The low 16 bits of each product.
    fn multiply(self, one: Self::Words, other: Self::Words) -> Self::Words;
    /// Each product over 2^15, to the nearest whole number, with halves rounded up.
    fn multiply_fractions(self, one: Self::Words, other: Self::Words) -> Self::Words;
    fn dot(self, weights: &[i16; WIDTH], inputs: Vector<Self>) -> Self::Products;
    /// The sum of each.
    fn totals(self, products: [Self::Products; 8]) -> [i32; 8];

    #[inline(always)]
    fn splat(self, number: i16) -> Self::Words {
        must_cast([number; HALF])
    }
}

type Vector<S> = [<S as Simd>::Words; 2];

/// # Safety
///
/// Each of `slots` must be below [`SLOTS`].
#[inline(always)]
unsafe fn forward<S: Simd>(
    simd: S,
    network: &Network,
    slots: &[u32; INPUTS],
    empties: u32,
) -> Score {
    // The slots are best read from memory, not picked out of vector registers.
    let slots = std::hint::black_box(slots);
    let vectors = network.table.vectors();
    // Written out, so that each region's inputs are constants in the code.
    macro_rules! sums {
        ($($region:literal)*) => {
            // SAFETY: the caller vouches for the slots.
            [$(unsafe { sum::<S, $region, { size($region) }>(simd, vectors, slots) }),*]
        };
    }
    let regions = sums!(0 1 2 3 4 5 6 7 8);
    let architecture = network.architecture;
    let mut whole = [simd.splat(0); 2];
    for region in regions {
        whole = add(simd, whole, region);
    }
    let mut corners = simd.splat(0);
    for [before, corner, after, counts] in VIEWS {
        let sides = add(simd, regions[before], regions[after]);
        let view = add(simd, sides, add(simd, regions[corner], regions[counts]));
        corners = simd.add(corners, activate(simd, architecture, view));
    }
    let features = [activate(simd, architecture, whole), corners];
    dense(simd, &network.heads[architecture.head(empties)], whole, features)
}

/// The sum of the `N` vectors of a region.
///
/// # Safety
///
/// Each of `slots` must be below [`SLOTS`].
#[inline(always)]
unsafe fn sum<S: Simd, const REGION: usize, const N: usize>(
    simd: S,
    vectors: &[Packed; SLOTS],
    slots: &[u32; INPUTS],
) -> Vector<S> {
    let mut words = simd.splat(0);
    let mut highs = simd.splat(0);
    for &input in &const { inputs_of::<N>(REGION) } {
        // SAFETY: the caller vouches for the slot.
        let packed = must_cast(*unsafe { vectors.get_unchecked(slots[input] as usize) });
        words = simd.add(words, packed);
        highs = simd.add(highs, simd.multiply_fractions(packed, simd.splat(1 << 7)));
    }
    [simd.subtract(words, simd.multiply(highs, simd.splat(1 << 8))), highs]
}

#[inline(always)]
fn add<S: Simd>(simd: S, one: Vector<S>, other: Vector<S>) -> Vector<S> {
    [simd.add(one[0], other[0]), simd.add(one[1], other[1])]
}

#[inline(always)]
fn activate<S: Simd>(simd: S, architecture: Architecture, [first, second]: Vector<S>) -> S::Words {
    let first = simd.max(first, simd.splat(0));
    if architecture == Architecture::Relu {
        return first;
    }
    let second = simd.max(second, simd.splat(0));
    // The factors share out the 2^7 that turns a division by 2^15 into one by 2^8.
    let first = simd.multiply(simd.min(first, simd.splat(MAX_FACTOR)), simd.splat(1 << 4));
    let second = simd.multiply(simd.min(second, simd.splat(MAX_FACTOR)), simd.splat(1 << 3));
    simd.multiply_fractions(first, second)
}

#[inline(always)]
fn dense<S: Simd>(simd: S, head: &Head, whole: Vector<S>, features: Vector<S>) -> Score {
    let mut totals = [[0; 8]; HIDDEN / 8];
    for (totals, weights) in totals.iter_mut().zip(head.hidden_weights.as_chunks::<8>().0) {
        let mut products = [bytemuck::Zeroable::zeroed(); 8];
        for (products, weights) in products.iter_mut().zip(weights) {
            *products = simd.dot(weights, features);
        }
        *totals = simd.totals(products);
    }
    let (sum_weights, feature_weights, _) = head.output_parts();
    let mut direct = [bytemuck::Zeroable::zeroed(); 8];
    direct[0] = simd.dot(sum_weights, whole);
    direct[1] = simd.dot(feature_weights, features);
    let [of_sum, of_features, ..] = simd.totals(direct);
    head.output(must_cast(totals), [of_sum, of_features])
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
