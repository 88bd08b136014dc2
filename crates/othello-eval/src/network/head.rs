//! The dense layers that turn a position's sums of vectors into its value.

use plywood_game::Score;

use super::WIDTH;
use crate::{DISC, SURE_WIN};

/// What the hidden layer reads: the whole board's sum through a ReLU, and then the corners' views.
pub const FEATURES: usize = 2 * WIDTH;
/// The units of the hidden layer.
pub const HIDDEN: usize = 16;
/// What the output reads: the sum as it is, the features, and the hidden layer.
pub const OUTPUT_INPUTS: usize = WIDTH + FEATURES + HIDDEN;

/// There is a head for every eight empties.
pub const HEADS: usize = 8;

/// Which head reads a board with so many `empties`.
#[inline(always)]
pub fn phase(empties: u32) -> usize {
    (empties as usize / 8).min(HEADS - 1)
}

/// The integers that stand for 1 in a vector or an activation, and in a weight.
pub const ACTIVATION_UNITS: i32 = 256;
/// The units of a weight that make 1.
pub const WEIGHT_UNITS: i32 = 1 << WEIGHT_BITS;
pub(super) const WEIGHT_BITS: i32 = 10;
/// The discs that an output of 1 stands for.
pub const OUTPUT_DISCS: i32 = 8;

/// Within these no sum can overflow, whatever the vectors are.
pub const MAX_WEIGHT: i16 = 2047;
/// The same for a bias.
pub const MAX_BIAS: i32 = 1 << 28;

/// A hidden layer and an output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Head {
    /// By unit and feature.
    pub hidden_weights: [[i16; FEATURES]; HIDDEN],
    /// For the whole sum, the features and the hidden units.
    pub output_weights: [i16; OUTPUT_INPUTS],
    /// By unit.
    pub hidden_biases: [i32; HIDDEN],
    /// In the units of a weight times an activation.
    pub output_bias: i32,
}

impl Head {
    pub(super) fn value(&self, whole: &[i16; WIDTH], features: &[i16; FEATURES]) -> Score {
        let hidden: [i16; HIDDEN] = std::array::from_fn(|unit| {
            let total = self.hidden_biases[unit] + dot(&self.hidden_weights[unit], features);
            (total >> WEIGHT_BITS).clamp(0, i16::MAX.into()) as i16
        });
        let (whole_weights, rest) = self.output_weights.split_at(WIDTH);
        let (feature_weights, hidden_weights) = rest.split_at(FEATURES);
        let parts = [
            dot(whole_weights, whole),
            dot(feature_weights, features),
            dot(hidden_weights, &hidden),
        ];
        self.output(parts.into_iter().map(i64::from).sum())
    }

    /// The value, given the dot product of the output's weights and inputs.
    #[inline(always)]
    pub(super) fn output(&self, product: i64) -> Score {
        let output = (product + i64::from(self.output_bias)) >> WEIGHT_BITS;
        // An activation's unit is two of the search's, so the value is even.
        const { assert!(2 * ACTIVATION_UNITS == OUTPUT_DISCS * DISC) };
        (2 * output as Score).clamp(-SURE_WIN, SURE_WIN)
    }
}

fn dot(weights: &[i16], inputs: &[i16]) -> i32 {
    weights.iter().zip(inputs).map(|(&weight, &input)| i32::from(weight) * i32::from(input)).sum()
}
