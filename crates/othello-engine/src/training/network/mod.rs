//! Training the network: stochastic gradient descent with a rate that falls to zero.

mod checkpoint;
mod descent;
mod model;
mod stream;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use derive_setters::Setters;
use plywood_files::{FileError, MIB, check_writable, read_bytes, write_atomic};
use plywood_game::{Stop, mix, rng};

use self::checkpoint::Checkpoint;
use self::descent::{BATCH, Descent};
use self::model::Model;
use self::stream::Stream;
use super::errors::{PhaseError, Probes, TooFewGames};
use super::sigmas::{self, Reach};
use crate::Network;
use crate::evaluation::Sigmas;
use crate::search::Certainty;

/// The depths at which the engine plays can be reached only by pruning. So the sigmas are first
/// measured by shallow searches, and then again by deep ones that prune with those. On as few as
/// 60 positions for a number of empties, they would be off by a tenth.
const REACHES: [Reach; 2] = [
    Reach { depth: 5, certainty: Certainty::Exact, solved: 15, positions: 60 },
    Reach { depth: 14, certainty: Certainty::Likely, solved: 20, positions: 400 },
];
const SAVE_INTERVAL: Duration = Duration::from_secs(60);
/// Room for a vector in every slot.
const LARGEST_CHECKPOINT: u64 = 128 * MIB;
/// The share of a training over which the learning rate rises at first.
const WARM_UP: f32 = 0.005;

/// A job of training a [`Network`]. Its result depends on these settings alone: not on the number
/// of threads, nor on how often it was stopped.
#[derive(Clone, Debug, Setters)]
#[setters(prefix = "with_")]
#[non_exhaustive]
pub struct NetworkTraining {
    /// The sample files. They are read again in each epoch, and need not fit in memory.
    #[setters(skip)]
    pub samples: Vec<PathBuf>,
    /// How many of their games to use, from the first on, if not all.
    #[setters(into)]
    pub games: Option<usize>,
    /// The network to go on from, in place of random weights.
    #[setters(into)]
    pub start: Option<Arc<Network>>,
    /// How many times each sample is visited.
    pub epochs: u32,
    /// What the usual learning rates are multiplied by.
    pub rate: f32,
    /// Where the first weights and the order of the visits come from.
    pub seed: u64,
}

/// A trained network, and its mean absolute errors in discs.
#[derive(Debug)]
#[non_exhaustive]
pub struct NetworkFit {
    /// The network, with the ProbCut sigmas that were measured for it.
    pub network: Network,
    /// The errors in each phase that has samples, from the opening on.
    pub phases: Vec<PhaseError>,
    /// The errors over the whole game.
    pub overall: PhaseError,
}

/// Why a training gave no network.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TrainingError {
    /// A sample file or the checkpoint cannot be used.
    #[error(transparent)]
    File(#[from] FileError),
    /// There is too little to train on.
    #[error(transparent)]
    TooFewGames(#[from] TooFewGames),
    /// A stop was requested. The checkpoint has all that was done.
    #[error("the training was stopped")]
    Stopped,
}

impl NetworkTraining {
    /// The usual [`epochs`](Self::epochs). More fit the samples better, but not other positions.
    pub const DEFAULT_EPOCHS: u32 = 2;

    /// A training from random weights, with the usual settings.
    pub fn new(samples: Vec<PathBuf>) -> Self {
        Self { samples, games: None, start: None, epochs: Self::DEFAULT_EPOCHS, rate: 1.0, seed: 1 }
    }

    /// Trains on rayon's threads, holding out some games to measure the errors and the sigmas.
    /// It goes on from the file `checkpoint` if there is one, and writes it every minute and when
    /// it ends. `progress` hears the share of the descent that is done.
    pub fn run(
        &self,
        checkpoint: &Path,
        stop: &Stop,
        mut progress: impl FnMut(f32),
    ) -> Result<NetworkFit, TrainingError> {
        self.train(checkpoint, stop, &mut progress)
    }

    /// Not generic, so that the training is compiled in this crate.
    fn train(
        &self,
        path: &Path,
        stop: &Stop,
        progress: &mut dyn FnMut(f32),
    ) -> Result<NetworkFit, TrainingError> {
        check_writable(path)?;
        let most_games = self.games.unwrap_or(usize::MAX);
        let stream = Stream::open(&self.samples, most_games, self.seed, stop)?
            .ok_or(TrainingError::Stopped)?;
        let probes = stream.probes(stop)?.ok_or(TrainingError::Stopped)?;
        if probes.test.is_empty() || probes.seen.is_empty() {
            return Err(TooFewGames.into());
        }
        let mut descent = Descent::new(&probes.seen);
        let mut state = self.resume(path, &stream, &descent)?;
        let mut saved = Instant::now();
        let rounds = self.epochs as usize * stream.rounds_per_epoch();
        while state.round < rounds && !stop.is_requested() {
            let samples = stream.round(state.round)?;
            let batches = samples.len().div_ceil(BATCH);
            for batch in
                samples.chunks(BATCH).skip(state.batch).take_while(|_| !stop.is_requested())
            {
                let done = (state.round as f32 + (state.batch as f32 + 0.5) / batches as f32)
                    / rounds as f32;
                let rate = self.rate * (done / WARM_UP).min(1.0 - done);
                descent.step(&mut state.model, &mut state.moments, batch, rate);
                state.batch += 1;
                progress(done);
            }
            if state.batch >= batches {
                state.round += 1;
                state.batch = 0;
            }
            if saved.elapsed() > SAVE_INTERVAL || state.round == rounds || stop.is_requested() {
                write_atomic(path, state.to_bytes())?;
                saved = Instant::now();
            }
        }
        finish(&state.model, &probes, stop).ok_or(TrainingError::Stopped)
    }

    fn resume(
        &self,
        path: &Path,
        stream: &Stream,
        descent: &Descent,
    ) -> Result<Checkpoint, FileError> {
        let start = self.start.as_ref().map_or(u64::MAX, |network| network.checksum().into());
        let settings = [start, self.epochs.into(), self.rate.to_bits().into()];
        let fingerprint =
            settings.into_iter().fold(stream.fingerprint(), |hash, setting| mix(hash) ^ setting);
        if !path.exists() {
            let model = match &self.start {
                Some(network) => Model::from_integers(&network.parameters()),
                None => descent.random_model(&mut rng(self.seed)),
            };
            return Ok(Checkpoint::new(fingerprint, model));
        }
        let bytes = read_bytes(path, LARGEST_CHECKPOINT)?;
        let checkpoint =
            Checkpoint::from_bytes(&bytes).map_err(|cause| FileError::new(path, cause))?;
        if checkpoint.fingerprint != fingerprint {
            let cause = "holds an unfinished training with other samples or settings; \
                give the same ones to resume it, or remove it";
            return Err(FileError::new(path, cause));
        }
        Ok(checkpoint)
    }
}

/// Rounds the model, and measures its sigmas and its errors.
fn finish(model: &Model, probes: &Probes, stop: &Stop) -> Option<NetworkFit> {
    if stop.is_requested() {
        return None;
    }
    let mut parameters = model.rounded(Sigmas::guess());
    for reach in REACHES {
        let heuristic = Arc::new(parameters.to_network()).into();
        parameters.sigmas = sigmas::measure(&heuristic, &probes.test, reach, stop)?;
    }
    let network = parameters.to_network();
    let discs = |board| network.discs(board);
    Some(NetworkFit { phases: probes.by_phase(&discs), overall: probes.overall(&discs), network })
}
