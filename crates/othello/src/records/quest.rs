//! The JSON of the Othello Quest server: one game, a list of them, or one on each line.

use plywood_game::EndedBy;
use serde_json::{Deserializer, Value};

use super::collection::Entry;
use super::errors::{Cause, RecordsError};
use super::game::{GameRecord, Info, RecordedResult};
use super::replay::Replay;
use crate::{Move, Position};

/// A game that is given up is lost by the whole board.
const FORFEITED_DISCS: f64 = 64.0;

pub(super) fn recognises(text: &str) -> Result<bool, RecordsError> {
    let object = text.trim_start_matches(|c: char| c == '[' || c.is_whitespace()).strip_prefix('{');
    let is_json = object.is_some_and(|keys| keys.trim_start().starts_with('"'));
    if is_json && !(text.contains("\"position\"") && text.contains("\"players\"")) {
        return Err(RecordsError::Other("JSON, but not Othello Quest's"));
    }
    Ok(is_json)
}

pub(super) fn games(text: &str) -> impl Iterator<Item = Entry> {
    let values = Deserializer::from_str(text).into_iter::<Value>();
    values.flat_map(|value| {
        let (games, fault) = match value {
            Ok(value) => (unlisted(value), None),
            Err(cause) => (Vec::new(), Some((Some(cause.line()), Err(Cause::bad(cause))))),
        };
        games.into_iter().map(|game| (None, read(&game))).chain(fault)
    })
}

fn unlisted(mut value: Value) -> Vec<Value> {
    match value.get_mut("games").map(Value::take).unwrap_or(value) {
        Value::Array(games) => games,
        game => vec![game],
    }
}

fn read(game: &Value) -> Result<GameRecord, Cause> {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let position = &game["position"];
    if game["gtype"].as_str().is_some_and(|kind| !kind.starts_with("reversi")) {
        return Err(Cause::other_game());
    }
    if let Some(size) = position["size"].as_u64().filter(|&size| size != 8) {
        return Err(Cause::other_size(size));
    }
    let turns = position["moves"].as_array().ok_or(Cause::bad("it has no list of moves"))?;
    let mut replay = start(&text(&position["startPos"]))?;
    let mut verdict = None;
    for turn in turns {
        match (turn["m"].as_str(), turn["s"].as_str()) {
            (Some("-"), _) => replay.play(Move::Pass)?,
            (Some(word), _) => replay.play_word(word, None)?,
            (None, Some(status)) => verdict = early_end(status, replay.position()),
            (None, None) => return Err(Cause::bad("a turn has neither a move nor a status")),
        }
    }
    let [black, white] = [0, 1].map(|index| text(&game["players"][index]["name"]));
    Ok(replay.finish(Info { date: text(&game["created"]), verdict, ..Info::new(black, white) }))
}

/// A game may begin after some moves that the server chose.
fn start(opening: &str) -> Result<Replay, Cause> {
    if let Ok(position) = opening.parse() {
        return Ok(Replay::new(position));
    }
    let mut replay = Replay::new(Position::START);
    replay.play_text(opening)?;
    Ok(replay)
}

/// A status such as `LOSE:RESIGN` is that of the side whose turn it is.
fn early_end(status: &str, position: Position) -> Option<RecordedResult> {
    let (outcome, reason) = status.split_once(':')?;
    let margin = match outcome {
        "WIN" => FORFEITED_DISCS,
        "LOSE" => -FORFEITED_DISCS,
        _ => return None,
    };
    let ending = match reason {
        "RESIGN" | "DISCONNECT" => EndedBy::Resignation,
        _ if reason.starts_with("TIME") => EndedBy::Timeout,
        _ => return None,
    };
    Some(RecordedResult { margin: position.mover.signed(margin), ending })
}
