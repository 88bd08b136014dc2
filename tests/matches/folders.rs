//! Resuming, shards and merging.

use std::fs;

use plywood_othello_eval::Weights;

use super::{games, log, summary};
use crate::common::Folder;

const RUN: &str = "run othello random uct:playouts=3 --games 10";

#[test]
fn a_log_that_lost_games_or_was_cut_anywhere_is_completed() {
    let folder = Folder::new();
    summary(&folder, &format!("{RUN} --out m"));
    let (whole, text) =
        (games(&folder, "m"), fs::read_to_string(folder.path("m/games.jsonl")).unwrap());
    let lines: Vec<_> = text.lines().collect();
    let damaged = [
        String::new(),
        text[..text.len() - lines[9].len() / 2].to_owned(),
        text[..text.len() - lines[9].len() / 2].to_owned() + "\n",
        lines[..3].join("\n"),
        [lines[7], lines[0], lines[4], ""].join("\r\n"),
        lines[..5].join("\n") + "\n\0\0\0\0",
    ];
    for log in damaged {
        folder.write("m/games.jsonl", &log);
        assert_eq!(summary(&folder, "report m")["finished"], false);
        let resumed = summary(&folder, &format!("{RUN} --out m --threads 8"));
        assert_eq!(games(&folder, "m"), whole, "{log}");
        assert_eq!(resumed, summary(&folder, "report m"));
    }
}

#[test]
fn damage_within_a_log_is_named_and_left_alone() {
    let folder = Folder::new();
    summary(&folder, &format!("{RUN} --out m"));
    let text = fs::read_to_string(folder.path("m/games.jsonl")).unwrap();
    let first = text.lines().next().unwrap();
    let cases = [
        (format!("{first}\n{{\"game\":\n{text}"), "line 2: is not a game"),
        (format!("{first}\n{text}"), "line 2: game 0 is there twice"),
        (text.replacen("\"game\":0", "\"game\":77", 1), "line 1: this match has no game 77"),
        (text.replacen("random", "someone", 1), "line 1: game 0 should have \"random\" as Black"),
    ];
    for (log, message) in cases {
        folder.write("m/games.jsonl", &log);
        folder.refuses(&format!("ply-match {RUN} --out m"), &["games.jsonl", message]);
        assert_eq!(fs::read_to_string(folder.path("m/games.jsonl")).unwrap(), log);
    }
}

#[test]
fn other_settings_are_refused_by_name() {
    let folder = Folder::new();
    folder.write("openings", "f5d6\n");
    let run = format!("ply-match {RUN} --out m --openings openings");
    folder.text(&run);
    folder.refuses(&format!("{run} --seed 2"), &["seed is 1, not 2"]);
    folder.refuses(&format!("{run} --move-time 1"), &["the move time is unset, not 1 s"]);
    folder.refuses(&format!("{run} --shard 0/2"), &["shard"]);
    folder.refuses(
        &run.replace("playouts=3", "playouts=4"),
        &[r#"player 2 is "uct:playouts=3", not"#],
    );
    folder.write("openings", "f5f6\n");
    folder.refuses(&run, &["openings"]);
}

#[test]
fn more_games_extend_a_match_to_those_of_a_longer_one() {
    let folder = Folder::new();
    summary(&folder, &format!("{RUN} --out whole"));
    summary(&folder, &format!("{} --out m", RUN.replace("10", "3")));
    let mut follower = plywood_arena::MatchReader::open(&folder.path("m")).unwrap();
    summary(&folder, &format!("{RUN} --out m"));
    assert_eq!(games(&folder, "m"), games(&folder, "whole"));
    follower.refresh().unwrap();
    assert_eq!(follower.standings().games(), 10);
    let fewer = format!("ply-match {} --out m", RUN.replace("10", "4"));
    folder.refuses(&fewer, &["the number of games is 10, not 4"]);
}

#[test]
fn a_player_joins_a_round_robin_or_a_gauntlet_and_its_shards_merge() {
    for (tournament, total) in [("", 6 * 12), ("--gauntlet", 3 * 12)] {
        let folder = Folder::new();
        let grow = |place: &str| {
            summary(&folder, &format!("{RUN} {place}"));
            let joined = format!("{RUN} minimax:depth=1 {tournament} {place}");
            summary(&folder, &joined);
            summary(&folder, &format!("{} random", joined.replace("10", "12")))
        };
        summary(&folder, &format!("{RUN} --out first"));
        let result = grow("--out m");
        assert!(result["total_games"] == total && result["finished"] == true, "{result}");
        assert_eq!(games(&folder, "m")[..10], games(&folder, "first"));
        assert_eq!(result, summary(&folder, "report m"));

        grow("--shard 0/2 --out a");
        grow("--shard 1/2 --out b");
        summary(&folder, "merge a b --out merged");
        assert_eq!(games(&folder, "merged"), games(&folder, "m"));
        folder.refuses(&format!("ply-match {RUN} --out m"), &["the number of players is 4, not 2"]);
    }
}

#[test]
fn weights_that_have_changed_are_other_settings() {
    let folder = Folder::new();
    let run = "ply-match run othello minimax:depth=1,eval=weights random --games 2 --out m";
    folder.write("weights", Weights::default().to_string());
    folder.text(run);
    folder.text(run);
    folder.write("weights", Weights::builtin().to_string());
    folder.refuses(run, &["had other contents"]);
}

#[test]
fn built_in_weights_are_recorded_and_a_folder_that_lacks_them_resumes() {
    let folder = Folder::new();
    let run = "ply-match run othello engine:depth=1,name=ours random --games 2 --out m";
    folder.text(run);
    let text = std::fs::read_to_string(folder.path("m/match.json")).unwrap();
    let weights = format!("network {:08x}", plywood_othello_eval::Network::builtin().checksum());
    folder.write("m/match.json", text.replace(&weights, "network 0123abcd"));
    let cause = format!("ours plays with the built-in weights network 0123abcd, not {weights}");
    folder.refuses(run, &[&cause]);

    let mut settings: serde_json::Value = serde_json::from_str(&text).unwrap();
    settings["players"][0].as_object_mut().unwrap().remove("built_in_weights").unwrap();
    folder.write("m/match.json", settings.to_string());
    folder.write("m/games.jsonl", "");
    assert_eq!(folder.json(run).last().unwrap()["games"], 2);
}

#[test]
fn shards_merge_to_the_games_of_one_run() {
    let folder = Folder::new();
    let whole = summary(&folder, &format!("{RUN} --out whole"));
    // Five pairs among six shards leave one with no work.
    for index in 0..6 {
        summary(&folder, &format!("{RUN} --shard {index}/6 --out s{index}"));
    }
    assert!(log(&folder, "s5").is_empty());
    for _ in 0..2 {
        let merged = summary(&folder, "merge s3 s1 s0 s2 s5 s4 --out merged");
        assert_eq!((&merged["pairs"], &merged["elo"]), (&whole["pairs"], &whole["elo"]));
        assert_eq!(games(&folder, "merged"), games(&folder, "whole"));
    }
}

#[test]
fn a_merge_names_the_shard_that_is_wrong() {
    let folder = Folder::new();
    for (name, flags) in [("a", "0/2"), ("b", "1/2"), ("other", "1/2 --seed 9"), ("cut", "1/2")] {
        summary(&folder, &format!("{RUN} --out {name} --shard {flags}"));
    }
    folder.write("cut/games.jsonl", "");
    let cases = [
        ("a", "shard 1/2 is missing"),
        ("a absent", "shard 1/2 is missing"),
        ("a b b", "shard 1/2 is doubled"),
        ("a other", "other has other settings than a: the seed is 9, not 1"),
        ("a cut", "cut: shard 1/2 is unfinished, at 0 of 4 games"),
    ];
    for (shards, message) in cases {
        folder.refuses(&format!("ply-match merge {shards} --out whole"), &[message]);
        assert!(!folder.path("whole").exists());
    }
    folder.refuses("ply-match merge a b --out a", &["the shard is 0/2"]);
}

#[test]
fn a_reader_follows_a_growing_log_and_finds_any_game() {
    let folder = Folder::new();
    summary(&folder, "run othello random random --games 600 --out m");
    let (logged, text) = (log(&folder, "m"), fs::read(folder.path("m/games.jsonl")).unwrap());
    folder.write("m/games.jsonl", "");
    let mut reader = plywood_arena::MatchReader::open(&folder.path("m")).unwrap();
    for length in [10, text.len() / 3, text.len() - 1, text.len()] {
        folder.write("m/games.jsonl", &text[..length]);
        reader.refresh().unwrap();
    }
    assert!(reader.standings().is_finished());
    for index in [0, 255, 256, 599, 600] {
        let found = reader.games_from(index as u64).unwrap().next();
        assert_eq!(found.map(|it| serde_json::json!(it.unwrap())).as_ref(), logged.get(index));
    }
}

#[test]
fn a_folder_of_format_1_is_read_and_a_later_one_is_named() {
    let folder = Folder::new();
    let settings = include_str!("../fixtures/matches/format-1/match.json");
    fs::create_dir(folder.path("m")).unwrap();
    folder.write("m/match.json", settings);
    folder.write("m/games.jsonl", include_str!("../fixtures/matches/format-1/games.jsonl"));
    let result = summary(&folder, "report m");
    assert_eq!((result["games"].as_u64(), result["finished"].as_bool()), (Some(4), Some(true)));
    let run = "run go uct:playouts=20 random --size 3 --komi 0.5 --opening-moves 0 --game-time 60";
    assert_eq!(summary(&folder, &format!("{run} --games 6 --out m"))["games"], 6);
    folder.write("m/match.json", settings.replace("\"version\": 1", "\"version\": 3"));
    folder.refuses("ply-match report m", &["match.json", "format version 3"]);
}
