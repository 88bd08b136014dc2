//! Simultaneous perturbation stochastic approximation, with the schedule of OpenBench.
//!
//! Each iteration nudges every parameter up or down at random, and plays those values against the
//! opposite nudge. All the parameters then move towards the winner, in proportion to its lead. The
//! nudges and the steps shrink as the run goes on, down to each parameter's `c_end` and `r_end`.

use plywood_game::{rng, substream};
use rand::Rng as _;

use super::optimiser::{Duel, Optimiser};
use super::parameter::{Parameter, starts};

/// Spall's exponents for the decay of the steps and of the nudges.
const ALPHA: f64 = 0.602;
const GAMMA: f64 = 0.101;

/// The steps decay as if this share of the run had come before it, which tames the first.
const STABILITY: f64 = 0.1;

/// This many iterations begin from the same values, as with that many machines on OpenBench. It
/// lets threads work on different iterations, and is fixed so that the result does not depend on them.
const ITERATIONS_PER_ROUND: u64 = 4;

pub(super) struct Spsa<'a> {
    parameters: &'a [Parameter],
    values: Vec<f64>,
    iterations: u64,
    done: u64,
    seed: u64,
}

/// What one iteration does with one parameter.
struct Probe {
    /// What the first side has added to its value, and the second taken from it.
    nudge: f64,
    /// From 0 to 1. Added before rounding down, it lets a whole number have a fraction on average.
    dither: f64,
}

impl<'a> Spsa<'a> {
    pub(super) fn new(parameters: &'a [Parameter], iterations: u64, seed: u64) -> Self {
        Self { parameters, values: starts(parameters), iterations, done: 0, seed }
    }

    /// Iterations count from 1.
    fn probes(&self, iteration: u64) -> Vec<Probe> {
        let rng = &mut rng(substream(self.seed, iteration));
        let widening = (self.iterations as f64 / iteration as f64).powf(GAMMA);
        let probe = |parameter: &Parameter| {
            // With less, both sides would often have the same whole number.
            let least = if parameter.is_integer { 0.5 } else { 0.0 };
            let size = (parameter.c_end * widening).max(least);
            let size = if parameter.is_frozen() { 0.0 } else { size };
            Probe { nudge: if rng.random() { size } else { -size }, dither: rng.random() }
        };
        self.parameters.iter().map(probe).collect()
    }

    /// Spall's a(k): a game's step is this over the nudge.
    fn gain(&self, parameter: &Parameter, iteration: u64) -> f64 {
        let head_start = STABILITY * self.iterations as f64;
        let decay_to_come = (head_start + self.iterations as f64) / (head_start + iteration as f64);
        parameter.r_end * parameter.c_end.powi(2) * decay_to_come.powf(ALPHA)
    }

    fn duel(&self, iteration: u64) -> Duel {
        let probes = self.probes(iteration);
        [1.0, -1.0].map(|sign| {
            let nudged = |((parameter, value), probe): ((&Parameter, &f64), &Probe)| {
                let value = value + sign * probe.nudge;
                let dithered = (value + probe.dither).floor();
                parameter.settle(if parameter.is_integer { dithered } else { value })
            };
            self.parameters.iter().zip(&self.values).zip(&probes).map(nudged).collect()
        })
    }
}

impl Optimiser for Spsa<'_> {
    fn duels(&self) -> Vec<Duel> {
        (1..=ITERATIONS_PER_ROUND).map(|offset| self.duel(self.done + offset)).collect()
    }

    fn learn(&mut self, net_wins: &[i64]) {
        for &lead in net_wins {
            self.done += 1;
            for (index, probe) in self.probes(self.done).into_iter().enumerate() {
                let parameter = &self.parameters[index];
                if parameter.is_frozen() {
                    continue;
                }
                let step = self.gain(parameter, self.done) / probe.nudge * lead as f64;
                self.values[index] = parameter.bound(self.values[index] + step);
            }
        }
    }

    fn values(&self) -> Vec<f64> {
        self.values.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nudge_and_the_step_shrink_to_those_of_the_file() {
        let parameters = [Parameter::of("a, float, 0, -100, 100, 2, 0.01")];
        let nudge_and_step = |done| {
            let mut spsa = Spsa { done, ..Spsa::new(&parameters, 1000, 1) };
            let [first, second] = spsa.duels().remove(0);
            spsa.learn(&[1]);
            assert!(first[0] == -second[0] && first[0] * spsa.values[0] > 0.0);
            (first[0].abs(), spsa.values[0].abs())
        };
        // 2 × 1000^0.101, and 0.04 × (1100 / 101)^0.602 over that.
        for (done, expected) in [(0, (4.01819, 0.041914)), (999, (2.0, 0.02))] {
            let (nudge, step) = nudge_and_step(done);
            assert!(
                (nudge - expected.0).abs() < 1e-4 && (step - expected.1).abs() < 1e-5,
                "{nudge} {step}"
            );
        }
    }
}
