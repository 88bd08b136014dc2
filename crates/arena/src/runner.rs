//! A match from its start to its end.

use std::path::Path;
use std::sync::Arc;

use plywood_files::FileError;
use plywood_game::{Notation, Player, PlayerError, Stop};

use crate::adjudication::SolverFactory;
use crate::collector::Collector;
use crate::folder::Ledger;
use crate::schedule::Fixture;
use crate::seat::Seat;
use crate::shared_test::SharedTest;
use crate::worker::Conditions;
use crate::worker_pool::WorkerPool;
use crate::{Entry, Openings, Scorer, Settings, Standings};

/// Makes one player. Each thread of a match has its own, and makes it again after a forfeit.
pub type PlayerFactory<G> = Box<dyn Fn() -> Result<Box<dyn Player<G>>, PlayerError> + Send + Sync>;

/// A match that is ready to run.
pub struct Match<G: Notation> {
    pub(crate) settings: Settings,
    pub(crate) openings: Openings<G>,
    pub(crate) factories: Vec<PlayerFactory<G>>,
    /// The margin by which a resignation or a forfeit loses, which is at first one point.
    pub whole_board: f64,
    /// Makes each thread's solver, for [`Adjudication::empties`](crate::Adjudication::empties).
    pub solver: Option<SolverFactory<G>>,
    /// What deals with dead stones. Without one, a game's last move gives its result.
    pub scorer: Option<Arc<dyn Scorer<G>>>,
}

/// Why a match cannot be run or read.
#[derive(Debug, thiserror::Error)]
pub enum MatchError {
    /// The settings make no match or no test, or the folders to merge are not one match's shards.
    #[error("{0}")]
    Settings(String),
    /// The player of this name failed before the first game, or when it was started again.
    #[error("{0} cannot start: {1}{words}", words = last_words(.1))]
    CannotStart(String, PlayerError),
    /// A match's folder cannot be used.
    #[error(transparent)]
    File(#[from] FileError),
    /// The system has no thread to play on.
    #[error("cannot start a thread: {0}")]
    Threads(std::io::Error),
    /// A stop was requested before the standings were known.
    #[error("stopped before the first game")]
    Stopped,
}

fn last_words(fault: &PlayerError) -> String {
    let words = fault.stderr.trim().replace(|c: char| c.is_control() && c != '\n', " ");
    if words.is_empty() { words } else { format!("; its standard error ends with:\n{words}") }
}

impl<G: Notation> Match<G> {
    /// A match between the players of `settings`, which `factories` make, in the same order.
    pub fn new(
        settings: Settings,
        openings: Openings<G>,
        factories: Vec<PlayerFactory<G>>,
    ) -> Self {
        Self { settings, openings, factories, whole_board: 1.0, solver: None, scorer: None }
    }

    /// Plays the match, as many games at a time as the current rayon pool has threads.
    ///
    /// With a `folder`, each game is logged there, and those that it already has are not played
    /// again; it may have been made with fewer games, or without the last players. `observe` sees
    /// the standings at the start, and then each new game as well. Once `stop` is requested, the
    /// games under way are dropped. So are the last second's forfeits, since what stopped the
    /// match may have stopped its engines first.
    ///
    /// A shard of a test plays until the shards in the folders beside its own have a verdict together,
    /// and gives their joint standings.
    pub fn run(
        &self,
        folder: Option<&Path>,
        stop: &Stop,
        observe: impl FnMut(&Standings, Option<&Entry>),
    ) -> Result<Standings, MatchError> {
        self.run_with_warnings(folder, stop, observe, |_| {})
    }

    /// The same for a match with other programs. `warn` hears what the user should know, such as
    /// that one will not keep to the clock.
    pub fn run_with_warnings(
        &self,
        folder: Option<&Path>,
        stop: &Stop,
        mut observe: impl FnMut(&Standings, Option<&Entry>),
        mut warn: impl FnMut(&str),
    ) -> Result<Standings, MatchError> {
        if self.settings.is_shared_test() && folder.is_none() {
            let cause = "the shards of an SPRT read each other's games, so each needs a folder, \
                         beside the others'";
            return Err(MatchError::Settings(cause.to_owned()));
        }
        // Before the folder is made, so that a mistyped command does not become its settings.
        let settings = self.try_out(stop, &mut warn)?;
        let ledger = Ledger::open(&settings, folder, stop)?;
        observe(ledger.standings(), None);

        let settings = &ledger.standings().settings().clone();
        let start_player = &|_: &Fixture, player: usize, seat: Option<Seat<G>>| {
            seat.map_or_else(|| self.factories[player]().map(Seat::new), Ok)
        };
        let observe = &mut |standings: &Standings, entry: &Entry| observe(standings, Some(entry));
        let mut collector = Collector::new(ledger, observe, &mut warn);
        let conditions = Conditions { contest: self, settings, start_player, stop };
        let mut pool = WorkerPool::new(settings.players.len());
        let Some(folder) = folder.filter(|_| settings.is_shared_test()) else {
            if !collector.standings().is_finished() {
                pool.play(collector.standings().remaining(), 1, &conditions, &mut collector)?;
            }
            return Ok(collector.close()?);
        };
        // A pair that two shards have played may count otherwise once both copies are there. So only
        // a fresh reading after this shard's last game can end its part.
        let settings = &Settings {
            allow_changed_players: self.settings.allow_changed_players,
            ..settings.clone()
        };
        loop {
            let mut test = SharedTest::open(folder, settings, stop)?;
            if test.standings().is_finished() || stop.is_requested() {
                collector.close()?;
                return Ok(test.standings().clone());
            }
            let own = collector.standings().clone();
            let fixtures = test.by_ref().flat_map(|pair| own.remaining_in(pair));
            pool.play(fixtures, 1, &conditions, &mut collector)?;
            test.failure.map_or(Ok(()), Err)?;
        }
    }

    /// Starts each player once. Gives the settings, with the names that programs gave themselves.
    pub(crate) fn try_out(
        &self,
        stop: &Stop,
        warn: &mut dyn FnMut(&str),
    ) -> Result<Settings, MatchError> {
        self.check().map_err(MatchError::Settings)?;
        let opening = self.openings.most_demanding().record;
        let mut own_names = Vec::new();
        for (index, (entrant, factory)) in
            self.settings.players.iter().zip(&self.factories).enumerate()
        {
            let clock = self.settings.time_control_of(index).start();
            let tried = factory().and_then(|mut player| {
                player.new_game(self.settings.seed)?;
                let program = player.as_program();
                own_names.push(program.as_ref().and_then(|it| it.own_name()).map(str::to_owned));
                program.map_or(Ok(None), |program| program.try_out(&opening, &clock))
            });
            let name = entrant.name.clone();
            match tried {
                Ok(None) => {}
                Ok(Some(warning)) => warn(&format!("{name} {warning}")),
                Err(_) if stop.is_requested() => return Err(MatchError::Stopped),
                Err(fault) => return Err(MatchError::CannotStart(name, fault)),
            }
        }
        Ok(self.settings.with_own_names(&own_names))
    }

    fn check(&self) -> Result<(), String> {
        self.settings.check()?;
        if self.factories.len() != self.settings.players.len() {
            Err("each player needs one factory".to_owned())
        } else if self.settings.adjudication.empties.is_some() && self.solver.is_none() {
            Err(format!("{} has no solver to end games by", self.settings.game))
        } else {
            Ok(())
        }
    }
}
