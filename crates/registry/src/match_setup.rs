//! What a match and a tuning run have in common.

use std::sync::Arc;

use plywood_arena::{
    Entrant, Match, MatchError, Openings, PlayerFactory, Scorer, Settings, Solver, TimeControl,
};
use plywood_game::Stop;
use plywood_players::{Identity, Oversight, Recipe, Scope};

use crate::error::{Error, Warn};
use crate::matches::MatchOptions;
use crate::openings;
use crate::openings::HasOpenings;
use crate::protocol_log::ProtocolLog;
use crate::registered::read_rules;

/// How the games of a match are ended and counted.
pub(crate) trait Refereed: HasOpenings {
    /// Makes a solver of the positions that have at most so many empty cells.
    const SOLVER: Option<fn(u32) -> Solver<Self>> = None;

    /// The margin by which a game is lost that is not played out.
    fn whole_board(&self) -> f64 {
        1.0
    }

    /// What counts a game whose last move does not yet give the result.
    fn scorer(&self) -> Option<Arc<dyn Scorer<Self>>> {
        None
    }
}

type Overseer = Box<dyn Fn(&str) -> Oversight + Send + Sync>;

/// All that a match needs but its players.
pub(crate) struct MatchSetup<G: Refereed> {
    pub game: G,
    pub settings: Settings,
    /// What the players' texts are read in.
    pub scope: Scope,
    openings: Openings<G>,
}

impl<G: Refereed> MatchSetup<G> {
    pub fn new(
        mut settings: Settings,
        options: &MatchOptions,
        warn: &mut Warn,
    ) -> Result<Self, Error> {
        let game: G = read_rules(&settings.rules)?;
        settings.rules = game.rule_values();
        for rule in G::RULES {
            settings.rules.retain(|name, value| name != rule.name || rule.implied != Some(value));
        }
        let scope = Scope {
            timed: settings.time_control.is_timed(),
            match_clock: Some(settings.time_control.start()),
            time_margin: settings.time_control.time_margin,
            timeout: options.timeout,
            ..Scope::default()
        };
        let (openings, description) = match (&options.openings, options.handicap) {
            (None, Some(stones)) => {
                openings::with_handicap(&game, stones, options.opening_moves, settings.seed)?
            }
            (Some(path), _) => openings::from_file(&game, path, options.opening_moves, warn)?,
            (None, None) => openings::own(&game, options.opening_moves, settings.seed),
        };
        settings.openings = description;
        Ok(Self { game, settings, scope, openings })
    }

    /// Adds a player to the settings.
    pub fn enter(&mut self, name: &str, spec: &str, recipe: &Recipe<G>) -> &mut Entrant {
        let shared = self.settings.time_control;
        let entrant = self.settings.add_player(name, spec);
        entrant.checksum = recipe.checksum;
        entrant.built_in_weights.clone_from(&recipe.built_in_weights);
        let Identity { program_files, portable_text, dir, .. } = recipe.identity();
        entrant.contents = program_files;
        entrant.portable_spec = portable_text;
        entrant.dir = dir;
        entrant.time_control = recipe.clock.map(|own| TimeControl {
            move_time: own.per_move,
            game_time: own.remaining,
            increment: own.increment,
            ..shared
        });
        entrant
    }

    pub fn contest(&self, factories: Vec<PlayerFactory<G>>) -> Match<G> {
        let mut contest = Match::new(self.settings.clone(), self.openings.clone(), factories);
        contest.whole_board = self.game.whole_board();
        contest.scorer = self.game.scorer();
        let solver = self.settings.adjudication.empties.zip(G::SOLVER);
        contest.solver = solver.map(|(empties, make)| Arc::new(move || make(empties)) as _);
        contest
    }
}

/// Ends the set-up: calls `play` with what gives the oversight of a player by its name, and warns
/// if the protocol log could not be written.
pub(crate) fn oversee<T>(
    options: &MatchOptions,
    stop: &Stop,
    warn: &mut Warn,
    play: impl FnOnce(Overseer, &mut Warn) -> Result<T, MatchError>,
) -> Result<T, Error> {
    if let Some(announce) = options.when_set_up {
        announce(stop);
    }
    let log = options.protocol_log.as_deref().map(ProtocolLog::open).transpose()?.map(Arc::new);
    let (stop, shared_log) = (stop.clone(), log.clone());
    let overseer = move |player: &str| {
        let player = player.to_owned();
        let listener =
            |log: Arc<ProtocolLog>| Arc::new(move |line: &str| log.write(&player, line)) as _;
        Oversight { stop: stop.clone(), listener: shared_log.clone().map(listener) }
    };
    let outcome = play(Box::new(overseer), warn);
    if let Some(failure) = log.and_then(|log| log.failure()) {
        warn(&failure.to_string());
    }
    Ok(outcome?)
}
