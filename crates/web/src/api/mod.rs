//! The routes under `/api/v1`. Their paths and keys are a promise, which `docs/web.md` states.

mod archives;
mod explorer;
mod info;
mod match_games;
mod position;
mod practice;
mod records;
mod review;
mod standings;
mod thinking;
#[cfg(test)]
mod typescript;
mod upload;

use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Json, Router};
use plywood_game::Record;
use plywood_othello::Othello;
use plywood_othello_explorer::Explorer;
use plywood_registry::{AnyRecord, GameText};
use tokio::task::spawn_blocking;

use self::archives::Archives;
use self::upload::{Files, Given, Upload};
use crate::refusal::{Code, Refusal};
use crate::searches::Searches;
use crate::watch::{Followed, Watch};
use crate::{Options, limits};

/// What all requests share.
pub(crate) struct App {
    searches: Searches,
    watch: Option<Mutex<Watch>>,
    archives: Archives,
    threads: usize,
    seed: u64,
    busy_port: Option<u16>,
}

type Shared = axum::extract::State<Arc<App>>;

pub(crate) fn routes(
    options: &Options,
    busy_port: Option<u16>,
    watch: Option<Watch>,
    explorer: Explorer,
) -> Router {
    let Options { threads, seed, .. } = *options;
    let watch = watch.map(Mutex::new);
    let archives = Archives { own: explorer, sent: Mutex::default() };
    let app = App { searches: Searches::new(), watch, archives, threads, seed, busy_port };
    let wrong_method = async || Refusal::new(Code::WrongMethod, "this route takes another method");
    Router::new()
        .route("/info", get(info::info))
        .route("/position", post(position::position))
        .route("/move", post(thinking::choose))
        .route("/analysis", post(thinking::analyze))
        .route("/review", post(review::review))
        .route("/import", post(records::import))
        .route("/import/files", post(records::import_files))
        .route("/explore", post(explorer::explore))
        .route("/archive", post(archives::open).layer(DefaultBodyLimit::max(limits::ARCHIVE_BYTES)))
        .route("/practice", post(practice::practice))
        .route("/export", post(records::export))
        .route("/match", get(standings::standings))
        .route("/match/games", get(match_games::games))
        .method_not_allowed_fallback(wrong_method)
        .layer(DefaultBodyLimit::max(limits::BODY_BYTES))
        .with_state(Arc::new(app))
}

/// The game of a request, unless it is too long.
fn replay(game: &GameText) -> Result<Box<dyn AnyRecord>, Refusal> {
    Ok(plywood_registry::replay(within_limit(game)?)?)
}

fn within_limit(game: &GameText) -> Result<&GameText, Refusal> {
    let count = game.moves.len();
    if count > limits::MOVES {
        let message = format!("the game has {count} moves, and the limit is {}", limits::MOVES);
        return Err(Refusal::new(Code::TooLarge, message));
    }
    Ok(game)
}

fn replay_othello(game: &GameText) -> Result<Record<Othello>, Refusal> {
    Ok(plywood_registry::replay_othello(within_limit(game)?)?)
}

/// Answers from the match as its folder has it now. A long log is slow to read.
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

/// For work that is too slow for the server's thread, yet must not wait for a search.
async fn beside_the_server<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<Json<T>, Refusal> {
    spawn_blocking(work).await.map_err(Refusal::failed)?.map(Json)
}
