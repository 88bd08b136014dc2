//! `ply-match blunders`.

use serde_json::Value;

use super::{games, summary};
use crate::common::Folder;

fn total(found: &Value, key: &str) -> f64 {
    found["phases"].as_array().unwrap().iter().map(|phase| phase[key].as_f64().unwrap()).sum()
}

#[test]
fn exact_losses_add_up_to_the_margins_and_the_opening_is_not_counted() {
    let folder = Folder::new();
    let run =
        "run othello random:name=A engine:name=B,exact=20 --opening-moves 48 --games 6 --out m";
    let result = summary(&folder, run);
    let [ours, theirs] =
        ["A", "B"].map(|name| summary(&folder, &format!("blunders m --player {name} --top 3")));
    // Each opening is played from both sides, so their values cancel out.
    assert_eq!(total(&ours, "loss"), (-6.0 * result["mean_margin"].as_f64().unwrap()).round());
    assert!(total(&theirs, "loss") == 0.0 && theirs["blunders"][0].is_null(), "{theirs}");
    let chosen = |game: &Value| {
        game["moves"].as_array().unwrap()[48..].iter().filter(|&mv| mv != "pass").count()
    };
    assert_eq!(
        total(&ours, "moves") + total(&theirs, "moves"),
        games(&folder, "m").iter().map(chosen).sum::<usize>() as f64
    );

    let listed = ours["blunders"].as_array().unwrap();
    assert!(
        listed.len() == 3
            && listed.is_sorted_by(|one, other| one["loss"].as_f64() >= other["loss"].as_f64())
    );
    let worst = &listed[0];
    let solved =
        &folder.json(&format!("ply-othello solve --all-moves --position={}", worst["position"]))[0];
    let score_of = |key: &str| {
        let mut moves = solved["moves"].as_array().unwrap().iter();
        moves.find(|found| found["move"] == worst[key]).unwrap()["score"].as_f64().unwrap()
    };
    assert_eq!(Some(score_of("best")), solved["score"].as_f64());
    assert_eq!(Some(score_of("best") - score_of("move")), worst["loss"].as_f64());
    assert!(
        folder
            .text("ply-match blunders m --player A")
            .contains(worst["position"].as_str().unwrap())
    );
}

#[test]
fn each_phase_is_judged_the_same_on_any_threads() {
    let folder = Folder::new();
    summary(&folder, "run othello random:name=A random random --games 4 --out m");
    let judge = "blunders m --player A --depth 2 --exact 6 --games 5 --threads";
    let found = summary(&folder, &format!("{judge} 1"));
    assert_eq!(found, summary(&folder, &format!("{judge} 3")));
    assert!(
        found["games"] == 5
            && (0..3).all(|phase| found["phases"][phase]["loss"].as_f64() > Some(0.0))
    );

    folder.refuses("ply-match blunders m --player Z", &["no player \"Z\"", "A, random"]);
    summary(&folder, "run coins random random --games 2 --out c");
    folder.refuses("ply-match blunders c --player random", &["only Othello"]);
}

#[test]
fn in_go_a_random_player_loses_more_points_than_the_engine() {
    let folder = Folder::new();
    let players = "random:name=A engine:name=B,playouts=30";
    summary(&folder, &format!("run go {players} --size 6 --games 2 --out m"));
    let [ours, theirs] = ["A", "B"]
        .map(|name| summary(&folder, &format!("blunders m --player {name} --playouts 30")));
    assert!(total(&ours, "loss") > 10.0 + total(&theirs, "loss"), "{ours} {theirs}");
    let worst = &ours["blunders"][0];
    let game = &games(&folder, "m")[worst["game"].as_u64().unwrap() as usize];
    assert_eq!(game["moves"][worst["number"].as_u64().unwrap() as usize - 1], worst["move"]);
}

#[test]
fn a_match_is_read_as_games_from_its_folder_or_its_log() {
    let folder = Folder::new();
    summary(&folder, "run othello random:name=A random:name=B --games 4 --out m");
    std::fs::copy(folder.path("m/games.jsonl"), folder.path("copy.txt")).unwrap();
    let facts = |game: &Value| (game["black"].clone(), game["margin"].as_f64());
    let logged = Vec::from_iter(games(&folder, "m").iter().map(facts));
    for path in ["m", "m/games.jsonl", "copy.txt"] {
        let listed = folder.json(&format!("ply-othello games {path}"));
        assert_eq!(Vec::from_iter(listed.iter().map(facts)), logged);
    }
    assert!(folder.json("ply-othello analyze m --game 2 --depth 1 --exact 4").len() > 30);
    summary(&folder, "run coins random random --games 2 --out c");
    folder.refuses("ply-othello games c", &["a match of coins"]);
}
