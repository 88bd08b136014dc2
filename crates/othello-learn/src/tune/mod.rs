//! Evolves the weights of the `features` evaluation.
//!
//! A few games say little about a player, so the fittest of a generation is mostly the luckiest.
//! What a tuning gives is therefore its *champion*, the mean of the fitter half, in which the luck
//! cancels. Earlier champions stay on as rivals in a hall of fame, so that the population cannot
//! drift round in a circle, each generation beating only the one before.
//!
//! ```
//! use plywood_othello_learn::tune::{Settings, Tuning};
//!
//! let settings = Settings { population: 4, pairs: 1, depth: 1, ..Default::default() };
//! let mut tuning = Tuning::new(settings, None)?;
//! assert_eq!(tuning.step(&Default::default(), &Default::default()).unwrap().generation, 1);
//! println!("{}", tuning.champion);
//! # Ok::<(), plywood_othello_learn::tune::TuneError>(())
//! ```

mod fitness;
mod species;

use std::time::{Duration, Instant};

use plywood_arena::{History, Results};
use plywood_chart::{LineChart, heat_map};
use plywood_files::{Format, FormatError};
use plywood_game::Stop;
use plywood_othello::Square;
use plywood_othello_eval::{Evaluation, Features, Weights};
use plywood_search::genetic::{Breeding, Evolution};
use serde::{Deserialize, Serialize};

pub(crate) use self::fitness::Openings;
use self::species::WeightSpecies;
use crate::Dataset;

/// The most pairs of games for one member in one generation, or in the closing match.
pub const MAX_PAIRS: usize = 5000;

/// The largest population.
pub const MAX_POPULATION: usize = 10_000;

/// The deepest search in a tuning's games.
pub const MAX_DEPTH: u32 = 12;

/// The payload is the [`Tuning`] as JSON.
const CHECKPOINT: Format = Format { name: "tuning checkpoint", magic: *b"PLYTUNES", version: 1 };

/// A champion enters the hall of fame every so many generations, and the oldest leaves.
const INDUCTION_INTERVAL: u64 = 5;
const HALL_OF_FAME_SIZE: usize = 8;

/// Everything that decides the course of a tuning.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// How many sets of weights a generation has.
    pub population: usize,
    /// The pairs of games that each of them plays.
    pub pairs: usize,
    /// The plies searched in those games.
    pub depth: u32,
    /// The weights from which the first generation descends, if it is not random.
    pub ancestor: Option<Weights>,
    /// The features whose weights stay as in the ancestor, or else at 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub frozen: Vec<String>,
    /// Where every random choice comes from.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { population: 48, pairs: 6, depth: 2, ancestor: None, frozen: Vec::new(), seed: 1 }
    }
}

impl Settings {
    fn check(&self) -> Result<(), String> {
        for (name, value, least, most) in [
            ("population", self.population, 4, MAX_POPULATION),
            ("pairs", self.pairs, 1, MAX_PAIRS),
            ("depth", self.depth as usize, 1, MAX_DEPTH as usize),
        ] {
            if !(least..=most).contains(&value) {
                return Err(format!("the {name} must be from {least} to {most}"));
            }
        }
        let names = Features::names();
        self.frozen.iter().find(|name| !names.contains(&name.as_str())).map_or(Ok(()), |name| {
            let names = names.join(", ");
            Err(format!("there is no feature {name:?} to freeze; the features are {names}"))
        })
    }
}

/// Why a tuning cannot begin or go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TuneError(String);

/// One generation's results.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// Which generation it is, from 1.
    pub generation: u64,
    /// The highest fitness. On games a fitness is the score, from 0 to 1, plus the mean margin
    /// over 64; on samples it is the mean absolute error, negated.
    pub best: f64,
    /// The mean fitness.
    pub mean: f64,
}

/// A tuning in progress.
#[derive(Debug, Serialize, Deserialize)]
pub struct Tuning<'a> {
    #[serde(skip)]
    samples: Option<&'a Dataset>,
    settings: Settings,
    samples_fingerprint: Option<u64>,
    /// What the sizes of mutations are multiplied by.
    #[serde(default = "scale_of_discs")]
    scale: f64,
    evolution: Evolution<Weights>,
    /// The best weights that it knows.
    pub champion: Weights,
    hall_of_fame: Vec<Weights>,
    /// The results of the last generation.
    pub latest: Option<Summary>,
    history: History,
    /// The time spent so far, to which a caller adds what it spends between steps.
    pub elapsed: Duration,
    /// Whether its results have been delivered.
    pub finished: bool,
}

/// When a tuning ends: at the first of these that it reaches, counting what came before a resumption.
#[derive(Clone, Copy, Debug, Default)]
pub struct Goal {
    /// So many generations.
    pub generations: Option<u64>,
    /// So much time.
    pub time: Option<Duration>,
}

impl<'a> Tuning<'a> {
    /// Begins a tuning whose fitness is the error on `samples`, or without them comes from games.
    pub fn new(settings: Settings, samples: Option<&'a Dataset>) -> Result<Self, TuneError> {
        settings.check().map_err(TuneError)?;
        if samples.is_some_and(|samples| samples.positions() == 0) {
            return Err(TuneError("there are no samples to tune on".to_owned()));
        }
        let breeding = Breeding { population: settings.population, ..Breeding::default() };
        let mut ancestor = settings.ancestor.clone();
        let mut scale = ancestor.as_ref().map_or(scale_of_discs(), species::scale);
        // Samples are in discs, and so must the weights be that are fitted to them.
        if let (Some(weights), Some(samples)) = (&mut ancestor, samples)
            && !WeightSpecies::after(0, scale, &settings.frozen).fixes_scale_of(weights)
            && let Some(factor) = fitness::best_factor(weights, samples)
        {
            *weights = species::multiplied(weights, factor);
            scale = scale_of_discs();
        }
        let species = WeightSpecies::after(0, scale, &settings.frozen);
        let evolution = match ancestor {
            Some(ancestor) => {
                Evolution::descended_from(ancestor, &species, breeding, settings.seed)
            }
            None => Evolution::new(&species, breeding, settings.seed),
        };
        Ok(Self {
            samples,
            samples_fingerprint: samples.map(Dataset::fingerprint),
            champion: evolution.population()[0].clone(),
            hall_of_fame: settings.ancestor.iter().cloned().collect(),
            latest: None,
            history: History::default(),
            elapsed: Duration::ZERO,
            finished: false,
            scale,
            evolution,
            settings,
        })
    }

    /// Takes up a [`checkpoint`](Self::checkpoint) of the same tuning, after which it goes on just
    /// as it would have, and says whether it did. One that had finished is taken up only if it is
    /// short of `goal`, and is otherwise free to be replaced.
    pub fn resume(&mut self, checkpoint: &[u8], goal: &Goal) -> Result<bool, TuneError> {
        let damaged = |cause: FormatError| TuneError(cause.to_string());
        let stored = serde_json::from_slice(CHECKPOINT.open(checkpoint).map_err(damaged)?).ok();
        let is_whole = |it: &Self| it.evolution.population().len() == it.settings.population;
        let stored = stored.filter(is_whole).ok_or(damaged(CHECKPOINT.malformed()))?;
        let overshoots = goal.generations.is_some_and(|most| stored.generations() > most);
        let difference = self.difference(&stored).or(overshoots.then_some("generations"));
        match difference {
            Some(setting) if !stored.finished => {
                Err(TuneError(format!("holds an unfinished tuning that differs in its {setting}")))
            }
            None if !(stored.finished && stored.has_reached(goal)) => {
                *self = Self { samples: self.samples, finished: false, ..stored };
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    /// Judges one generation, on rayon's threads, and breeds the next, unless the time of `goal` runs
    /// out first or `stop` is requested. Such a generation is judged afresh by the next step.
    pub fn step(&mut self, goal: &Goal, stop: &Stop) -> Option<Summary> {
        let start = Instant::now();
        let population = self.evolution.population();
        let seed = self.evolution.trial_seed();
        let Settings { pairs, depth, .. } = self.settings;
        let judge = |stop: &Stop| match self.samples {
            Some(samples) => fitness::by_samples(population, samples, seed, stop),
            None => fitness::by_games(population, &self.hall_of_fame, pairs, depth, seed, stop),
        };
        let fitness = match goal.time {
            Some(time) => stop.within(time.saturating_sub(self.elapsed), judge),
            None => judge(stop),
        };
        self.elapsed = self.elapsed.saturating_add(start.elapsed());
        let fitness = fitness?;
        let species = WeightSpecies::after(self.generations(), self.scale, &self.settings.frozen);
        let ranked = self.evolution.advance(&species, &fitness);
        let generation = self.evolution.generations();

        self.champion = species::mean(&ranked[..ranked.len() / 2]);
        if generation % INDUCTION_INTERVAL == 1 {
            self.hall_of_fame.insert(0, self.champion.clone());
            self.hall_of_fame.truncate(HALL_OF_FAME_SIZE);
        }
        let best = fitness.iter().copied().fold(f64::MIN, f64::max);
        let mean = fitness.iter().sum::<f64>() / fitness.len() as f64;
        let summary = Summary { generation, best, mean };
        self.latest = Some(summary);
        self.history.push(generation, [("best", best), ("mean", mean)]);
        Some(summary)
    }

    /// How many generations have been judged.
    pub fn generations(&self) -> u64 {
        self.evolution.generations()
    }

    /// Whether it has gone as far as `goal` asks.
    pub fn has_reached(&self, goal: &Goal) -> bool {
        goal.generations.is_some_and(|generations| self.generations() >= generations)
            || goal.time.is_some_and(|time| self.elapsed >= time)
    }

    /// The contents of a file to [`resume`](Self::resume) from.
    pub fn checkpoint(&self) -> Vec<u8> {
        CHECKPOINT.seal(&serde_json::to_vec(self).expect("the state is plain data"))
    }

    /// An SVG chart of fitness by generation.
    pub fn chart(&self) -> String {
        let measure = self.samples.map_or("score + margin / 64", |_| "− error in discs");
        let chart = LineChart::new("Fitness by generation", "generation", measure);
        chart.line("best", self.history.of("best")).line("mean", self.history.of("mean")).svg()
    }

    /// An SVG heat map of what a disc on each square is worth to the champion.
    pub fn heat_map(&self) -> String {
        let values: Vec<_> = Square::all().map(|square| self.champion.square(square)).collect();
        heat_map("Square weights, mean of the phases", "abcdefgh", "12345678", &values)
    }

    /// Plays the champion against `baseline` from openings that no tuning ever uses: `pairs` of
    /// them, up to [`MAX_PAIRS`], unless `stop` is requested.
    pub fn test(
        &self,
        baseline: &Evaluation,
        pairs: usize,
        depth: u32,
        stop: &Stop,
    ) -> Option<Results> {
        let seed = self.settings.seed;
        let openings = Openings::Unseen.draw(pairs.min(MAX_PAIRS), seed);
        fitness::duel(&Features::new(&self.champion), baseline, &openings, depth, seed, stop)
            .map(Results::from)
    }

    fn difference(&self, other: &Self) -> Option<&'static str> {
        let (ours, theirs) = (&self.settings, &other.settings);
        let differences = [
            ("seed", ours.seed != theirs.seed),
            ("population", ours.population != theirs.population),
            ("pairs", ours.pairs != theirs.pairs),
            ("depth", ours.depth != theirs.depth),
            ("starting weights", ours.ancestor != theirs.ancestor),
            ("frozen features", ours.frozen != theirs.frozen),
            ("samples", self.samples_fingerprint != other.samples_fingerprint),
        ];
        differences.into_iter().find_map(|(name, differs)| differs.then_some(name))
    }
}

fn scale_of_discs() -> f64 {
    1.0
}
