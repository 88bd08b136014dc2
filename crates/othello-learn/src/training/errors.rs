//! How well an evaluation fits its samples, phase by phase.

use std::ops::RangeInclusive;

use plywood_othello::Board;
use rayon::prelude::*;

use crate::samples::Sample;

const PHASE_LENGTH: u32 = 6;

/// The mean absolute error, in discs, over some of the samples.
#[derive(Clone, Debug, PartialEq)]
pub struct PhaseError {
    /// How many empties those samples have.
    pub empties: RangeInclusive<u32>,
    /// How many of them are in the games held out.
    pub test_samples: usize,
    /// The error on games that the weights were fitted to.
    pub train_mae: f64,
    /// The error on the games held out.
    pub test_mae: f64,
}

/// Samples to measure errors on.
#[derive(Default)]
pub(super) struct Probes {
    /// Some of those that are trained on.
    pub seen: Vec<Sample>,
    /// Those of the games held out.
    pub test: Vec<Sample>,
    /// How many games they were drawn from, if a training has a fixed number.
    pub games: Option<usize>,
}

impl Probes {
    /// The boards held out, with their scores.
    pub fn scored(&self) -> impl Iterator<Item = (Board, f32)> + Clone {
        self.test.iter().map(|sample| (sample.board, sample.score))
    }

    /// The errors in each phase that has samples, from the opening on.
    pub fn by_phase(&self, discs: &(dyn Fn(Board) -> f64 + Sync)) -> Vec<PhaseError> {
        let phases =
            (0..60 / PHASE_LENGTH).rev().map(|n| n * PHASE_LENGTH + 1..=(n + 1) * PHASE_LENGTH);
        let errors = phases.map(|empties| self.within(empties, discs));
        errors.filter(|phase| phase.test_samples > 0).collect()
    }

    pub fn overall(&self, discs: &(dyn Fn(Board) -> f64 + Sync)) -> PhaseError {
        self.within(0..=64, discs)
    }

    fn within(
        &self,
        empties: RangeInclusive<u32>,
        discs: &(dyn Fn(Board) -> f64 + Sync),
    ) -> PhaseError {
        let errors = |samples: &[Sample]| -> Vec<f64> {
            let chosen =
                samples.par_iter().filter(|sample| empties.contains(&sample.board.empties()));
            chosen.map(|sample| (discs(sample.board) - f64::from(sample.score)).abs()).collect()
        };
        let mean = |errors: &[f64]| errors.iter().sum::<f64>() / errors.len().max(1) as f64;
        let train_mae = mean(&errors(&self.seen));
        let test = errors(&self.test);
        PhaseError { empties, test_samples: test.len(), train_mae, test_mae: mean(&test) }
    }
}
