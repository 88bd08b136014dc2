//! The network in floats: its value, the gradient of its loss, and its rounding to integers.

use bytemuck::{Pod, Zeroable};
use plywood_game::Rng;
use plywood_machine::HugeBuffer;
use plywood_othello_eval::Sigmas;
use plywood_othello_eval::network::head::{
    ACTIVATION_UNITS, FEATURES, HEADS, HIDDEN, Head, MAX_BIAS, MAX_WEIGHT, OUTPUT_DISCS,
    OUTPUT_INPUTS, WEIGHT_UNITS,
};
use plywood_othello_eval::network::inputs::{REGIONS, SLOTS, VIEWS};
use plywood_othello_eval::network::{Parameters, WIDTH};
use rand::Rng as _;

pub type Vector = [f32; WIDTH];

/// The largest numbers that the integers can stand for.
pub const VECTOR_LIMIT: f32 = i8::MAX as f32 / ACTIVATION_UNITS as f32;
pub const WEIGHT_LIMIT: f32 = MAX_WEIGHT as f32 / WEIGHT_UNITS as f32;

/// A file keeps the longest so many vectors, which take 8 MB. The rest are of configurations that
/// hardly ever arise.
const MAX_VECTORS: usize = 220_000;

/// The loss is Huber's: an error counts by its square up to this many discs, and then by its size.
const HUBER_DISCS: f32 = 4.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct FloatHead {
    hidden_weights: [[f32; FEATURES]; HIDDEN],
    output_weights: [f32; OUTPUT_INPUTS],
    hidden_biases: [f32; HIDDEN],
    output_bias: f32,
}

/// What the way back needs of the way forward.
pub struct Activations {
    views: [Vector; VIEWS.len()],
    /// The sum, the features and the hidden layer.
    output_inputs: [f32; OUTPUT_INPUTS],
    pub discs: f32,
}

const FIRST_FEATURE: usize = WIDTH;
const FIRST_CORNER_FEATURE: usize = 2 * WIDTH;
const FIRST_HIDDEN: usize = WIDTH + FEATURES;

impl FloatHead {
    pub fn random(rng: &mut Rng) -> Self {
        let mut head = Self::zeroed();
        head.hidden_weights.as_flattened_mut().fill_with(|| rng.random_range(-0.15..0.15));
        head.output_weights.fill_with(|| rng.random_range(-0.25..0.25));
        head.hidden_biases.fill(0.1);
        head
    }

    pub fn numbers(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    #[inline(always)]
    pub fn forward(&self, regions: &[Vector; REGIONS]) -> Activations {
        let mut sum = [0.0; WIDTH];
        for region in regions {
            add(&mut sum, region);
        }
        let mut views = [[0.0; WIDTH]; VIEWS.len()];
        let mut corners = [0.0; WIDTH];
        for (view, members) in views.iter_mut().zip(VIEWS) {
            for region in members {
                add(view, &regions[region]);
            }
            add(&mut corners, &where_positive(view, view));
        }
        let mut inputs = [0.0; OUTPUT_INPUTS];
        inputs[..FIRST_FEATURE].copy_from_slice(&sum);
        inputs[FIRST_FEATURE..FIRST_CORNER_FEATURE].copy_from_slice(&where_positive(&sum, &sum));
        inputs[FIRST_CORNER_FEATURE..FIRST_HIDDEN].copy_from_slice(&corners);
        let (features, hidden) = inputs[FIRST_FEATURE..].split_at_mut(FEATURES);
        for (unit, activation) in hidden.iter_mut().enumerate() {
            // Left to itself the compiler vectorises across the units, which is much slower.
            let weights = std::hint::black_box(&self.hidden_weights[unit]);
            let total = self.hidden_biases[unit] + dot(weights, features);
            *activation = if total > 0.0 { total } else { 0.0 };
        }
        let output = self.output_bias + dot(&self.output_weights, &inputs);
        Activations { views, output_inputs: inputs, discs: OUTPUT_DISCS as f32 * output }
    }

    /// Adds to this head's `gradient`, and returns the gradient by the sum of each region.
    /// `delta` is the gradient of the loss by the output.
    #[inline(always)]
    pub fn backward(
        &self,
        activations: &Activations,
        delta: f32,
        gradient: &mut Self,
    ) -> [Vector; REGIONS] {
        let inputs = &activations.output_inputs;
        gradient.output_bias += delta;
        add_scaled(&mut gradient.output_weights, delta, inputs);
        let mut deltas = [0.0; OUTPUT_INPUTS];
        add_scaled(&mut deltas, delta, &self.output_weights);

        let (feature_deltas, hidden_deltas) = deltas[FIRST_FEATURE..].split_at_mut(FEATURES);
        // A loop over a set of bits is mispredicted once, and a test of each unit half the time.
        let mut active = 0_u32;
        for unit in 0..HIDDEN {
            active |= u32::from(inputs[FIRST_HIDDEN + unit] > 0.0) << unit;
        }
        while active != 0 {
            let unit = active.trailing_zeros() as usize;
            active &= active - 1;
            let delta = hidden_deltas[unit];
            gradient.hidden_biases[unit] += delta;
            add_scaled(
                &mut gradient.hidden_weights[unit],
                delta,
                &inputs[FIRST_FEATURE..FIRST_HIDDEN],
            );
            add_scaled(feature_deltas, delta, &self.hidden_weights[unit]);
        }

        let [direct, rectified, corners, ..] = deltas.as_chunks().0 else { unreachable!() };
        let mut sum_delta = where_positive(&inputs.as_chunks().0[0], rectified);
        add(&mut sum_delta, direct);
        let mut region_deltas = [sum_delta; REGIONS];
        for (view, members) in activations.views.iter().zip(VIEWS) {
            let view_delta = where_positive(view, corners);
            for region in members {
                add(&mut region_deltas[region], &view_delta);
            }
        }
        region_deltas
    }

    fn rounded(&self) -> Head {
        let weight = |weight: f32| (weight * WEIGHT_UNITS as f32).round() as i16;
        // Half a unit more turns the shift that follows into a rounding.
        let bias = |bias: f32| {
            (((bias * BIAS_UNITS).round() as i32).saturating_add(WEIGHT_UNITS / 2))
                .clamp(-MAX_BIAS, MAX_BIAS)
        };
        Head {
            hidden_weights: self.hidden_weights.map(|weights| weights.map(weight)),
            output_weights: self.output_weights.map(weight),
            hidden_biases: self.hidden_biases.map(bias),
            output_bias: bias(self.output_bias),
        }
    }

    fn from_integers(head: &Head) -> Self {
        let weight = |weight: i16| f32::from(weight) / WEIGHT_UNITS as f32;
        let bias = |bias: i32| (bias - WEIGHT_UNITS / 2) as f32 / BIAS_UNITS;
        Self {
            hidden_weights: head.hidden_weights.map(|weights| weights.map(weight)),
            output_weights: head.output_weights.map(weight),
            hidden_biases: head.hidden_biases.map(bias),
            output_bias: bias(head.output_bias),
        }
    }
}

const BIAS_UNITS: f32 = (ACTIVATION_UNITS * WEIGHT_UNITS) as f32;

/// The gradient of the loss, from -1 to 1, for an `error` in discs.
#[inline(always)]
pub fn loss_gradient(error: f32) -> f32 {
    (error / HUBER_DISCS).clamp(-1.0, 1.0)
}

/// All the weights. Of a slot and its mirror image, only the lesser has a vector.
pub struct Model {
    pub vectors: HugeBuffer<Vector>,
    pub heads: [FloatHead; HEADS],
}

impl Model {
    pub fn zeros() -> Self {
        Self { vectors: HugeBuffer::zeroed(SLOTS), heads: [FloatHead::zeroed(); HEADS] }
    }

    pub fn from_integers(parameters: &Parameters) -> Self {
        let mut model = Self::zeros();
        for (slot, vector) in &parameters.vectors {
            model.vectors[*slot as usize] =
                vector.map(|number| f32::from(number) / ACTIVATION_UNITS as f32);
        }
        model.heads = parameters.heads.each_ref().map(FloatHead::from_integers);
        model
    }

    pub fn rounded(&self, sigmas: Sigmas) -> Parameters {
        let round = |number: f32| (number * ACTIVATION_UNITS as f32).round() as i8;
        let used = (0..).zip(self.vectors.iter()).filter(|(_, vector)| **vector != [0.0; WIDTH]);
        let mut vectors: Vec<_> = used.map(|(slot, vector)| (slot, vector.map(round))).collect();
        vectors.retain(|(_, vector)| *vector != [0; WIDTH]);
        let length = |vector: &[i8; WIDTH]| {
            vector.iter().map(|&number| i32::from(number).pow(2)).sum::<i32>()
        };
        vectors.sort_by_cached_key(|(_, vector)| -length(vector));
        vectors.truncate(MAX_VECTORS);
        vectors.sort_unstable_by_key(|&(slot, _)| slot);
        Parameters { vectors, heads: self.heads.each_ref().map(FloatHead::rounded), sigmas }
    }
}

#[inline(always)]
pub fn add(sum: &mut Vector, vector: &Vector) {
    for index in 0..WIDTH {
        sum[index] += vector[index];
    }
}

#[inline(always)]
fn add_scaled(sum: &mut [f32], scale: f32, vector: &[f32]) {
    for index in 0..sum.len() {
        sum[index] += scale * vector[index];
    }
}

/// `values` where `gate` is positive, and 0 elsewhere: both a ReLU and its gradient.
#[inline(always)]
fn where_positive(gate: &Vector, values: &Vector) -> Vector {
    let mut passed = [0.0; WIDTH];
    for index in 0..WIDTH {
        passed[index] = if gate[index] > 0.0 { values[index] } else { 0.0 };
    }
    passed
}

/// Eight running sums in a fixed order, so that it is vectorised and the same on every path.
#[inline(always)]
fn dot(weights: &[f32], inputs: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    for (weights, inputs) in weights.as_chunks::<8>().0.iter().zip(inputs.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += weights[lane] * inputs[lane];
        }
    }
    let [a, b, c, d, e, f, g, h] = sums;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}
