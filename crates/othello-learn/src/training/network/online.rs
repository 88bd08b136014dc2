//! Training by self-play. Each round plays some games with the newest weights, and learns from each
//! of their positions once. So there is no end of samples, and none is learnt by heart.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use plywood_files::write_atomic;
use plywood_game::{Stop, mix, rng, substream};
use plywood_othello_eval::{Evaluation, Network, Patterns, Sigmas};
use rand::seq::SliceRandom;

use super::calibration::calibrate;
use super::checkpoint::Checkpoint;
use super::descent::{BATCH, Descent};
use super::fit::with_measured_sigmas;
use super::model::Model;
use super::stream::training_samples;
use super::{NetworkFit, SAVE_INTERVAL, TrainingError, rate, schedule};
use crate::samples::{SampleGame, SelfPlay};
use crate::training::errors::Probes;

/// The share of a label that comes from the next one.
const LAMBDA: f32 = 0.75;
/// What is known of the end travels back some plies in each round, so a training has this many at
/// least. But rounding the weights for a round takes a tenth of a second.
const MIN_ROUNDS: u32 = 40;
const SHORTEST_ROUND: Duration = Duration::from_millis(500);
const LONGEST_ROUND: Duration = Duration::from_secs(5);
const FIRST_ROUND_GAMES: u64 = 16;
/// The games that show how common each configuration is.
const TYPICAL_GAMES: u64 = 2000;
/// The errors and the sigmas are measured on new games, for this share of the time up to a limit.
const PROBING_SHARE: u32 = 20;
const LONGEST_PROBING: Duration = Duration::from_secs(20);

/// A job of training a [`Network`] on its own games. It goes by time, so no two runs are the same.
#[derive(Clone, Debug)]
pub struct OnlineTraining {
    /// How long to play and learn. Measuring the result takes up to a quarter as long again.
    pub time: Duration,
    /// The network to go on from, in place of random weights.
    pub start: Option<Arc<Network>>,
    /// How many plies deep each position is searched.
    pub depth: u32,
    /// Positions with this many empties or fewer are solved.
    pub exact: u8,
    /// What the rate of learning is multiplied by, if not by what suits the start.
    pub rate: Option<f32>,
    /// Where the first weights and the games come from.
    pub seed: u64,
}

impl OnlineTraining {
    /// A training with the usual settings. From nothing many quick games teach most, but a trained
    /// network already knows all that they could teach.
    pub fn new(time: Duration, start: Option<Arc<Network>>) -> Self {
        let (depth, exact) = if start.is_some() { (4, 14) } else { (2, 10) };
        Self { time, start, depth, exact, rate: None, seed: 1 }
    }

    /// Trains on rayon's threads. It goes on from the file `checkpoint` if there is one, and writes
    /// it at least once a minute and when it ends. `progress` hears the share of the time spent.
    pub fn run(
        &self,
        checkpoint: &Path,
        stop: &Stop,
        progress: &mut dyn FnMut(f32),
    ) -> Result<NetworkFit, TrainingError> {
        let stored = Checkpoint::find(checkpoint)?;
        if stored.as_ref().is_some_and(|stored| stored.fingerprint != self.fingerprint()) {
            return Err(Checkpoint::of_another(checkpoint).into());
        }
        let mut descent = self.descent(stop);
        let state = stored.or_else(|| self.begin(&mut descent, stop));
        let mut state = state.ok_or(TrainingError::Stopped)?;

        let round_time = (self.time / MIN_ROUNDS).clamp(SHORTEST_ROUND, LONGEST_ROUND);
        let (resumed, earlier) = (Instant::now(), state.spent);
        let done = || (earlier + resumed.elapsed()).div_duration_f32(self.time);
        let mut saved = Instant::now();
        while state.spent < self.time && !stop.is_requested() {
            state.round += 1;
            let seed = substream(self.seed, state.round as u64);
            let playing = round_time.min(self.time - state.spent) / 2;
            let games = self.play_for(playing, self.evaluation_of(&state.model), seed, stop);
            let mut samples = training_samples(&games, &mut rng(seed));
            samples.shuffle(&mut rng(mix(seed)));
            for batch in samples.chunks(BATCH).take_while(|_| !stop.is_requested()) {
                let rate = state.rate * schedule(done()).max(0.0);
                descent.step(&mut state.model, &mut state.moments, batch, rate);
            }
            state.spent = earlier + resumed.elapsed();
            progress(done().min(1.0));
            if saved.elapsed() > SAVE_INTERVAL || state.spent >= self.time || stop.is_requested() {
                write_atomic(checkpoint, state.to_bytes())?;
                saved = Instant::now();
            }
        }
        let probes = self.probes(self.evaluation_of(&state.model), !self.seed, stop);
        // One game for each CPU second makes calibrating a twentieth of the work.
        let games = self.time.as_secs() * rayon::current_num_threads() as u64;
        NetworkFit::of(&state.model, self.start.as_deref(), state.rate, &probes, games, stop)
            .ok_or(TrainingError::Stopped)
    }

    fn fingerprint(&self) -> u64 {
        let start = self.start.as_ref().map_or(u64::MAX, |network| network.checksum().into());
        let rate = self.rate.map_or(0, f32::to_bits).into();
        let settings =
            [start, self.time.as_millis() as u64, self.depth.into(), self.exact.into(), rate];
        settings.into_iter().fold(self.seed, |hash, setting| mix(hash) ^ setting)
    }

    /// Quick games with no knowledge tell well enough which configurations are common.
    fn descent(&self, stop: &Stop) -> Descent {
        let job = SelfPlay::new(Arc::new(Patterns::blank()).into(), TYPICAL_GAMES);
        let games = SelfPlay { depth: 1, exact: 0, ..job }.play(stop);
        Descent::new(&Vec::from_iter(games.iter().flat_map(SampleGame::samples)))
    }

    fn begin(&self, descent: &mut Descent, stop: &Stop) -> Option<Checkpoint> {
        let (model, rate) = match (&self.start, self.rate) {
            (None, rate) => (descent.random_model(&mut rng(self.seed)), rate.unwrap_or(1.0)),
            (Some(start), Some(rate)) => (Model::from_integers(&start.parameters()), rate),
            (Some(start), None) => {
                let probes = self.probes(start.clone().into(), self.seed, stop);
                let samples = probes.seen.len() as f32 * self.time.div_duration_f32(self.probing());
                let start = start.parameters();
                let rate = rate::for_going_on(&start, samples as usize, &probes, descent, stop)?;
                (Model::from_integers(&start), rate)
            }
        };
        Some(Checkpoint { rate, ..Checkpoint::new(self.fingerprint(), model) })
    }

    fn evaluation_of(&self, model: &Model) -> Evaluation {
        let sigmas = self.start.as_ref().map_or_else(Sigmas::guess, |start| start.sigmas().clone());
        Arc::new(model.rounded(sigmas).to_network()).into()
    }

    fn probing(&self) -> Duration {
        (self.time / PROBING_SHARE).min(LONGEST_PROBING)
    }

    /// Every game is new, so either half of them is as good a test as the other.
    fn probes(&self, evaluation: Evaluation, seed: u64, stop: &Stop) -> Probes {
        let games = self.play_for(self.probing(), evaluation, seed, stop);
        let (seen, test) = games.split_at(games.len() / 2);
        let samples = |games: &[SampleGame]| games.iter().flat_map(SampleGame::samples).collect();
        Probes { seen: samples(seen), test: samples(test), games: None }
    }

    /// Plays some games, and then more for as long as the `time` lasts.
    fn play_for(&self, time: Duration, by: Evaluation, seed: u64, stop: &Stop) -> Vec<SampleGame> {
        let Self { depth, exact, .. } = *self;
        let began = Instant::now();
        let mut job =
            SelfPlay { depth, exact, lambda: LAMBDA, seed, ..SelfPlay::new(by, FIRST_ROUND_GAMES) };
        let mut games = job.play(stop);
        loop {
            let shares_left = time.div_duration_f32(began.elapsed()) - 1.0;
            job.games = (games.len() as f32 * shares_left.min(4.0)) as u64;
            job.seed = mix(job.seed);
            if job.games < FIRST_ROUND_GAMES || stop.is_requested() {
                return games;
            }
            games.extend(job.play(stop));
        }
    }
}

/// The same network, with its scale and its sigmas measured on up to so many of its own `games`,
/// unless `stop` is requested. It is for one that another program has trained.
pub fn calibrated(network: Arc<Network>, games: u64, stop: &Stop) -> Option<Network> {
    let mut parameters = network.parameters();
    calibrate(&mut parameters, games, stop);
    let games = SelfPlay { depth: 2, exact: 8, ..SelfPlay::new(network.into(), games) }.play(stop);
    let test = games.iter().flat_map(SampleGame::samples).collect();
    with_measured_sigmas(parameters, &Probes { test, ..Probes::default() }, stop)
}
