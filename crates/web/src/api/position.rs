//! Where a game stands after its moves.

use axum::Json;
use plywood_game::Side;
use plywood_registry::{GameText, Snapshot, View};
use serde::Deserialize;

use super::{Given, Shared, beside_the_server, replay};
use crate::refusal::Refusal;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    game: GameText,
    dead: Option<Vec<String>>,
    toggle: Option<String>,
    #[serde(default)]
    ownership: bool,
    undo: Option<Side>,
}

pub(super) async fn position(
    app: Shared,
    Given(Question { game, dead, toggle, ownership, undo }): Given<Question>,
) -> Result<Json<Snapshot>, Refusal> {
    let record = replay(&game)?;
    let view = View { dead, toggle, ownership, undo, seed: app.seed };
    beside_the_server(move || Ok(record.view(&view)?)).await
}
