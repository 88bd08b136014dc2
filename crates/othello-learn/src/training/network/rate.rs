//! How fast to learn when going on from a network.
//!
//! At the full rate a network forgets all the games that it has learnt from, and keeps only what
//! the new ones teach. So the rate begins at what that many samples can make good even for a
//! well-trained network, and is raised only as far as a trial shows that this one has more to learn.

use plywood_game::{Stop, rng};
use plywood_othello_eval::network::Parameters;
use rand::seq::SliceRandom;

use super::checkpoint::Checkpoint;
use super::descent::{BATCH, Descent};
use super::model::Model;
use super::schedule;
use crate::training::Packed;
use crate::training::errors::Probes;

/// On a million samples the built-in network loses Elo from about twice this rate. The best rate
/// grows about as the cube root of the samples.
const RATE_FOR_A_MILLION: f32 = 0.005;

/// Each trial's rate is so many times the last one's.
const STEP: f32 = 4.0;
/// A trial counts if it changes the error by this share. A smaller gain may only be that of taking
/// on the labels' scale, which does not change the play.
const CLEAR_CHANGE: f64 = 0.01;

/// The factor of the learning rates for so many `samples`, unless `stop` is requested.
pub fn for_going_on(
    start: &Parameters,
    samples: usize,
    probes: &Probes,
    descent: &mut Descent,
    stop: &Stop,
) -> Option<f32> {
    let mut trial: Vec<_> = probes.seen.iter().copied().map(Packed::from).collect();
    trial.shuffle(&mut rng(0));
    let mut error_at = |rate: f32| {
        let Checkpoint { mut model, mut moments, .. } =
            Checkpoint::new(0, Model::from_integers(start));
        let batches = trial.len().div_ceil(BATCH) as f32;
        for (index, batch) in trial.chunks(BATCH).enumerate().take_while(|_| !stop.is_requested()) {
            let done = (index as f32 + 0.5) / batches;
            descent.step(&mut model, &mut moments, batch, rate * schedule(done));
        }
        let network = model.rounded(start.sigmas.clone()).to_network();
        (!stop.is_requested()).then(|| probes.overall(&|board| network.discs(board)).test_mae)
    };

    let mut rate = (RATE_FOR_A_MILLION * (samples as f32 / 1e6).cbrt()).min(1.0);
    let (mut best, mut least) = (rate, error_at(rate)?);
    while rate < 1.0 {
        rate = (STEP * rate).min(1.0);
        let error = error_at(rate)?;
        if error < (1.0 - CLEAR_CHANGE) * least {
            (best, least) = (rate, error);
        } else if error > (1.0 + CLEAR_CHANGE) * least {
            break;
        }
    }
    Some(best)
}
