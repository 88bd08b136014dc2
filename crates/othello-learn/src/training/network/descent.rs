//! One step of gradient descent, spread over threads with no effect on its result.
//!
//! Each head takes the batch's samples of its own phase. Then the heads move by [`adam`], and each
//! shape moves the vectors that were picked, by plain SGD. No two tasks write the same weight.

use bytemuck::Zeroable;
use plywood_game::Rng;
use plywood_machine::{HugeBuffer, Path, prefetch};
use plywood_othello::{Board, with_kernel};
use plywood_othello_eval::network::inputs::{
    self, COUNT_VALUES, FIRST_COUNT_SLOT, Family, INPUTS, REGION_OF_INPUT, REGIONS, SLOTS,
};
use plywood_othello_eval::network::{Architecture, WIDTH};
use plywood_othello_eval::shapes::Configurations;
use rand::Rng as _;
use rayon::prelude::*;

use super::adam::{self, Moments};
use super::model::{
    FloatHead, Model, VECTOR_LIMIT, Vector, add, add_scaled, limited, loss_gradient,
};
use crate::samples::Sample;
use crate::training::Packed;

/// Small enough that the vectors are still in the cache when they are moved.
pub const BATCH: usize = 256;

/// How many samples ahead of their turn the vectors of one shape are fetched.
const PREFETCH_DISTANCE: usize = 4;

/// The highest learning rate, as held-out error chose it.
const VECTOR_RATE: f32 = 0.07;
/// How strongly a vector is drawn towards 0 each time that it is picked.
const VECTOR_DECAY: f32 = 0.002;
/// A vector that more than this share of the samples pick moves more slowly for each of them.
const COMMON_SHARE: f32 = 0.0002;
/// The common vectors start at random within this, which tells the numbers of a vector apart. The
/// rare ones start at 0, so that one that is never seen says nothing.
const INITIAL_LIMIT: f32 = 0.05;
/// The first value of each number in the vectors of the empties. A product has no gradient unless
/// both its factors are above 0.
const INITIAL_BIAS: f32 = 0.3;

/// The samples of a batch that one head reads, and its gradient on them.
#[derive(Clone)]
struct Phase {
    traces: Vec<Trace>,
    gradient: FloatHead,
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
    phases: Vec<Phase>,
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
        Self { picks: picks[..].into(), shares, families: inputs::families(), phases: Vec::new() }
    }

    pub fn random_model(&self, rng: &mut Rng) -> Model {
        let mut model = Model::zeros(Architecture::Products);
        model.heads.fill(FloatHead::random(rng));
        for (vector, &share) in
            model.vectors.iter_mut().zip(&self.shares).filter(|(_, share)| **share > 0.0)
        {
            let limit = INITIAL_LIMIT * share / (share + COMMON_SHARE);
            vector.fill_with(|| rng.random_range(-limit..limit));
        }
        for vector in &mut model.vectors[FIRST_COUNT_SLOT..][..COUNT_VALUES] {
            add(vector, &[INITIAL_BIAS; WIDTH]);
        }
        model
    }

    /// Moves `model` against the gradient of `batch`, by `rate` times the highest learning rates.
    /// There are `moments` for each head, and last for all of them together.
    pub fn step(
        &mut self,
        model: &mut Model,
        moments: &mut [Moments],
        batch: &[Packed],
        rate: f32,
    ) {
        self.find_gradients(model, batch);
        Path::best().enter(
            #[inline(always)]
            || self.move_heads(&mut model.heads, moments, rate),
        );
        let mut rest = &mut model.vectors[..];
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

    fn find_gradients(&mut self, model: &Model, batch: &[Packed]) {
        let empty = Phase { traces: Vec::new(), gradient: FloatHead::zeroed() };
        self.phases.resize(model.heads.len(), empty);
        self.phases.iter_mut().for_each(|phase| phase.traces.clear());
        for &sample in batch {
            let trace = Trace {
                sample,
                picks: [Pick::zeroed(); INPUTS],
                region_deltas: Zeroable::zeroed(),
            };
            self.phases[model.architecture.head({ sample.board }.empties())].traces.push(trace);
        }
        let picks = &self.picks;
        self.phases.par_iter_mut().zip(&model.heads).for_each(|(phase, head)| {
            for trace in &mut phase.traces {
                for (pick, slot) in trace.picks.iter_mut().zip(slots(trace.sample.board)) {
                    *pick = picks[slot as usize];
                }
            }
            Path::best().enter(
                #[inline(always)]
                || phase.gradient = backpropagate(model, head, &mut phase.traces),
            );
        });
    }

    #[inline(always)]
    fn move_heads(&mut self, heads: &mut [FloatHead], moments: &mut [Moments], rate: f32) {
        let mut shared = FloatHead::zeroed();
        for phase in &mut self.phases {
            add_scaled(shared.numbers(), 1.0, phase.gradient.numbers());
        }
        moments[heads.len()].scale(&mut shared);
        for ((head, moments), phase) in heads.iter_mut().zip(moments).zip(&mut self.phases) {
            if !phase.traces.is_empty() {
                moments.scale(&mut phase.gradient);
            }
            adam::descend(head, &mut phase.gradient, shared, rate);
        }
    }

    #[inline(always)]
    fn move_vectors(&self, vectors: &mut [Vector], family: &Family, rate: f32) {
        for Phase { traces, .. } in &self.phases {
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
                        let moved = kept * vector[index] - stride * delta[index];
                        vector[index] = limited(moved, -VECTOR_LIMIT, VECTOR_LIMIT);
                    }
                }
            }
        }
    }
}

fn slots(board: Board) -> [u32; INPUTS] {
    with_kernel!(Path::best(), |kernel| inputs::slots(kernel, &Configurations::of(board), board))
}

#[inline(always)]
fn prefetch_vector(vector: &Vector) {
    for cache_line in vector.as_chunks::<16>().0 {
        prefetch(cache_line);
    }
}

/// Fills in the deltas of `traces`, and returns the gradient of `head`.
#[inline(always)]
fn backpropagate(model: &Model, head: &FloatHead, traces: &mut [Trace]) -> FloatHead {
    let vectors = &model.vectors[..];
    let mut gradient = FloatHead::zeroed();
    for index in 0..traces.len() {
        let mut regions = [[0.0; WIDTH]; REGIONS];
        let next = traces.get(index + 1).unwrap_or(&traces[index]);
        for (input, pick) in traces[index].picks.iter().enumerate() {
            prefetch_vector(&vectors[next.picks[input].slot as usize]);
            add(&mut regions[REGION_OF_INPUT[input]], &vectors[pick.slot as usize]);
        }
        let trace = &mut traces[index];
        let activations = head.forward(model.architecture, &regions);
        let delta = loss_gradient(activations.discs - trace.sample.score);
        trace.region_deltas = head.backward(&activations, delta, &mut gradient);
    }
    gradient
}
