//! How a generation is judged. All its members face the same games or the same samples, so that
//! luck cancels when they are compared; the next generation faces fresh ones, so none is learnt.

use std::collections::HashSet;

use plywood_arena::{Tally, play_pairs, random_opening};
use plywood_game::{Evaluator, Record, Stop, rng, substream};
use plywood_othello::Othello;
use plywood_othello_eval::{Features, Weights};
use plywood_search::{AlphaBeta, Limits};
use rand::Rng as _;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use crate::Dataset;

/// Random plies in an opening: enough for 67,000 distinct positions, too few to decide the game.
const OPENING_PLIES: usize = 8;

/// One opening in this many is held back from tuning.
const HELD_BACK: u64 = 4;

/// The samples that judge one generation.
const SAMPLES_PER_GENERATION: usize = 20_000;

/// A mean margin of this many discs adds as much to a fitness as winning every game does. A margin
/// says more about a game than its winner alone, so it takes fewer games to tell two players apart.
const DISCS_PER_WIN: f64 = 64.0;

/// The two sets of openings, which have no position in common, even turned or reflected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Openings {
    Tuning,
    Unseen,
}

impl Openings {
    /// Distinct random openings of this set.
    pub(crate) fn draw(self, count: usize, seed: u64) -> Vec<Record<Othello>> {
        let mut drawn = HashSet::new();
        let is_fresh = |opening: &Record<Othello>| {
            let key = opening.state().canonical().key();
            key.is_multiple_of(HELD_BACK) == (self == Self::Unseen) && drawn.insert(key)
        };
        let random = |index| random_opening(&Othello, OPENING_PLIES, substream(seed, index));
        (0..).map(random).filter(is_fresh).take(count).collect()
    }
}

/// Plays each opening with both colours, both sides searching to `depth`, unless it is stopped.
pub(super) fn duel<E: Evaluator<Othello> + Clone>(
    first: &Features,
    second: &E,
    openings: &[Record<Othello>],
    depth: u32,
    seed: u64,
    stop: &Stop,
) -> Option<Tally> {
    let limits = Limits::depth(depth);
    let first = || AlphaBeta::new(first.clone(), limits);
    let second = || AlphaBeta::new(second.clone(), limits);
    play_pairs(openings, seed, stop, first, second)
}

/// Each member's results in `pairs` pairs of games, against rivals drawn by turns from the
/// population and from the hall of fame.
pub(super) fn by_games(
    population: &[Weights],
    hall_of_fame: &[Weights],
    pairs: usize,
    depth: u32,
    seed: u64,
    stop: &Stop,
) -> Option<Vec<f64>> {
    let rng = &mut rng(seed);
    let openings = Openings::Tuning.draw(pairs, rng.random());
    let rival = |pair: usize| {
        let famous = hall_of_fame.choose(rng).filter(|_| pair.is_multiple_of(2));
        Features::new(famous.or(population.choose(rng)).expect("a population is not empty"))
    };
    let rivals: Vec<_> = (0..pairs).map(rival).collect();
    let judge = |weights: &Weights| {
        let member = Features::new(weights);
        let mut tally = Tally::default();
        for (rival, opening) in rivals.iter().zip(openings.chunks(1)) {
            tally = tally + duel(&member, rival, opening, depth, seed, stop)?;
        }
        Some(tally.score() + tally.mean_margin() / DISCS_PER_WIN)
    };
    population.par_iter().map(judge).collect()
}

/// Each member's mean absolute error on some of the samples, negated so that more is better.
pub(super) fn by_samples(
    population: &[Weights],
    samples: &Dataset,
    seed: u64,
    stop: &Stop,
) -> Option<Vec<f64>> {
    let drawn = samples.examples.choose_multiple(&mut rng(seed), SAMPLES_PER_GENERATION);
    let drawn: Vec<_> =
        drawn.map(|one| (one.board.empties(), Features::counts(one.board), one.margin)).collect();
    let judge = |weights: &Weights| {
        let member = Features::new(weights);
        let errors = drawn.iter().map(|(empties, counts, margin)| {
            (member.discs(*empties, counts) - f64::from(*margin)).abs()
        });
        (!stop.is_requested()).then(|| -errors.sum::<f64>() / drawn.len().max(1) as f64)
    };
    population.par_iter().map(judge).collect()
}

/// What to multiply `weights` by, so that they predict the margins of `samples` best.
pub(super) fn best_factor(weights: &Weights, samples: &Dataset) -> Option<f64> {
    let features = Features::new(weights);
    let stride = samples.positions().div_ceil(SAMPLES_PER_GENERATION);
    let (mut products, mut squares) = (0.0, 0.0);
    for one in samples.examples.iter().step_by(stride) {
        let value = features.discs(one.board.empties(), &Features::counts(one.board));
        products += value * f64::from(one.margin);
        squares += value * value;
    }
    (products > 0.0).then(|| products / squares)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_unseen_opening_is_ever_tuned_on() {
        let boards = |set: Openings, count| -> HashSet<_> {
            set.draw(count, 1).iter().map(|opening| opening.state().canonical()).collect()
        };
        let most = crate::tune::MAX_PAIRS;
        let (tuning, unseen) = (boards(Openings::Tuning, most), boards(Openings::Unseen, most));
        assert_eq!((tuning.len(), unseen.len()), (most, most));
        assert!(tuning.is_disjoint(&unseen));
    }
}
