//! The network in floats: its value, the gradient of its loss, and its rounding to integers.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use plywood_game::Rng;
use plywood_machine::{HugeBuffer, Path};
use plywood_othello_eval::Sigmas;
use plywood_othello_eval::network::head::{
    ACTIVATION_UNITS, FEATURES, HIDDEN, Head, MAX_BIAS, MAX_WEIGHT, OUTPUT_DISCS, OUTPUT_INPUTS,
    WEIGHT_UNITS,
};
use plywood_othello_eval::network::inputs::{REGIONS, SLOTS, VIEWS};
use plywood_othello_eval::network::{Architecture, HALF, MAX_FACTOR, Parameters, WIDTH};
use rand::Rng as _;
use rayon::prelude::*;

pub type Vector = [f32; WIDTH];
type Half = [f32; HALF];

/// The largest numbers that the integers can stand for.
pub const VECTOR_LIMIT: f32 = i8::MAX as f32 / ACTIVATION_UNITS as f32;
pub const WEIGHT_LIMIT: f32 = MAX_WEIGHT as f32 / WEIGHT_UNITS as f32;

const FACTOR_LIMIT: f32 = MAX_FACTOR as f32 / ACTIVATION_UNITS as f32;

/// A file keeps the longest so many vectors, which take 15 MB. The rest are of configurations that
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
    architecture: Architecture,
    views: [Vector; VIEWS.len()],
    /// The sum, the features and the hidden layer.
    output_inputs: [f32; OUTPUT_INPUTS],
    pub discs: f32,
}

const FIRST_FEATURE: usize = WIDTH;
const FIRST_CORNER_FEATURE: usize = WIDTH + HALF;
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

    /// The places among its [`numbers`](Self::numbers) that a narrower network has no use for.
    pub fn unused(architecture: Architecture) -> Range<usize> {
        HIDDEN * FEATURES + architecture.width()..HIDDEN * FEATURES + WIDTH
    }

    #[inline(always)]
    pub fn forward(&self, architecture: Architecture, regions: &[Vector; REGIONS]) -> Activations {
        let mut sum = [0.0; WIDTH];
        for region in regions {
            add(&mut sum, region);
        }
        let mut views = [[0.0; WIDTH]; VIEWS.len()];
        let mut corners = [0.0; HALF];
        for (view, members) in views.iter_mut().zip(VIEWS) {
            for region in members {
                add(view, &regions[region]);
            }
            add(&mut corners, &activate(architecture, view));
        }
        let mut inputs = [0.0; OUTPUT_INPUTS];
        inputs[..FIRST_FEATURE].copy_from_slice(&sum);
        inputs[FIRST_FEATURE..FIRST_CORNER_FEATURE].copy_from_slice(&activate(architecture, &sum));
        inputs[FIRST_CORNER_FEATURE..FIRST_HIDDEN].copy_from_slice(&corners);
        let (features, hidden) = inputs[FIRST_FEATURE..].split_at_mut(FEATURES);
        for (unit, activation) in hidden.iter_mut().enumerate() {
            // Left to itself the compiler vectorises across the units, which is much slower.
            let weights = std::hint::black_box(&self.hidden_weights[unit]);
            let total = self.hidden_biases[unit] + dot(weights, features);
            *activation = if total > 0.0 { total } else { 0.0 };
        }
        let output = self.output_bias + dot(&self.output_weights, &inputs);
        Activations {
            architecture,
            views,
            output_inputs: inputs,
            discs: OUTPUT_DISCS as f32 * output,
        }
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

        let [.., whole, corners] = deltas.as_chunks().0 else { unreachable!() };
        let architecture = activations.architecture;
        let mut sum_delta = activation_gradient(architecture, &inputs.as_chunks().0[0], whole);
        add(&mut sum_delta, &deltas.as_chunks().0[0]);
        let mut region_deltas = [sum_delta; REGIONS];
        for (view, members) in activations.views.iter().zip(VIEWS) {
            let view_delta = activation_gradient(architecture, view, corners);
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
    pub architecture: Architecture,
    pub vectors: HugeBuffer<Vector>,
    pub heads: Vec<FloatHead>,
}

impl Model {
    pub fn zeros(architecture: Architecture) -> Self {
        let heads = vec![FloatHead::zeroed(); architecture.heads()];
        Self { architecture, vectors: HugeBuffer::zeroed(SLOTS), heads }
    }

    pub fn from_integers(parameters: &Parameters) -> Self {
        let mut model = Self::zeros(parameters.architecture);
        for (slot, vector) in &parameters.vectors {
            model.vectors[*slot as usize] =
                vector.map(|number| f32::from(number) / ACTIVATION_UNITS as f32);
        }
        model.heads = parameters.heads.iter().map(FloatHead::from_integers).collect();
        model
    }

    pub fn rounded(&self, sigmas: Sigmas) -> Parameters {
        let round = |(slot, vector): (usize, &Vector)| {
            Path::best().enter(
                #[inline(always)]
                || rounded_vector(vector).map(|(vector, length)| (length, (slot as u32, vector))),
            )
        };
        let vectors: Vec<_> = self.vectors.par_iter().enumerate().filter_map(round).collect();
        let mut ranks: Vec<_> =
            vectors.iter().map(|&(length, (slot, _))| (-length, slot)).collect();
        let is_too_many = ranks.len() > MAX_VECTORS;
        let first_dropped = is_too_many.then(|| *ranks.select_nth_unstable(MAX_VECTORS).1);
        let kept = vectors.into_iter().filter(|&(length, (slot, _))| {
            first_dropped.is_none_or(|first_dropped| (-length, slot) < first_dropped)
        });
        Parameters {
            architecture: self.architecture,
            vectors: kept.map(|(_, vector)| vector).collect(),
            heads: self.heads.iter().map(FloatHead::rounded).collect(),
            sigmas,
        }
    }
}

/// With the square of its length, unless that is 0.
#[inline(always)]
fn rounded_vector(vector: &Vector) -> Option<([i8; WIDTH], i32)> {
    if vector.iter().fold(0, |bits, number| bits | number.to_bits()) == 0 {
        return None;
    }
    let rounded = vector.map(|number| (number * ACTIVATION_UNITS as f32).round() as i8);
    let length = rounded.iter().map(|&number| i32::from(number).pow(2)).sum();
    (length > 0).then_some((rounded, length))
}

#[inline(always)]
pub fn add<const N: usize>(sum: &mut [f32; N], vector: &[f32; N]) {
    for index in 0..N {
        sum[index] += vector[index];
    }
}

#[inline(always)]
pub fn add_scaled(sum: &mut [f32], scale: f32, vector: &[f32]) {
    for index in 0..sum.len() {
        sum[index] += scale * vector[index];
    }
}

#[inline(always)]
fn activate(architecture: Architecture, sum: &Vector) -> Half {
    let mut features = [0.0; HALF];
    for index in 0..HALF {
        let (first, second) = (sum[index], sum[index + HALF]);
        features[index] = match architecture {
            Architecture::Relu => limited(first, 0.0, f32::MAX),
            Architecture::Products => factor(first) * factor(second),
        };
    }
    features
}

/// The gradient by `sum`, given the `deltas` of its features.
#[inline(always)]
fn activation_gradient(architecture: Architecture, sum: &Vector, deltas: &Half) -> Vector {
    let within =
        |number: f32, limit: f32, slope| if number > 0.0 && number < limit { slope } else { 0.0 };
    let mut gradient = [0.0; WIDTH];
    for index in 0..HALF {
        let (first, second, delta) = (sum[index], sum[index + HALF], deltas[index]);
        (gradient[index], gradient[index + HALF]) = match architecture {
            Architecture::Relu => (within(first, f32::MAX, delta), 0.0),
            Architecture::Products => (
                within(first, FACTOR_LIMIT, delta * factor(second)),
                within(second, FACTOR_LIMIT, delta * factor(first)),
            ),
        };
    }
    gradient
}

#[inline(always)]
fn factor(number: f32) -> f32 {
    limited(number, 0.0, FACTOR_LIMIT)
}

/// Unlike `clamp`, this is two vector instructions.
#[inline(always)]
pub fn limited(number: f32, least: f32, most: f32) -> f32 {
    let number = if number < most { number } else { most };
    if number > least { number } else { least }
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
