//! The games of the match that the server was started with, filtered and a page at a time.

use axum::Json;
use axum::extract::Query;
use axum::extract::rejection::QueryRejection;
use plywood_arena::Entry;
use serde::{Deserialize, Serialize};

use super::{Shared, with_match};
use crate::limits;
use crate::refusal::{Code, Refusal};
use crate::watch::{Filter, Followed, Outcome};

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

pub(super) async fn games(
    app: Shared,
    page: Result<Query<Page>, QueryRejection>,
) -> Result<Json<Games>, Refusal> {
    let Query(page) = page.map_err(Refusal::bad_request)?;
    with_match(app, move |followed| page.of(followed)).await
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
