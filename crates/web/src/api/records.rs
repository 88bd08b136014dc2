//! Games in and out, in the formats of other programs.

use axum::Json;
use plywood_game::Stop;
use plywood_registry::{Details, GameText, Imported, export_game};
use serde::{Deserialize, Serialize};

use super::{Files, Given, Shared, Upload, within_limit};
use crate::limits;
use crate::refusal::Refusal;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ExportQuestion {
    game: GameText,
    format: String,
    #[serde(default)]
    black: String,
    #[serde(default)]
    white: String,
    #[serde(default)]
    details: Details,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Exported {
    text: String,
}

pub(super) async fn import(app: Shared, Upload(bytes): Upload) -> Result<Json<Imported>, Refusal> {
    import_files(app, Files(vec![(String::new(), bytes)])).await
}

pub(super) async fn import_files(
    app: Shared,
    Files(files): Files<{ limits::BODY_BYTES }>,
) -> Result<Json<Imported>, Refusal> {
    let read = move |stop: &Stop| {
        let files: Vec<_> = files.iter().map(|(name, bytes)| (&name[..], &bytes[..])).collect();
        Ok(plywood_registry::import_files(&files, limits::IMPORTED_GAMES, stop)?)
    };
    // Replaying thousands of games of Go takes as long as a search.
    app.searches.answer(limits::SEARCH_TIME, read).await.map(Json)
}

pub(super) async fn export(
    Given(ExportQuestion { game, format, black, white, details }): Given<ExportQuestion>,
) -> Result<Json<Exported>, Refusal> {
    let text = export_game(within_limit(&game)?, &format, [&black, &white], details)?;
    Ok(Json(Exported { text }))
}
