//! Tuning by the genetic optimiser.
//!
//! Each member of a generation plays against the mean of them all, an opponent that improves as
//! they do. The mean is also the result: a few games cannot tell the best member from a lucky one.

use plywood_game::Rng;
use plywood_search::genetic::{Breeding, Evolution, Species};
use rand::Rng as _;

use super::optimiser::{Duel, Optimiser};
use super::parameter::{Parameter, settled, starts};

/// A mutation moves each value by up to this many times its `c_end`, which is about as far as the
/// two sides of an SPSA duel are apart.
const MUTATION_REACH: f64 = 2.0;

pub(super) struct Genetic<'a> {
    species: Values<'a>,
    evolution: Evolution<Vec<f64>>,
}

struct Values<'a>(&'a [Parameter]);

impl<'a> Genetic<'a> {
    pub(super) fn new(parameters: &'a [Parameter], population: usize, seed: u64) -> Self {
        let species = Values(parameters);
        let breeding = Breeding { population, ..Breeding::default() };
        let evolution = Evolution::descended_from(starts(parameters), &species, breeding, seed);
        Self { species, evolution }
    }
}

impl Optimiser for Genetic<'_> {
    fn duels(&self) -> Vec<Duel> {
        let Values(parameters) = self.species;
        let mean = settled(parameters, &self.values());
        let members = self.evolution.population().iter();
        members.map(|member| [settled(parameters, member), mean.clone()]).collect()
    }

    fn learn(&mut self, net_wins: &[i64]) {
        let fitness: Vec<_> = net_wins.iter().map(|&lead| lead as f64).collect();
        self.evolution.advance(&self.species, &fitness);
    }

    fn values(&self) -> Vec<f64> {
        let population = self.evolution.population();
        let mean = |index: usize| {
            population.iter().map(|member| member[index]).sum::<f64>() / population.len() as f64
        };
        (0..self.species.0.len()).map(mean).collect()
    }
}

impl Species for Values<'_> {
    type Genome = Vec<f64>;

    fn random(&self, rng: &mut Rng) -> Vec<f64> {
        self.0.iter().map(|parameter| rng.random_range(parameter.min..=parameter.max)).collect()
    }

    fn cross(&self, mother: &Vec<f64>, father: &Vec<f64>, rng: &mut Rng) -> Vec<f64> {
        mother
            .iter()
            .zip(father)
            .map(|(hers, his)| hers + rng.random::<f64>() * (his - hers))
            .collect()
    }

    fn mutate(&self, values: &mut Vec<f64>, rng: &mut Rng) {
        for (value, parameter) in values.iter_mut().zip(self.0).filter(|(_, it)| !it.is_frozen()) {
            let change = parameter.c_end * rng.random_range(-MUTATION_REACH..=MUTATION_REACH);
            *value = parameter.bound(*value + change);
        }
    }
}
