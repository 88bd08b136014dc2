//! Adam, for the heads.
//!
//! A head alone sees few samples, and neighbouring phases are much alike. So all heads take one
//! step together, by the sum of their gradients, and each a smaller one by its own.

use bytemuck::{Pod, Zeroable};

use super::model::{FloatHead, WEIGHT_LIMIT, limited};

/// The highest learning rates.
const SHARED_RATE: f32 = 0.001;
const OWN_RATE: f32 = 0.0003;
/// How much of each running mean is kept at a step. With these, the biases of the two young means
/// nearly cancel out.
const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.99;
/// Keeps a weight with no gradient from dividing by 0, and its means from becoming denormal.
const TINY: f32 = 1e-10;
const WEIGHT_DECAY: f32 = 0.01;

/// The running means of a gradient, and of its square.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Moments {
    pub mean: FloatHead,
    pub mean_square: FloatHead,
}

impl Moments {
    /// Turns a gradient into the direction in which to go down.
    #[inline(always)]
    pub fn scale(&mut self, gradient: &mut FloatHead) {
        let means = self.mean.numbers().iter_mut().zip(self.mean_square.numbers());
        for (slope, (mean, square)) in gradient.numbers().iter_mut().zip(means) {
            *mean += (1.0 - MEAN_MEMORY) * (*slope - *mean) + TINY;
            *square += (1.0 - SQUARE_MEMORY) * (*slope * *slope - *square) + TINY;
            *slope = *mean / square.sqrt();
        }
    }
}

/// Moves `head` in its `own` direction and the `shared` one, by `rate` times the highest rates.
#[inline(always)]
pub fn descend(head: &mut FloatHead, own: &mut FloatHead, mut shared: FloatHead, rate: f32) {
    let directions = own.numbers().iter().zip(shared.numbers());
    for (weight, (own, shared)) in head.numbers().iter_mut().zip(directions) {
        let step = OWN_RATE * own + SHARED_RATE * (*shared + WEIGHT_DECAY * *weight);
        *weight = limited(*weight - rate * step, -WEIGHT_LIMIT, WEIGHT_LIMIT);
    }
}
