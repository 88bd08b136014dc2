//! Training the network: stochastic gradient descent with a rate that falls to zero.

mod checkpoint;
mod descent;
mod duel;
mod model;
mod rate;
mod stream;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use plywood_files::{FileError, MIB, check_writable, read_bytes, write_atomic};
use plywood_game::{Stop, mix, rng};
use plywood_othello_engine::{Reach, measure_sigmas};
use plywood_othello_eval::{Network, Sigmas};

use self::checkpoint::Checkpoint;
use self::descent::{BATCH, Descent};
pub use self::duel::play_networks;
use self::model::Model;
use self::stream::Stream;
use super::errors::{PhaseError, Probes};
use super::holding_stride;
use crate::TooFewGames;

/// The depths at which the engine plays can be reached only by pruning. So the sigmas are first
/// measured by shallow searches, and then again by deep ones that prune with those. On as few as
/// 60 positions for a number of empties, they would be off by a tenth.
const REACHES: [Reach; 2] = [
    Reach { depth: 5, is_selective: false, solved: 15, positions: 60 },
    Reach { depth: 14, is_selective: true, solved: 20, positions: 400 },
];
/// With fewer samples held out, the sigmas of the start are better than any that could be measured.
const SAMPLES_FOR_SIGMAS: usize = 250_000;
const SAVE_INTERVAL: Duration = Duration::from_secs(60);
/// Room for a vector in every slot.
const LARGEST_CHECKPOINT: u64 = 128 * MIB;
/// The share of a training over which the learning rate rises at first.
const WARM_UP: f32 = 0.005;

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

/// A trained network, and its mean absolute errors in discs.
#[derive(Debug)]
pub struct NetworkFit {
    /// The network that was trained, with its ProbCut sigmas.
    pub network: Network,
    /// What the full learning rates were multiplied by.
    pub rate: f32,
    /// The errors in each phase that has samples, from the opening on.
    pub phases: Vec<PhaseError>,
    /// The errors over the whole game.
    pub overall: PhaseError,
    /// Those of the start on the same games: in each of these phases, and last over the whole game.
    pub start_errors: Option<Vec<PhaseError>>,
}

impl NetworkFit {
    /// Whether its error on the games held out is less than that of its start, if it had one.
    pub fn has_less_error(&self) -> bool {
        let start = self.start_errors.as_ref().and_then(|errors| errors.last());
        start.is_none_or(|start| self.overall.test_mae < start.test_mae)
    }
}

/// Why a training gave no network.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
        check_writable(path)?;
        let stored = path.exists().then(|| read_checkpoint(path)).transpose()?;
        let games_by_file = stored.as_ref().map_or(&[][..], |stored| &stored.games);
        let limits = (self.games.unwrap_or(usize::MAX), games_by_file);
        let stream = Stream::open(&self.samples, limits, self.seed, stop, warn)?
            .ok_or(TrainingError::Stopped)?;
        let probes = stream.probes(stop)?.ok_or(TrainingError::Stopped)?;
        if probes.test.is_empty() || probes.seen.is_empty() {
            return Err(TooFewGames { needed: 2, found: stream.games.min(1) }.into());
        }
        let mut descent = Descent::new(&probes.seen);
        let mut state = self.resume(stored, &stream, &descent).ok_or_else(|| {
            let cause = "holds an unfinished training with other samples or settings; \
                give the same ones to resume it, or remove it";
            FileError::new(path, cause)
        })?;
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
        self.finish(&state.model, rate, &probes, stop).ok_or(TrainingError::Stopped)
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

    /// Rounds the model, and measures its sigmas and its errors.
    fn finish(&self, model: &Model, rate: f32, probes: &Probes, stop: &Stop) -> Option<NetworkFit> {
        if stop.is_requested() {
            return None;
        }
        let mut parameters = model.rounded(Sigmas::guess());
        if let Some(start) = self.start.as_ref().filter(|_| probes.test.len() < SAMPLES_FOR_SIGMAS)
        {
            parameters.sigmas = start.parameters().sigmas;
        } else {
            for reach in REACHES {
                let evaluation = Arc::new(parameters.to_network()).into();
                parameters.sigmas = measure_sigmas(&evaluation, probes.scored(), reach, stop)?;
            }
        }
        let errors = |network: &Network| {
            let discs = |board| network.discs(board);
            (probes.by_phase(&discs), probes.overall(&discs))
        };
        let start_errors = self.start.as_deref().map(errors);
        let start_errors = start_errors.map(|(phases, overall)| [phases, vec![overall]].concat());
        let network = parameters.to_network();
        let (phases, overall) = errors(&network);
        Some(NetworkFit { network, rate, phases, overall, start_errors })
    }
}

/// The share of the highest learning rates, when this share of a descent is `done`.
fn schedule(done: f32) -> f32 {
    (done / WARM_UP).min(1.0 - done)
}

fn read_checkpoint(path: &Path) -> Result<Checkpoint, FileError> {
    Checkpoint::from_bytes(&read_bytes(path, LARGEST_CHECKPOINT)?)
        .map_err(|cause| FileError::new(path, cause))
}
