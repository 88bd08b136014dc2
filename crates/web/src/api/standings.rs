//! The standings of the match that the server was started with.

use std::collections::BTreeMap;

use axum::Json;
use plywood_arena::{
    Figures, Hypothesis, MatchReader, PlayerSummary, Results, Sprt, Standings, Summary, Tally,
};
use plywood_registry::find;
use serde::Serialize;

use super::{Shared, with_match};
use crate::refusal::Refusal;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Overview {
    game: String,
    rules: BTreeMap<String, String>,
    games: u64,
    /// None if only a test ends the match.
    scheduled_games: Option<u64>,
    finished: bool,
    /// Whether a runner is playing it now, if that can be told.
    running: Option<bool>,
    players: Vec<Standing>,
    /// The likelihood that the first player is the stronger.
    los: Option<f64>,
    test: Option<Test>,
    history: Vec<Checkpoint>,
    warning: Option<String>,
}

/// One player's games against all the others.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Standing {
    name: String,
    wins: u64,
    draws: u64,
    losses: u64,
    score: Option<f64>,
    mean_margin: Option<f64>,
    /// Over its opponent if it has only one, and else over the mean of all the players.
    elo: Option<f64>,
    elo_error: Option<f64>,
    cpu_seconds: f64,
    forfeits: u64,
    against: Vec<Option<[u64; 3]>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Test {
    /// The Elo of H0 and of H1, and its kind.
    hypotheses: String,
    llr: Option<f64>,
    bounds: (f64, f64),
    verdict: Option<Hypothesis>,
}

/// The first player's Elo after some of its games.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Checkpoint {
    games: u64,
    elo: f64,
    elo_error: f64,
}

pub(super) async fn standings(app: Shared) -> Result<Json<Overview>, Refusal> {
    with_match(app, |followed| Ok(Overview::of(&followed.reader))).await
}

impl Overview {
    fn of(reader: &MatchReader) -> Self {
        let standings = reader.standings();
        let settings = standings.settings();
        let Summary { players, results, finished, .. } = Summary::new(standings);
        let Figures { los, llr, verdict, .. } = results.figures;
        let test = |test: Sprt| Test {
            hypotheses: test.to_string(),
            llr,
            bounds: test.llr_bounds(),
            verdict,
        };
        let standing = |(index, summary)| Standing::of(standings, index, summary);
        Self {
            game: settings.game.clone(),
            rules: find(&settings.game)
                .map_or_else(|_| settings.rules.clone(), |game| game.rules_of(settings)),
            games: standings.games(),
            scheduled_games: (!settings.is_open_ended()).then(|| standings.scheduled_games()),
            finished,
            running: reader.is_being_played(),
            players: (0..).zip(players).map(standing).collect(),
            los,
            test: settings.sprt.map(test),
            history: standings.history().filter_map(Checkpoint::of).collect(),
            warning: (standings.dead_stone_warning().or_else(|| standings.repeat_warning()))
                .or_else(|| reader.gap_warning()),
        }
    }
}

impl Standing {
    fn of(standings: &Standings, player: usize, summary: PlayerSummary) -> Self {
        let Results { wins, draws, losses, mean_margin, figures, .. } =
            standings.total(player).into();
        let (elo, elo_error) = match standings.settings().players.len() {
            2 => (figures.elo, figures.elo_error),
            _ => (Some(summary.rating), Some(summary.rating_error)),
        };
        Self {
            name: summary.name,
            wins,
            draws,
            losses,
            score: figures.score,
            mean_margin,
            elo,
            elo_error,
            cpu_seconds: summary.cpu_seconds,
            forfeits: summary.forfeits,
            against: summary.against,
        }
    }
}

impl Checkpoint {
    fn of(tally: Tally) -> Option<Self> {
        let (elo, elo_error) = (tally.elo()?, tally.outcomes().elo_error()?);
        Some(Self { games: tally.games(), elo, elo_error })
    }
}
