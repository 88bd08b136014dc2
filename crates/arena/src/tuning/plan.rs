//! What a tuning run is to do, and the file in which its folder keeps that.

use std::path::Path;

use plywood_files::FileError;
use plywood_game::substream;
use serde::{Deserialize, Serialize};

use super::optimiser::Optimiser;
use super::{Genetic, PLAN_FILE, Parameter, Spsa};
use crate::folder::versioned;

const VERSION: u32 = 1;

/// Keeps the optimiser's random choices apart from the openings' and the players'.
const OPTIMISER_STREAM: u64 = u64::MAX - 1;

/// What to tune, and how.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TuningPlan {
    /// The numbers to tune.
    pub parameters: Vec<Parameter>,
    /// The optimiser.
    pub method: TuningMethod,
    /// How many games to tune with. The genetic optimiser plays whole generations within them.
    pub games: u64,
    /// How many pairs of games two sets of values play before others are tried.
    pub pairs: u64,
    /// How many games the result then plays against the start. A resumed run may raise this.
    #[serde(skip)]
    pub closing_games: u64,
}

/// How the next values to try are chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TuningMethod {
    /// Simultaneous perturbation stochastic approximation.
    #[default]
    Spsa,
    /// The genetic optimiser.
    Genetic {
        /// How many sets of values a generation has.
        population: usize,
    },
}

impl TuningPlan {
    /// SPSA with OpenBench's eight pairs an iteration, and a closing match an eighth as long, of
    /// 20 to 1,000 games.
    pub fn new(parameters: Vec<Parameter>, games: u64) -> Self {
        let closing_games = (games / 8).next_multiple_of(2).clamp(20, 1000);
        Self { parameters, method: TuningMethod::Spsa, games, pairs: 8, closing_games }
    }

    pub(super) fn games_per_duel(&self) -> u64 {
        2 * self.pairs
    }

    /// How many games will be played, or why the plan makes no run.
    pub(super) fn games_to_play(&self) -> Result<u64, String> {
        /// Beyond this a generation or an iteration would be a run in itself.
        const MOST: u64 = 10_000;

        if !(1..=MOST).contains(&self.pairs) {
            return Err(format!("a set of values plays 1 to {MOST} pairs, not {}", self.pairs));
        }
        let TuningMethod::Genetic { population } = self.method else { return Ok(self.games) };
        if !(4..=MOST).contains(&(population as u64)) {
            return Err(format!("the population is 4 to {MOST}, not {population}"));
        }
        match population as u64 * self.games_per_duel() {
            generation if generation <= self.games => Ok(self.games - self.games % generation),
            generation => Err(format!(
                "one generation takes {generation} games, and there are only {}",
                self.games
            )),
        }
    }

    pub(super) fn optimiser(&self, seed: u64) -> Box<dyn Optimiser + '_> {
        let seed = substream(seed, OPTIMISER_STREAM);
        match self.method {
            TuningMethod::Spsa => {
                let iterations = self.games.div_ceil(self.games_per_duel());
                Box::new(Spsa::new(&self.parameters, iterations, seed))
            }
            TuningMethod::Genetic { population } => {
                Box::new(Genetic::new(&self.parameters, population, seed))
            }
        }
    }

    /// Whether `folder` has this plan already. It is an error if it has another.
    pub(super) fn is_stored_in(&self, folder: &Path) -> Result<bool, FileError> {
        let path = folder.join(PLAN_FILE);
        if !path.exists() {
            return Ok(false);
        }
        let stored: Self = versioned::read(&path, VERSION, "plan of a tuning")?;
        let difference = stored.facts().zip(self.facts()).find(|(old, new)| old != new);
        let Some(((name, old), (_, new))) = difference else { return Ok(true) };
        let advice = "Every step depends on that, so to go on, tune its result in another folder";
        let cause = format!("holds a tuning in which {name} is {old}, not {new}. {advice}");
        Err(FileError::new(folder, cause))
    }

    pub(super) fn store_in(&self, folder: &Path) -> Result<(), FileError> {
        versioned::write(&folder.join(PLAN_FILE), VERSION, self)
    }

    fn facts(&self) -> impl Iterator<Item = (&'static str, String)> {
        let method = match self.method {
            TuningMethod::Spsa => "SPSA".to_owned(),
            TuningMethod::Genetic { population } => {
                format!("genetic, with a population of {population}")
            }
        };
        let own = [
            ("the method", method),
            ("the number of games", self.games.to_string()),
            ("the number of pairs for a set of values", self.pairs.to_string()),
            ("the number of parameters", self.parameters.len().to_string()),
        ];
        own.into_iter().chain(
            self.parameters.iter().map(|parameter| ("a parameter", format!("\"{parameter}\""))),
        )
    }
}
