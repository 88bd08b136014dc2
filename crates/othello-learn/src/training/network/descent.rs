//! One step of gradient descent, spread over threads with no effect on its result.
//!
//! Each head takes the batch's samples of its own phase, and moves by Adam. Then each shape moves
//! the vectors that those samples picked, by plain SGD. No two tasks write the same weight.

use bytemuck::{Pod, Zeroable};
use plywood_game::Rng;
use plywood_machine::{HugeBuffer, Path, prefetch};
use plywood_othello::{Board, with_kernel};
use plywood_othello_eval::network::WIDTH;
use plywood_othello_eval::network::head::{HEADS, phase};
use plywood_othello_eval::network::inputs::{
    self, Family, INPUTS, REGION_OF_INPUT, REGIONS, SLOTS,
};
use plywood_othello_eval::shapes::Configurations;
use rand::Rng as _;
use rayon::prelude::*;

use super::model::{FloatHead, Model, VECTOR_LIMIT, Vector, WEIGHT_LIMIT, add, loss_gradient};
use crate::samples::Sample;
use crate::training::Packed;

/// Small enough that the vectors are still in the cache when they are moved.
pub const BATCH: usize = 256;

/// How many samples ahead of their turn the vectors of one shape are fetched.
const PREFETCH_DISTANCE: usize = 4;

/// The highest learning rates, as held-out error chose them.
const VECTOR_RATE: f32 = 0.07;
const HEAD_RATE: f32 = 0.002;
/// How strongly a vector is drawn towards 0 each time that it is picked.
const VECTOR_DECAY: f32 = 0.002;
/// A vector that more than this share of the samples pick moves more slowly for each of them.
const COMMON_SHARE: f32 = 0.0002;
/// The common vectors start at random within this, which tells the numbers of a vector apart. The
/// rare ones start at 0, so that one that is never seen says nothing.
const INITIAL_LIMIT: f32 = 0.05;

/// Adam's running means of a head's gradient, and of its square.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Moments {
    mean: FloatHead,
    mean_square: FloatHead,
}

/// A sample on its way through a step.
#[derive(Clone)]
struct Trace {
    sample: Packed,
    picks: [Pick; INPUTS],
    region_deltas: [Vector; REGIONS],
}

/// The vector that a slot stands for. The two fields are read together, to miss the cache once.
#[derive(Clone, Copy, Zeroable)]
struct Pick {
    /// The lesser of the slot and its mirror image.
    slot: u32,
    /// What the learning rate is multiplied by.
    pace: f32,
}

pub struct Descent {
    picks: HugeBuffer<Pick>,
    /// For each slot, the share of the samples that pick it.
    shares: Vec<f32>,
    families: Vec<Family>,
    traces: [Vec<Trace>; HEADS],
}

impl Descent {
    /// `typical` samples show how common each configuration is.
    pub fn new(typical: &[Sample]) -> Self {
        let lesser_slots: Vec<_> =
            (0..).zip(inputs::mirror_images()).map(|(slot, image)| image.min(slot)).collect();
        let mut counts = vec![0_u32; SLOTS];
        for sample in typical {
            for slot in slots(sample.board) {
                counts[lesser_slots[slot as usize] as usize] += 1;
            }
        }
        let shares: Vec<_> =
            counts.iter().map(|&count| count as f32 / typical.len() as f32).collect();
        let pick = |slot: u32| Pick {
            slot,
            pace: (1.0 + shares[slot as usize] / COMMON_SHARE).sqrt().recip(),
        };
        let picks: Vec<_> = lesser_slots.into_iter().map(pick).collect();
        Self {
            picks: picks[..].into(),
            shares,
            families: inputs::families(),
            traces: Default::default(),
        }
    }

    pub fn random_model(&self, rng: &mut Rng) -> Model {
        let mut model = Model::zeros();
        model.heads = [FloatHead::random(rng); HEADS];
        for (vector, &share) in
            model.vectors.iter_mut().zip(&self.shares).filter(|(_, share)| **share > 0.0)
        {
            let limit = INITIAL_LIMIT * share / (share + COMMON_SHARE);
            vector.fill_with(|| rng.random_range(-limit..limit));
        }
        model
    }

    /// Moves `model` against the gradient of `batch`, by `rate` times the highest learning rates.
    pub fn step(
        &mut self,
        model: &mut Model,
        moments: &mut [Moments; HEADS],
        batch: &[Packed],
        rate: f32,
    ) {
        self.traces.iter_mut().for_each(Vec::clear);
        for &sample in batch {
            let trace = Trace {
                sample,
                picks: [Pick::zeroed(); INPUTS],
                region_deltas: Zeroable::zeroed(),
            };
            self.traces[phase({ sample.board }.empties())].push(trace);
        }
        let Model { vectors, heads } = model;
        let picks = &self.picks;
        let phases = heads.par_iter_mut().zip(moments).zip(&mut self.traces);
        phases.filter(|(_, traces)| !traces.is_empty()).for_each(|((head, moments), traces)| {
            for trace in traces.iter_mut() {
                for (pick, slot) in trace.picks.iter_mut().zip(slots(trace.sample.board)) {
                    *pick = picks[slot as usize];
                }
            }
            Path::best().enter(
                #[inline(always)]
                || {
                    let gradient = backpropagate(head, vectors, traces);
                    moments.step(head, gradient, rate * HEAD_RATE);
                },
            );
        });

        let mut rest = &mut vectors[..];
        let own_vectors = |family: &Family| {
            rest.split_off_mut(..family.slots.len()).expect("the families share out the slots")
        };
        let tables: Vec<_> = self.families.iter().map(own_vectors).collect();
        tables.into_par_iter().zip(&self.families).for_each(|(vectors, family)| {
            Path::best().enter(
                #[inline(always)]
                || self.move_vectors(vectors, family, rate * VECTOR_RATE),
            );
        });
    }

    #[inline(always)]
    fn move_vectors(&self, vectors: &mut [Vector], family: &Family, rate: f32) {
        for traces in &self.traces {
            for (index, trace) in traces.iter().enumerate() {
                if let Some(later) = traces.get(index + PREFETCH_DISTANCE) {
                    for pick in &later.picks[family.inputs.clone()] {
                        prefetch_vector(&vectors[pick.slot as usize - family.slots.start]);
                    }
                }
                for input in family.inputs.clone() {
                    let Pick { slot, pace } = trace.picks[input];
                    let stride = rate * pace;
                    let kept = 1.0 - stride * VECTOR_DECAY;
                    let delta = trace.region_deltas[REGION_OF_INPUT[input]];
                    let vector = &mut vectors[slot as usize - family.slots.start];
                    for index in 0..WIDTH {
                        vector[index] =
                            limited(kept * vector[index] - stride * delta[index], VECTOR_LIMIT);
                    }
                }
            }
        }
    }
}

fn slots(board: Board) -> [u32; INPUTS] {
    with_kernel!(Path::best(), |kernel| inputs::slots(kernel, &Configurations::of(board), board))
}

/// A vector takes two cache lines.
#[inline(always)]
fn prefetch_vector(vector: &Vector) {
    prefetch(&vector[0]);
    prefetch(&vector[WIDTH / 2]);
}

/// Fills in the deltas of `traces`, and returns the gradient of `head`.
#[inline(always)]
fn backpropagate(head: &FloatHead, vectors: &[Vector], traces: &mut [Trace]) -> FloatHead {
    let mut gradient = FloatHead::zeroed();
    for index in 0..traces.len() {
        let mut regions = [[0.0; WIDTH]; REGIONS];
        let next = traces.get(index + 1).unwrap_or(&traces[index]);
        for (input, pick) in traces[index].picks.iter().enumerate() {
            prefetch_vector(&vectors[next.picks[input].slot as usize]);
            add(&mut regions[REGION_OF_INPUT[input]], &vectors[pick.slot as usize]);
        }
        let trace = &mut traces[index];
        let activations = head.forward(&regions);
        let delta = loss_gradient(activations.discs - trace.sample.score);
        trace.region_deltas = head.backward(&activations, delta, &mut gradient);
    }
    gradient
}

impl Moments {
    /// How much of each running mean is kept at a step.
    const MEAN_MEMORY: f32 = 0.9;
    const SQUARE_MEMORY: f32 = 0.99;
    /// Keeps a weight with no gradient from dividing by 0, and its means from becoming denormal.
    const TINY: f32 = 1e-10;
    const WEIGHT_DECAY: f32 = 0.01;

    /// With these memories, the biases of the two young means nearly cancel out.
    #[inline(always)]
    fn step(&mut self, head: &mut FloatHead, mut gradient: FloatHead, rate: f32) {
        let means = self.mean.numbers().iter_mut().zip(self.mean_square.numbers());
        for ((weight, &mut gradient), (mean, square)) in
            head.numbers().iter_mut().zip(gradient.numbers()).zip(means)
        {
            *mean += (1.0 - Self::MEAN_MEMORY) * (gradient - *mean) + Self::TINY;
            *square += (1.0 - Self::SQUARE_MEMORY) * (gradient * gradient - *square) + Self::TINY;
            let direction = *mean / square.sqrt() + Self::WEIGHT_DECAY * *weight;
            *weight = limited(*weight - rate * direction, WEIGHT_LIMIT);
        }
    }
}

/// Unlike `clamp`, this is two vector instructions.
#[inline(always)]
fn limited(number: f32, limit: f32) -> f32 {
    let number = if number < limit { number } else { limit };
    if number > -limit { number } else { -limit }
}
