//! Training on files of samples.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use plywood_files::write_atomic;
use plywood_game::{Stop, mix, rng};
use plywood_othello_eval::Network;

use super::checkpoint::Checkpoint;
use super::descent::{BATCH, Descent};
use super::model::Model;
use super::stream::Stream;
use super::{NetworkFit, SAVE_INTERVAL, TrainingError, rate, schedule};
use crate::TooFewGames;
use crate::training::errors::Probes;
use crate::training::holding_stride;

/// A job of training a [`Network`]. Its result depends on these settings alone: not on the number
/// of threads, nor on how often it was stopped.
#[derive(Clone, Debug)]
pub struct NetworkTraining {
    /// The sample files. They are read again in each epoch, and need not fit in memory.
    pub samples: Vec<PathBuf>,
    /// How many of their games to use, from the first on, if not all.
    pub games: Option<usize>,
    /// The network to go on from, in place of random weights.
    pub start: Option<Arc<Network>>,
    /// How many times each sample is visited.
    pub epochs: u32,
    /// What the full learning rates are multiplied by. By default that is 1 from random weights,
    /// and otherwise what suits the samples and the start.
    pub rate: Option<f32>,
    /// Where the first weights and the order of the visits come from.
    pub seed: u64,
}

impl NetworkTraining {
    /// The usual [`epochs`](Self::epochs). More fit the samples better, but not other positions.
    pub const DEFAULT_EPOCHS: u32 = 2;

    /// A training from random weights, with the usual settings.
    pub fn new(samples: Vec<PathBuf>) -> Self {
        Self {
            samples,
            games: None,
            start: None,
            epochs: Self::DEFAULT_EPOCHS,
            rate: None,
            seed: 1,
        }
    }

    /// Trains on rayon's threads, holding out some games to measure the errors and the sigmas.
    /// It goes on from the file `checkpoint` if there is one, and writes it every minute and when
    /// it ends. `progress` hears the share of the descent that is done, and `warn` of any file that
    /// has only a part of its games. Games that a file gains meanwhile are left out.
    pub fn run(
        &self,
        checkpoint: &Path,
        stop: &Stop,
        mut progress: impl FnMut(f32),
        mut warn: impl FnMut(&str),
    ) -> Result<NetworkFit, TrainingError> {
        self.train(checkpoint, stop, &mut progress, &mut warn)
    }

    /// Not generic, so that the training is compiled in this crate.
    fn train(
        &self,
        path: &Path,
        stop: &Stop,
        progress: &mut dyn FnMut(f32),
        warn: &mut dyn FnMut(&str),
    ) -> Result<NetworkFit, TrainingError> {
        let stored = Checkpoint::find(path)?;
        let games_by_file = stored.as_ref().map_or(&[][..], |stored| &stored.games);
        let limits = (self.games.unwrap_or(usize::MAX), games_by_file);
        let stream = Stream::open(&self.samples, limits, self.seed, stop, warn)?
            .ok_or(TrainingError::Stopped)?;
        let probes = stream.probes(stop)?.ok_or(TrainingError::Stopped)?;
        if probes.test.is_empty() || probes.seen.is_empty() {
            return Err(TooFewGames { needed: 2, found: stream.games.min(1) }.into());
        }
        let mut descent = Descent::new(&probes.seen);
        let mut state =
            self.resume(stored, &stream, &descent).ok_or_else(|| Checkpoint::of_another(path))?;
        let rate = self.rate(&stream, &probes, &mut descent, stop).ok_or(TrainingError::Stopped)?;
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
                descent.step(&mut state.model, &mut state.moments, batch, rate * schedule(done));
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
        NetworkFit::of(&state.model, self.start.as_deref(), rate, &probes, 0, stop)
            .ok_or(TrainingError::Stopped)
    }

    /// The state to go on from, unless the `stored` one is that of another training.
    fn resume(
        &self,
        stored: Option<Checkpoint>,
        stream: &Stream,
        descent: &Descent,
    ) -> Option<Checkpoint> {
        let start = self.start.as_ref().map_or(u64::MAX, |network| network.checksum().into());
        let settings = [start, self.epochs.into(), self.rate.unwrap_or(1.0).to_bits().into()];
        let of_games =
            settings.into_iter().fold(stream.fingerprint(), |hash, setting| mix(hash) ^ setting);
        // A checkpoint that limits the games would hide a higher limit among the settings.
        let fingerprint = of_games ^ self.games.map_or(0, |games| mix(games as u64));
        let state = match (stored, &self.start) {
            (Some(stored), _) => {
                let expected = if stored.games.is_empty() { of_games } else { fingerprint };
                Some(stored).filter(|stored| stored.fingerprint == expected)?
            }
            (None, Some(start)) => Checkpoint::new(0, Model::from_integers(&start.parameters())),
            (None, None) => Checkpoint::new(0, descent.random_model(&mut rng(self.seed))),
        };
        Some(Checkpoint { fingerprint, games: stream.games_by_file.clone(), ..state })
    }

    fn rate(
        &self,
        stream: &Stream,
        probes: &Probes,
        descent: &mut Descent,
        stop: &Stop,
    ) -> Option<f32> {
        let (None, Some(start)) = (self.rate, &self.start) else {
            return Some(self.rate.unwrap_or(1.0));
        };
        let samples = probes.seen.len() * holding_stride(stream.games);
        rate::for_going_on(&start.parameters(), samples, probes, descent, stop)
    }
}
