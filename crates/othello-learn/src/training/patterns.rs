//! Fitting the weights to samples.

use std::sync::Arc;

use plywood_game::Stop;
use plywood_learn::sparse::{self, Example};
use plywood_machine::Path;
use plywood_othello::with_kernel;
use plywood_othello_engine::{Reach, measure_sigmas};
use plywood_othello_eval::patterns::phase::{self, CURVES, PHASES};
use plywood_othello_eval::patterns::{COEFFICIENT_UNITS, MAX_GAIN, Patterns};
use plywood_othello_eval::shapes::{FOLDING, PLACEMENTS};
use plywood_othello_eval::{Sigmas, shapes::Configurations};

use super::errors::{PhaseError, Probes};
use super::{Packed, holding_stride};
use crate::TooFewGames;
use crate::samples::{Sample, SampleGame};

/// How to fit pattern weights.
#[derive(Clone, Copy, Debug)]
pub struct FitOptions<'a> {
    /// A few well-labelled games to scale each phase by. Quick games make less of an advantage than
    /// perfect play does, so the weights that they teach are too timid.
    pub calibration: &'a [SampleGame],
    /// How many times each sample is visited.
    pub epochs: u32,
    /// Where the order of the visits comes from.
    pub seed: u64,
    /// Ends the fit at once, with the weights that it has and a guess at their sigmas.
    pub stop: Option<&'a Stop>,
}

impl Default for FitOptions<'_> {
    fn default() -> Self {
        Self { calibration: &[], epochs: 6, seed: 1, stop: None }
    }
}

/// Fitted weights, and their mean absolute errors in discs.
#[derive(Debug)]
pub struct Fit {
    /// The weights, with the ProbCut sigmas that were measured for them.
    pub patterns: Patterns,
    /// The errors in each phase that has samples, from the opening on.
    pub phases: Vec<PhaseError>,
    /// The errors over the whole game.
    pub overall: PhaseError,
}

/// Fitting takes seconds, so measuring the sigmas should too.
const REACH: Reach = Reach { depth: 8, is_selective: false, solved: 19, positions: 120 };
/// The ratio of a label's noise to a weight's variance, as held-out error chose it.
const RIDGE: f32 = 30.0;
/// A gain starts at 1, as if this many squared discs of values had shown it to be right.
const GAIN_PRIOR: f64 = 20_000.0;

/// Fits weights to `games`, some of which it holds out to measure the error and the sigmas.
/// `progress` hears the steps done and the steps in all.
pub fn fit(
    games: &[SampleGame],
    options: FitOptions,
    mut progress: impl FnMut(u64, u64),
) -> Result<Fit, TooFewGames> {
    let games: Vec<_> = games.iter().filter(|game| !game.is_empty()).collect();
    if games.len() < 2 {
        return Err(TooFewGames { needed: 2, found: games.len() });
    }
    let stride = holding_stride(games.len());
    let every = |first| games.iter().skip(first).step_by(stride).flat_map(|game| game.samples());
    let probes = Probes { test: every(0).collect(), seen: every(1).collect(), games: None };
    let training = games.chunks(stride).flat_map(|chunk| &chunk[1..]);
    let mut packed = Vec::with_capacity(training.clone().map(|game| game.len()).sum());
    packed.extend(training.flat_map(|game| game.samples()).map(Packed::from));

    let steps = packed.len() as u64 * u64::from(options.epochs);
    let mut done = 0;
    let stop = &options.stop.cloned().unwrap_or_default();
    let coefficients = regress(packed, options, stop, |visited| {
        done += visited as u64;
        progress(done, steps);
    });
    let unscaled = Patterns::new(coefficients.clone(), [1.0; PHASES], Sigmas::guess());
    let gains = gains(&unscaled, options.calibration);
    let scaled = Arc::new(Patterns::new(coefficients.clone(), gains, Sigmas::guess()));
    let sigmas = measure_sigmas(&scaled.into(), probes.scored(), REACH, stop);
    let patterns = Patterns::new(coefficients, gains, sigmas.unwrap_or_else(Sigmas::guess));
    let discs = |board| patterns.discs(board);
    Ok(Fit { phases: probes.by_phase(&discs), overall: probes.overall(&discs), patterns })
}

fn regress(
    mut samples: Vec<Packed>,
    options: FitOptions,
    stop: &Stop,
    progress: impl FnMut(usize),
) -> Vec<i16> {
    let curves: [_; PHASES] = std::array::from_fn(phase::curves);
    let folding = &*FOLDING;
    let expand = |&Packed { board, score }: &Packed| {
        let configurations = with_kernel!(Path::best(), |_kernel| Configurations::of(board));
        let mut weights = [folding.weights as u32; PLACEMENTS + 1];
        for (lane, weight) in weights[..PLACEMENTS].iter_mut().enumerate() {
            *weight = folding.weight_of_slot[configurations.slot(lane)];
        }
        Example { features: weights, basis: curves[phase::of(board.empties())], target: score }
    };
    let descent = sparse::Options { epochs: options.epochs, seed: options.seed, ridge: RIDGE };
    let rows = sparse::fit(&mut samples, Patterns::weight_count(), expand, descent, stop, progress);
    let plane = |curve| rows.iter().map(move |row: &[f32; CURVES]| row[curve]);
    (0..CURVES).flat_map(plane).map(|weight| (weight * COEFFICIENT_UNITS).round() as i16).collect()
}

/// For each phase, the factor that brings the values of `patterns` closest to the labels.
fn gains(patterns: &Patterns, games: &[SampleGame]) -> [f32; PHASES] {
    let mut sums = [(GAIN_PRIOR, GAIN_PRIOR); PHASES];
    for Sample { board, score, .. } in games.iter().flat_map(SampleGame::samples) {
        let value = patterns.discs(board);
        let (products, squares) = &mut sums[phase::of(board.empties())];
        *products += value * f64::from(score);
        *squares += value * value;
    }
    sums.map(|(products, squares)| ((products / squares) as f32).clamp(0.0, MAX_GAIN))
}
