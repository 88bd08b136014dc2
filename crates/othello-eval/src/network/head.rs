//! The dense layers that turn a position's sums of vectors into its value.

use plywood_game::Score;

use super::{HALF, WIDTH};
use crate::{DISC, SURE_WIN};

/// What the hidden layer reads: the activation of the whole board, and then that of the corners.
pub const FEATURES: usize = 2 * HALF;
/// The units of the hidden layer.
pub const HIDDEN: usize = 16;
/// What the output reads: the sum as it is, the features, and the hidden layer.
pub const OUTPUT_INPUTS: usize = WIDTH + FEATURES + HIDDEN;

/// The integers that stand for 1 in a vector or an activation, and in a weight.
pub const ACTIVATION_UNITS: i32 = 256;
/// The units of a weight that make 1.
pub const WEIGHT_UNITS: i32 = 1 << WEIGHT_BITS;
const WEIGHT_BITS: i32 = 10;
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
    /// Multiplies its values by `factor`, and adds so many `discs`.
    pub fn rescale(&mut self, factor: f64, discs: f64) {
        for weight in &mut self.output_weights {
            *weight = ((factor * f64::from(*weight)).round() as i16).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        }
        let offset = discs * f64::from(ACTIVATION_UNITS * WEIGHT_UNITS / OUTPUT_DISCS);
        let bias = factor * f64::from(self.output_bias) + offset;
        self.output_bias = (bias as i32).clamp(-MAX_BIAS, MAX_BIAS);
    }

    pub(super) fn value(&self, whole: &[i16; WIDTH], features: &[i16; FEATURES]) -> Score {
        let totals = self.hidden_weights.each_ref().map(|weights| dot(weights, features));
        let (sum_weights, feature_weights, _) = self.output_parts();
        self.output(totals, [dot(sum_weights, whole), dot(feature_weights, features)])
    }

    /// The output's weights for the sum, the features and the hidden units.
    #[inline(always)]
    pub(super) fn output_parts(&self) -> (&[i16; WIDTH], &[i16; FEATURES], &[i16]) {
        let ([sum, features], hidden) = self.output_weights.as_chunks() else { unreachable!() };
        (sum, features, hidden)
    }

    /// The value, given the dot products of the hidden units, and the output's `direct` ones.
    #[inline(always)]
    pub(super) fn output(&self, totals: [i32; HIDDEN], direct: [i32; 2]) -> Score {
        let mut hidden = [0; HIDDEN];
        for unit in 0..HIDDEN {
            let total = (totals[unit] + self.hidden_biases[unit]) >> WEIGHT_BITS;
            hidden[unit] = total.clamp(0, i16::MAX.into()) as i16;
        }
        let parts = [direct[0], direct[1], dot(self.output_parts().2, &hidden), self.output_bias];
        let output = parts.into_iter().map(i64::from).sum::<i64>() >> WEIGHT_BITS;
        // An activation's unit is two of the search's, so the value is even.
        const { assert!(2 * ACTIVATION_UNITS == OUTPUT_DISCS * DISC) };
        (2 * output as Score).clamp(-SURE_WIN, SURE_WIN)
    }
}

#[inline(always)]
fn dot(weights: &[i16], inputs: &[i16]) -> i32 {
    weights.iter().zip(inputs).map(|(&weight, &input)| i32::from(weight) * i32::from(input)).sum()
}
