//! Tuning a player's parameters by games against itself.
//!
//! A run is a match between two seats, whose values change every few pairs. Its log is all the
//! state that there is: to resume, the optimiser is told the logged results again, round by round,
//! and only the games that are missing are played.

mod genetic;
mod history;
mod leads;
mod optimiser;
mod parameter;
mod parameter_file;
mod plan;
mod result;
mod spsa;
mod variants;

use std::cell::RefCell;
use std::path::Path;
use std::time::{Duration, Instant};

use plywood_files::{FileError, Shard};
use plywood_game::{Notation, Stop};

use crate::collector::Collector;
use crate::folder::{Ledger, logged_games};
use crate::schedule::Fixture;
use crate::worker::Conditions;
use crate::worker_pool::WorkerPool;
use crate::{Entrant, Entry, Match, MatchError, Openings, Settings, Standings};
use genetic::Genetic;
pub use history::History;
use leads::Leads;
pub use parameter::Parameter;
pub use plan::{TuningMethod, TuningPlan};
pub use result::Tuned;
use spsa::Spsa;
pub use variants::VariantFactory;
use variants::Variants;

pub(crate) const PLAN_FILE: &str = "tuning.json";
const VALUES_FILE: &str = "tuned.txt";
const PAGE_FILE: &str = "tuning.html";
const CLOSING_FOLDER: &str = "closing";

/// What the log calls the two sides of each duel.
const SEATS: [&str; 2] = ["candidate", "rival"];

/// How often the values and the charts are written during a run.
const SAVE_INTERVAL: Duration = Duration::from_secs(10);

/// A tuning run that is ready to start.
pub struct Tuning<G: Notation> {
    conditions: Match<G>,
    plan: TuningPlan,
    variants: Variants<G>,
}

/// What a tuning run has to tell while it goes on.
#[derive(Clone, Copy, Debug)]
pub enum TuningEvent<'a> {
    /// A game between two sets of values has ended.
    Game(&'a Standings, &'a Entry),
    /// The values have moved.
    Round(&'a Tuned),
    /// A game of the result against the start has ended.
    ClosingGame(&'a Standings, &'a Entry),
    /// Something that the user should know.
    Warning(&'a str),
}

impl<G: Notation> Tuning<G> {
    /// Tunes the players that `make` makes. The games are as in `conditions`: a match that needs no
    /// factories, and whose one player stands for them all.
    pub fn new(conditions: Match<G>, plan: TuningPlan, make: VariantFactory<G>) -> Self {
        Self { conditions, variants: Variants::new(&plan.parameters, make), plan }
    }

    /// Tunes in `folder`, or goes on with the run that is there, and then plays the result against
    /// the start. The values do not depend on the threads, nor on where a run was stopped.
    pub fn run(
        &self,
        folder: &Path,
        stop: &Stop,
        observe: impl FnMut(TuningEvent),
    ) -> Result<Tuned, MatchError> {
        check_conditions(&self.conditions.settings).map_err(MatchError::Settings)?;
        let games = self.plan.games_to_play().map_err(MatchError::Settings)?;
        let observe = RefCell::new(observe);
        let tell = |event: TuningEvent| observe.borrow_mut()(event);

        let mut tuned = Tuned::new(&self.plan.parameters, games);
        let contest = self.between([(SEATS[0], tuned.start()), (SEATS[1], tuned.start())], games);
        self.optimise(&contest, folder, &mut tuned, stop, &tell)?;
        tuned.save(folder)?;
        tuned.is_finished = tuned.games == games;
        if tuned.is_finished && self.plan.closing_games > 0 {
            tuned.closing = self.close(&tuned, folder, stop, &tell)?;
            tuned.is_finished = tuned.closing.as_ref().is_some_and(Standings::is_finished);
            tuned.save(folder)?;
        }
        Ok(tuned)
    }

    /// Advances `tuned` round by round, until the games of `contest` are played or it is stopped.
    fn optimise(
        &self,
        contest: &Match<G>,
        folder: &Path,
        tuned: &mut Tuned,
        stop: &Stop,
        tell: &dyn Fn(TuningEvent),
    ) -> Result<(), MatchError> {
        let warn = &mut |warning: &str| tell(TuningEvent::Warning(warning));
        let settings = &contest.try_out(stop, warn)?;
        let ledger = self.open(contest, folder, stop)?;
        let games_per_duel = self.plan.games_per_duel();
        let leads = RefCell::new(Leads::logged_in(folder, games_per_duel, stop)?);
        let observe = &mut |standings: &Standings, entry: &Entry| {
            leads.borrow_mut().count(entry);
            tell(TuningEvent::Game(standings, entry));
        };
        let mut missing = ledger.standings().remaining().peekable();
        let mut collector = Collector::new(ledger, observe, warn);
        let mut pool = WorkerPool::new(SEATS.len());
        let mut optimiser = self.plan.optimiser(settings.seed);
        let mut last_saved = Instant::now();

        while tuned.games < settings.games {
            let first = tuned.games;
            let duels = optimiser.duels();
            let end = settings.games.min(first + duels.len() as u64 * games_per_duel);
            let fixtures: Vec<_> =
                std::iter::from_fn(|| missing.next_if(|fixture| fixture.number < end)).collect();
            let games_after = collector.standings().games() + fixtures.len() as u64;
            let is_logged = fixtures.is_empty();
            if is_logged && stop.is_requested() {
                // The folder has later values than these, and must keep them.
                return Err(MatchError::Stopped);
            } else if !is_logged {
                let start_player = &|fixture: &Fixture, player: usize, seated| {
                    let duel = &duels[((fixture.number - first) / games_per_duel) as usize];
                    self.variants.seat(SEATS[player], &duel[player], seated)
                };
                // Games in a row have the same values, so programs are started again less often.
                let share = fixtures.len().div_ceil(pool.size());
                let conditions = Conditions { contest, settings, start_player, stop };
                pool.play(fixtures.into_iter(), share, &conditions, &mut collector)?;
            }
            if collector.standings().games() < games_after {
                break;
            }
            optimiser.learn(leads.borrow().of_games(first, end));
            tuned.advance(end, optimiser.values());
            tell(TuningEvent::Round(tuned));
            if !is_logged && last_saved.elapsed() >= SAVE_INTERVAL {
                tuned.save(folder)?;
                last_saved = Instant::now();
            }
        }
        tuned.forfeits = collector.close()?.total_forfeits();
        Ok(())
    }

    fn open(&self, contest: &Match<G>, folder: &Path, stop: &Stop) -> Result<Ledger, MatchError> {
        let has_games = logged_games(folder).is_ok_and(|mut games| games.next().is_some());
        if !self.plan.is_stored_in(folder)? && has_games {
            return Err(FileError::new(folder, "holds a match; choose another folder").into());
        }
        let ledger = Ledger::open(&contest.settings, Some(folder), stop)?;
        self.plan.store_in(folder)?;
        Ok(ledger)
    }

    /// Plays the closing match, and gives its standings unless it was stopped before it began.
    fn close(
        &self,
        tuned: &Tuned,
        folder: &Path,
        stop: &Stop,
        tell: &dyn Fn(TuningEvent),
    ) -> Result<Option<Standings>, MatchError> {
        let observe = |standings: &Standings, entry: Option<&Entry>| {
            if let Some(entry) = entry {
                tell(TuningEvent::ClosingGame(standings, entry));
            }
        };
        let folder = folder.join(CLOSING_FOLDER);
        match self.closing_match(tuned).run(Some(&folder), stop, observe) {
            Err(MatchError::Stopped) => Ok(None),
            other => other.map(Some),
        }
    }

    /// The result against the start, from the openings that come after those it was tuned on.
    fn closing_match(&self, tuned: &Tuned) -> Match<G> {
        let players = [("tuned", tuned.present()), ("start", tuned.start())];
        let mut contest = self.between(players.clone(), self.plan.closing_games);
        for (entrant, (_, values)) in contest.settings.players.iter_mut().zip(players) {
            for (name, value) in self.variants.assignments(&values) {
                entrant.spec += &format!(" [{name}={value}]");
            }
        }
        let (openings, used) = (contest.openings, tuned.games.div_ceil(2));
        contest.openings = Openings::from_fn(move |round| openings.get(used + round));
        contest.settings.openings += &format!("; after the first {used}");
        contest
    }

    /// A match of `games` between two sets of values, each with its name.
    fn between(&self, players: [(&'static str, Vec<f64>); 2], games: u64) -> Match<G> {
        let Match { settings, openings, whole_board, solver, scorer, .. } = &self.conditions;
        let entrant = |name: &str| Entrant { name: name.to_owned(), ..settings.players[0].clone() };
        let mut settings = Settings { games, ..settings.clone() };
        settings.players = players.iter().map(|(name, _)| entrant(name)).collect();
        let factories = players.map(|(name, values)| self.variants.factory(name, values)).into();
        Match {
            settings,
            openings: openings.clone(),
            factories,
            whole_board: *whole_board,
            solver: solver.clone(),
            scorer: scorer.clone(),
        }
    }
}

/// Says why no tuning can be played under these settings, if none can.
fn check_conditions(settings: &Settings) -> Result<(), String> {
    if settings.players.len() != 1 {
        Err("one player is tuned at a time".to_owned())
    } else if settings.shard != Shard::WHOLE {
        Err("a tuning has no shards, since each round needs all the games before it".to_owned())
    } else if settings.sprt.is_some() {
        Err("a tuning has no SPRT, since its players change as it goes".to_owned())
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::tests::between;
    use crate::{Model, Sprt};

    #[test]
    fn a_tuning_is_of_one_player_with_no_shard_and_no_test() {
        let usual = || between("a", 8);
        assert_eq!(check_conditions(&usual()), Ok(()));
        let test = Sprt::new(0.0, 5.0, Model::Normalized).unwrap();
        for (settings, phrase) in [
            (between("ab", 8), "one player"),
            (Settings { shard: Shard::new(0, 2).unwrap(), ..usual() }, "no shards"),
            (Settings { sprt: Some(test), ..usual() }, "no SPRT"),
        ] {
            assert!(check_conditions(&settings).unwrap_err().contains(phrase), "{phrase}");
        }
    }
}
