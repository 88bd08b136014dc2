//! The legal share of a board's colourings, by sampling.

use std::num::NonZeroU64;

use plywood_game::{Rng, rng, substream};
use plywood_go::{Grid, PointSet, Size};
use rand::RngCore;
use rayon::prelude::*;

use crate::positions::is_legal;

/// Samples that share a generator. The seed fixes each batch, whichever thread draws it.
const BATCH: u64 = 1 << 16;

/// The standard deviations on either side that hold 95% of a normal distribution.
const Z_95: f64 = 1.959_963_984_540_054;

/// How many random colourings were legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    /// How many were drawn.
    pub samples: u64,
    /// How many of those were legal.
    pub legal: u64,
}

impl Estimate {
    /// Draws colourings uniformly. `progress` is told of each batch, with its number of samples.
    pub fn sample(
        size: Size,
        samples: NonZeroU64,
        seed: u64,
        progress: impl Fn(u64) + Sync,
    ) -> Self {
        let samples = samples.get();
        let batch = |index| {
            let rng = &mut rng(substream(seed, index));
            let len = BATCH.min(samples - index * BATCH);
            let legal = match (Grid::<1>::new(size), Grid::<3>::new(size)) {
                (Some(grid), _) => legal_among(&grid, len, rng),
                (_, Some(grid)) => legal_among(&grid, len, rng),
                _ => legal_among(&Grid::full(size), len, rng),
            };
            progress(len);
            legal
        };
        Self { samples, legal: (0..samples.div_ceil(BATCH)).into_par_iter().map(batch).sum() }
    }

    /// The legal share, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.legal as f64 / self.samples as f64
    }

    /// Half the width of the share's 95% interval. It is Wilson's, which stays honest when no
    /// sample is legal, or every one.
    pub fn error(&self) -> f64 {
        let samples = self.samples as f64;
        let share = self.fraction();
        let z_squared = Z_95 * Z_95;
        Z_95 * (samples * share * (1.0 - share) + z_squared / 4.0).sqrt() / (samples + z_squared)
    }
}

fn legal_among<const WORDS: usize>(grid: &Grid<WORDS>, samples: u64, rng: &mut Rng) -> u64 {
    (0..samples).map(|_| u64::from(is_legal(grid, coloring(grid, rng)))).sum()
}

/// Each point draws a bit for Black and a bit for White, again and again while it has both.
#[inline]
pub(crate) fn coloring<const WORDS: usize>(
    grid: &Grid<WORDS>,
    rng: &mut Rng,
) -> [PointSet<WORDS>; 2] {
    let [mut black, mut white] = [grid.all(); 2];
    for (black, white) in black.0.iter_mut().zip(&mut white.0) {
        while let both @ 1.. = *black & *white {
            *black ^= both & rng.next_u64();
            *white ^= both & rng.next_u64();
        }
    }
    [black, white]
}
