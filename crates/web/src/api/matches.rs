//! The match that the server was started with, as its folder has it at each request.

use std::collections::BTreeMap;
use std::sync::PoisonError;

use axum::Json;
use axum::extract::Query;
use axum::extract::rejection::QueryRejection;
use plywood_arena::{
    Entry, Figures, Hypothesis, MatchReader, PlayerSummary, Sprt, Standings, Summary, Tally,
};
use serde::{Deserialize, Serialize};

use super::{Shared, beside_the_server};
use crate::limits;
use crate::refusal::{Code, Refusal};
use crate::watch::{Filter, Followed, Outcome};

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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Page {
    #[serde(default)]
    skip: usize,
    count: Option<usize>,
    /// The number of a game, whose page is wanted in place of the one at `skip`.
    around: Option<u64>,
    player: Option<String>,
    result: Option<Outcome>,
    #[serde(default)]
    forfeit: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Games {
    games: Vec<Entry>,
    /// How many of the games that the filter admits come before these, and how many there are.
    skip: usize,
    total: usize,
}

pub(super) async fn standings(app: Shared) -> Result<Json<Overview>, Refusal> {
    with_match(app, |followed| Ok(Overview::of(&followed.reader))).await
}

pub(super) async fn games(
    app: Shared,
    page: Result<Query<Page>, QueryRejection>,
) -> Result<Json<Games>, Refusal> {
    let Query(page) = page.map_err(Refusal::bad_request)?;
    with_match(app, move |followed| page.of(followed)).await
}

/// A long log takes too long to read on the server's thread.
async fn with_match<T: Send + 'static>(
    app: Shared,
    answer: impl FnOnce(&mut Followed) -> Result<T, Refusal> + Send + 'static,
) -> Result<Json<T>, Refusal> {
    let absent = |message| Refusal::new(Code::NotFound, message);
    beside_the_server(move || {
        let watch =
            app.watch.as_ref().ok_or(absent("there is no match: start with --match DIR"))?;
        let mut watch = watch.lock().unwrap_or_else(PoisonError::into_inner);
        let followed = watch.look().map_err(Refusal::failed)?;
        answer(followed.ok_or(absent("the folder has no match in it yet"))?)
    })
    .await
}

impl Overview {
    fn of(reader: &MatchReader) -> Self {
        let standings = reader.standings();
        let settings = standings.settings();
        let Summary { players, figures: Figures { los, llr, verdict, .. }, finished, .. } =
            Summary::new(standings);
        let test = |test: Sprt| Test {
            hypotheses: test.to_string(),
            llr,
            bounds: test.llr_bounds(),
            verdict,
        };
        let standing = |(index, summary)| Standing::of(standings, index, summary);
        Self {
            game: settings.game.clone(),
            rules: settings.rules.clone(),
            games: standings.games(),
            scheduled_games: (!settings.is_open_ended()).then(|| standings.scheduled_games()),
            finished,
            running: reader.is_being_played(),
            players: (0..).zip(players).map(standing).collect(),
            los,
            test: settings.sprt.map(test),
            history: standings.history().filter_map(Checkpoint::of).collect(),
            warning: standings.dead_stone_warning().or_else(|| standings.repeat_warning()),
        }
    }
}

impl Page {
    fn of(self, followed: &mut Followed) -> Result<Games, Refusal> {
        let most = limits::LISTED_GAMES;
        let count = self.count.unwrap_or(most);
        if count > most {
            return Err(Refusal::bad_request(format_args!("count is at most {most}, not {count}")));
        }
        let settings = followed.reader.standings().settings();
        let player_named = |name: String| {
            let unknown = || Refusal::bad_request(format_args!("no player is named {name:?}"));
            settings.player_named(&name).ok_or_else(unknown)
        };
        let player = self.player.map(player_named).transpose()?;
        let filter = Filter { player, result: self.result, forfeit: self.forfeit };
        let found = followed.find(filter).map_err(Refusal::failed)?;
        let skip = match self.around {
            Some(wanted) => {
                let absent = || Refusal::new(Code::NotFound, format!("no game {wanted} is listed"));
                let place = found.iter().position(|&(_, it)| it == wanted).ok_or_else(absent)?;
                place - place % count.max(1)
            }
            None => self.skip,
        };
        let places: Vec<_> = found.iter().skip(skip).take(count).map(|&(place, _)| place).collect();
        let games = followed.games_at(&places).map_err(Refusal::failed)?;
        Ok(Games { games, skip, total: found.len() })
    }
}

impl Standing {
    fn of(standings: &Standings, player: usize, summary: PlayerSummary) -> Self {
        let tally = standings.total(player);
        let has_played = tally.games() > 0;
        let (elo, elo_error) = match standings.settings().players.len() {
            2 => (tally.outcomes().elo(), tally.outcomes().elo_error()),
            _ => (Some(summary.rating), Some(summary.rating_error)),
        };
        Self {
            name: summary.name,
            wins: tally.wins,
            draws: tally.draws,
            losses: tally.losses,
            score: has_played.then(|| tally.score()),
            mean_margin: has_played.then(|| tally.mean_margin()),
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
        let outcomes = tally.outcomes();
        Some(Self { games: tally.games(), elo: outcomes.elo()?, elo_error: outcomes.elo_error()? })
    }
}
