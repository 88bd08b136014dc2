//! What was lost at each move of a game.

use plywood_registry::{GameText, Judgement, ReviewOptions};
use serde::Deserialize;

use super::{Given, Shared, replay};
use crate::limits;
use crate::refusal::{Code, Refusal};
use crate::searches::Findings;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    game: GameText,
    depth: Option<u32>,
    playouts: Option<u64>,
    /// How many of the first moves to leave out.
    #[serde(default)]
    skip: usize,
}

pub(super) async fn review(
    app: Shared,
    Given(Question { game, depth, playouts, skip }): Given<Question>,
) -> Result<Findings<Judgement>, Refusal> {
    let options = ReviewOptions { depth, playouts, seed: app.seed };
    // A refusal must come before the answer has begun.
    drop(replay(&game)?.reviewer(options)?);
    let findings = app.searches.start(limits::SEARCH_TIME, move |stop, send| {
        let parts = Vec::from_iter(game.earlier_parts().chain([game.clone()]));
        for part in parts.iter().rev() {
            let record = replay(part)?;
            let (mut judge, first) =
                (record.reviewer(options)?, part.moves.len() - record.text().moves.len());
            for index in (skip.max(first)..part.moves.len()).rev() {
                let mut judgement = judge(index - first, stop).ok_or_else(out_of_time)?;
                judgement.number += first;
                send(judgement);
            }
        }
        Ok(())
    });
    findings.await
}

fn out_of_time() -> Refusal {
    let most = limits::SEARCH_TIME.as_secs();
    Refusal::new(Code::OutOfTime, format!("the review reached its limit of {most} seconds"))
}
