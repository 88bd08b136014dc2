//! `ply-match`, end to end.

#[path = "../../examples/connect_four.rs"]
#[allow(dead_code, reason = "its `main` only prints what is checked here")]
mod connect_four;

mod adjudication;
mod blunders;
#[cfg(unix)]
mod bots;
#[cfg(unix)]
mod clocks;
#[cfg(unix)]
mod engines;
mod folders;
#[cfg(unix)]
mod identity;
mod input;
#[cfg(unix)]
mod mock;
mod playing;
mod ratings;
mod reports;
#[cfg(unix)]
mod scoring;
mod shards;
#[cfg(unix)]
mod submit;
#[cfg(unix)]
mod troubles;
mod tuning;

use serde_json::Value;

use crate::common::{Folder, json_lines};

/// The lines of a match's log.
fn log(folder: &Folder, name: &str) -> Vec<Value> {
    json_lines(&std::fs::read(folder.path(name).join("games.jsonl")).unwrap())
}

/// A match's games in the order of its schedule, without the times, which vary from run to run.
fn games(folder: &Folder, name: &str) -> Vec<Value> {
    let mut games = log(folder, name);
    for game in &mut games {
        game.as_object_mut().unwrap().retain(|key, _| !key.ends_with("seconds"));
    }
    games.sort_by_key(|game| game["game"].as_u64());
    games
}

/// The last line of a `ply-match` command that succeeds.
fn summary(folder: &Folder, arguments: &str) -> Value {
    folder.json(&format!("ply-match {arguments}")).pop().unwrap()
}

fn opening(game: &Value) -> &[Value] {
    &game["moves"].as_array().unwrap()[..game["opening"].as_u64().unwrap() as usize]
}

#[test]
fn a_new_game_gets_the_conformance_suite_the_searches_and_matches() {
    let standings = connect_four::tournament(10).unwrap();
    let random = standings.settings().player_named("random").unwrap();
    assert!(standings.is_finished() && standings.total_forfeits() == 0);
    for search in 0..random {
        assert!(standings.between(search, random).unwrap().score() > 0.6, "player {search}");
    }
}
