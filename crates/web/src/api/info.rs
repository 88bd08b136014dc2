//! What the server offers, and how busy it is.

use std::collections::BTreeMap;

use axum::Json;
use plywood_registry::{Control, GAMES, GameKind, Level, RuleValues};
use serde::Serialize;

use super::Shared;
use crate::limits;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Info {
    version: &'static str,
    has_match: bool,
    /// The usual port, if the server had to take another.
    busy_port: Option<u16>,
    /// How many games the archive has that the server was started with.
    archive_games: usize,
    running_searches: usize,
    games: Vec<GameInfo>,
    /// The opponents in each game that a person can play.
    levels: BTreeMap<&'static str, &'static [Level]>,
    limits: Limits,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GameInfo {
    name: &'static str,
    title: &'static str,
    /// The default of each rule.
    rules: RuleValues,
    controls: &'static [Control],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Limits {
    body_bytes: usize,
    moves: usize,
    searches: usize,
    seconds: u64,
}

pub(super) async fn info(app: Shared) -> Json<Info> {
    let playable = GAMES.iter().filter(|game| !game.levels.is_empty());
    let about = |game: &GameKind| GameInfo {
        name: game.name,
        title: game.title,
        rules: game.default_rules(),
        controls: game.controls,
    };
    Json(Info {
        version: env!("CARGO_PKG_VERSION"),
        has_match: app.watch.is_some(),
        busy_port: app.busy_port,
        archive_games: app.archives.own.archive.games().len(),
        running_searches: app.searches.running(),
        games: GAMES.iter().map(about).collect(),
        levels: playable.map(|game| (game.name, game.levels)).collect(),
        limits: Limits {
            body_bytes: limits::BODY_BYTES,
            moves: limits::MOVES,
            searches: limits::SEARCHES,
            seconds: limits::SEARCH_TIME.as_secs(),
        },
    })
}
