//! How weights are drawn, crossed and mutated.

use plywood_game::{Rng, Score};
use plywood_othello_eval::Weights;
use plywood_othello_eval::features::terms::{TERM_COUNT, TERMS};
use plywood_search::genetic::Species;
use rand::Rng as _;

/// How far a random weight sways the evaluation, in discs.
const FIRST_REACH: f64 = 3.0;

/// How far an early mutation does, for weights on the scale of the built-in ones.
const MUTATION_REACH: f64 = 1.5;

/// Mutations halve in size by this generation, and shrink ever more slowly after it: large steps
/// find the region, and small ones settle in it.
const SETTLING: f64 = 60.0;

/// The share of a child's terms that mutate.
const MUTATION_RATE: f64 = 0.3;

/// How far beyond either parent a child's weight may lie, as a share of the gap between them.
/// Without it, crossing would shrink the population to a point.
const OVERSHOOT: f64 = 0.3;

/// The breeding of weights in one generation.
pub(super) struct WeightSpecies {
    mutation_reach: f64,
    /// Crossing cannot move a weight that all members share, so only the rest must heed this.
    is_frozen: [bool; TERM_COUNT],
}

impl WeightSpecies {
    /// For weights of this [`scale`].
    pub(super) fn after(generations: u64, scale: f64, frozen: &[String]) -> Self {
        let settling = (1.0 + 3.0 * generations as f64 / SETTLING).sqrt();
        Self {
            mutation_reach: scale * MUTATION_REACH / settling,
            is_frozen: TERMS.each_ref().map(|term| frozen.iter().any(|name| name == term.name)),
        }
    }

    /// Whether multiplying `weights` would change one that is frozen.
    pub(super) fn fixes_scale_of(&self, weights: &Weights) -> bool {
        weights.0.iter().zip(self.is_frozen).any(|(term, is_frozen)| is_frozen && *term != [0; 3])
    }

    /// The weights of each term that may change, and the term's sigma.
    fn free<'a>(
        &self,
        weights: &'a mut Weights,
    ) -> impl Iterator<Item = (&'a mut [Score; 3], f64)> {
        let terms = weights.0.iter_mut().zip(TERMS.map(|term| term.sigma));
        terms.zip(self.is_frozen).filter_map(|(term, is_frozen)| (!is_frozen).then_some(term))
    }
}

impl Species for WeightSpecies {
    type Genome = Weights;

    fn random(&self, rng: &mut Rng) -> Weights {
        let mut weights = Weights::default();
        for (phases, sigma) in self.free(&mut weights) {
            disturb(phases, FIRST_REACH / sigma, rng);
        }
        weights
    }

    /// Each term lies somewhere on the line through its parents'.
    fn cross(&self, mother: &Weights, father: &Weights, rng: &mut Rng) -> Weights {
        let mut child = mother.clone();
        for (phases, fathers) in child.0.iter_mut().zip(father.0) {
            let share = rng.random_range(-OVERSHOOT..1.0 + OVERSHOOT);
            for (weight, fathers) in phases.iter_mut().zip(fathers) {
                shift(weight, share * (f64::from(fathers) - f64::from(*weight)));
            }
        }
        child
    }

    fn mutate(&self, weights: &mut Weights, rng: &mut Rng) {
        for (phases, sigma) in self.free(weights) {
            if rng.random_bool(MUTATION_RATE) {
                disturb(phases, self.mutation_reach / sigma, rng);
            }
        }
    }
}

/// Moves a term's weights partly together, since what is good in one phase tends to be in the next.
fn disturb(phases: &mut [Score], discs: f64, rng: &mut Rng) {
    let mut draw = || rng.random_range(-1.0..1.0) * discs * f64::from(Weights::UNITS_PER_DISC);
    let together = draw();
    phases.iter_mut().for_each(|weight| shift(weight, together + draw()));
}

fn shift(weight: &mut Score, units: f64) {
    *weight = weight.saturating_add(units.round() as Score).clamp(-Weights::LIMIT, Weights::LIMIT);
}

/// How many times as far as the built-in weights these sway an evaluation. Games depend only on
/// the ratios of weights, so people write them on any scale.
pub(super) fn scale(weights: &Weights) -> f64 {
    let sway = |weights: &Weights| {
        let terms = weights.0.iter().zip(&TERMS);
        let sways = terms.flat_map(|(phases, term)| phases.map(|it| f64::from(it) * term.sigma));
        sways.map(|sway| sway * sway).sum::<f64>().sqrt()
    };
    if *weights == Weights::default() { 1.0 } else { sway(weights) / sway(&Weights::builtin()) }
}

pub(super) fn multiplied(weights: &Weights, factor: f64) -> Weights {
    let mut product = Weights::default();
    for (product, &weight) in product.0.as_flattened_mut().iter_mut().zip(weights.0.as_flattened())
    {
        shift(product, factor * f64::from(weight));
    }
    product
}

/// The mean of some weights, of which there must be one.
pub(super) fn mean(all: &[Weights]) -> Weights {
    let mut mean = Weights::default();
    for (index, weight) in mean.0.as_flattened_mut().iter_mut().enumerate() {
        let sum: f64 = all.iter().map(|weights| f64::from(weights.0.as_flattened()[index])).sum();
        shift(weight, sum / all.len() as f64);
    }
    mean
}
