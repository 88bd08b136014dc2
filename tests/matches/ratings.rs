//! `ply-match ratings`.

use std::fs;

use plywood_arena::{RatingList, Settings};
use rand::Rng as _;
use serde_json::{Value, json};

use super::summary;
use crate::common::Folder;

/// Writes the folder of a match that is won by chance, between players of known Elo.
fn simulate(folder: &Folder, name: &str, players: [(&str, f64); 2], rng: &mut plywood_game::Rng) {
    const GAMES: u64 = 120;

    let mut settings = Settings::new("coins", GAMES, 1);
    players.iter().for_each(|(name, _)| _ = settings.add_player(name, name));
    let mut settings = json!(settings);
    settings["version"] = json!(1);
    let line = |game: u64| {
        let [(black, black_elo), (white, white_elo)] =
            [0, 1].map(|side| players[(game as usize + side) % 2]);
        let margin = if rng.random_bool(1.0 / (1.0 + 10_f64.powf((white_elo - black_elo) / 400.0)))
        {
            1
        } else {
            -1
        };
        let entry = json!({ "game": game, "black": black, "white": white, "opening": 0, "moves": [game.to_string()], "margin": margin, "cpu_seconds": [0, 0] });
        format!("{entry}\n")
    };
    fs::create_dir_all(folder.path(name)).unwrap();
    folder.write(&format!("{name}/match.json"), settings.to_string());
    folder.write(&format!("{name}/games.jsonl"), (0..GAMES).map(line).collect::<String>());
}

fn line_of<'a>(list: &'a Value, name: &str) -> &'a Value {
    list["players"].as_array().unwrap().iter().find(|player| player["name"] == name).unwrap()
}

#[test]
fn known_strengths_are_within_their_intervals_19_times_in_20() {
    let truth = [("a", 1500.0), ("b", 1620.0), ("c", 1700.0), ("d", 1900.0), ("e", 1400.0)];
    let meetings = [[0, 1], [2, 1], [2, 3], [4, 0], [1, 4], [1, 0]];
    let (folder, rng) = (Folder::new(), &mut plywood_game::rng(1));
    let folders: Vec<_> =
        (0..meetings.len()).map(|index| folder.path(&index.to_string())).collect();
    let mut misses = 0;
    for _ in 0..100 {
        for (index, meeting) in meetings.iter().enumerate() {
            simulate(&folder, &index.to_string(), meeting.map(|player| truth[player]), rng);
        }
        let list =
            RatingList::read(&folders, Vec::new(), &[(truth[0].0.into(), truth[0].1)]).unwrap();
        for (name, elo) in truth {
            let found = list.players.iter().find(|player| player.name == name).unwrap();
            misses += usize::from((found.elo.unwrap() - elo).abs() > found.elo_error.unwrap());
        }
    }
    println!("{misses} of 400 intervals miss");
    assert!((8..=36).contains(&misses), "{misses} of 400");
}

#[test]
fn one_folder_has_the_ratings_of_its_report() {
    let folder = Folder::new();
    let report =
        summary(&folder, "run othello uct:playouts=8 uct:playouts=3 random --games 40 --out three");
    let list = summary(&folder, "ratings three ./three");
    for player in report["players"].as_array().unwrap() {
        let line = line_of(&list, player["name"].as_str().unwrap());
        assert_eq!(
            [&line["elo"], &line["elo_error"], &line["games"]],
            [&player["rating"], &player["rating_error"], &json!(80)]
        );
    }

    let report = summary(&folder, "run othello random uct:playouts=3 --games 200 --out two");
    let list = summary(&folder, "ratings two --anchor uct:playouts=3=1000");
    let gap =
        |key: &str| line_of(&list, "random")[key].as_f64().unwrap() - report[key].as_f64().unwrap();
    assert!((gap("elo") - 1000.0).abs() < 0.01 && gap("elo_error").abs() < 1.0, "{list} {report}");
}

#[test]
fn players_that_no_games_connect_are_kept_apart_and_that_is_said() {
    let folder = Folder::new();
    for (name, players) in [("ab", "ab"), ("cd", "cd"), ("bc", "bc")] {
        let players: String = players.chars().map(|name| format!("random:name={name} ")).collect();
        summary(&folder, &format!("run coins {players} --games 10 --out {name}"));
    }
    let apart = summary(&folder, "ratings ab cd --anchor d=100");
    assert_eq!([&line_of(&apart, "d")["group"], &line_of(&apart, "a")["group"]], [1, 2]);
    let said = folder.command("ply-match ratings ab cd").output().unwrap().stderr;
    assert!(String::from_utf8(said).unwrap().contains("not connected by games"));
    assert_eq!(summary(&folder, "ratings ab cd bc")["connected"], true);

    folder.refuses("ply-match ratings ab --anchor z=0", &["no player \"z\"", "a, b"]);
    summary(&folder, "run tictactoe random random --games 2 --out other");
    folder.refuses("ply-match ratings ab other", &["other: has games of tictactoe"]);
}

#[cfg(unix)]
#[test]
fn two_programs_that_give_one_name_are_two_players() {
    let (folder, _) = super::mock::with_mock("none");
    for (name, fault) in [("old", "resign"), ("new", "none"), ("again", "none")] {
        summary(
            &folder,
            &format!(
                "run go 'gtp:cmd=sh mock.sh {fault} Ann' random --size 3 --games 2 --out {name}"
            ),
        );
    }
    let list = summary(&folder, "ratings old new again");
    assert_eq!([&line_of(&list, "Ann")["games"], &line_of(&list, "Ann (2)")["games"]], [2, 2]);
}

#[test]
fn a_wide_field_is_rated_alike_after_few_games_and_many() {
    let folder = Folder::new();
    let weak =
        "random uct:playouts=4 uct:playouts=16 uct:playouts=64 alphabeta:depth=1,eval=squares";
    let run = format!("run othello engine:depth=3 engine:depth=1 alphabeta:depth=2 {weak} --out m");
    let [few, many] = [10, 100].map(|games| {
        let top = summary(&folder, &format!("{run} --games {games}"))["players"][0].clone();
        ["rating", "rating_error"].map(|key| top[key].as_f64().unwrap())
    });
    assert!((few[0] - many[0]).abs() < few[1], "{few:?} {many:?}");
}

#[test]
fn games_that_repeat_narrow_no_interval() {
    let folder = Folder::new();
    folder.write("openings", "f5d6c3\nf5f6e6\nf5d6c5\nf5f4e3\nf5d6c4\nf5f6c4\n");
    let run = "run othello engine:depth=1 engine:depth=2 --openings openings";
    let once = summary(&folder, &format!("{run} --games 12 --out a"));
    let often = summary(&folder, &format!("{run} --games 48 --out c"));
    for key in ["elo", "elo_error", "normalized_elo_error", "los"] {
        assert!(once[key].is_number() && once[key] == often[key], "{key}: {once} {often}");
    }

    let swapped = run.replace("depth=1 engine:depth=2", "depth=2 engine:depth=1");
    summary(&folder, &format!("{swapped} --games 12 --seed 2 --out b"));
    let list = |folders: &str| summary(&folder, &format!("ratings {folders}"))["players"].clone();
    assert_eq!(list("a b"), list("a"));
    assert_eq!(list("a b c")[0]["elo_error"], list("a")[0]["elo_error"]);
}

#[test]
fn a_sweep_or_nearly_one_has_a_bound() {
    let folder = Folder::new();
    let near = summary(&folder, "stats --pairs 5,0,1,0,0");
    assert!((300.0..500.0).contains(&near["elo_error"].as_f64().unwrap()), "{near}");
    // Twenty pairs of twenty show a score above 20 / (20 + 1.96²).
    assert!(folder.text("ply-match stats --pairs 0,0,0,0,20").starts_with("Elo > +286.6,"));
    assert!(folder.text("ply-match stats --pairs 20,0,0,0,0").starts_with("Elo < -286.6,"));
}

#[test]
fn a_player_under_other_rules_or_on_another_clock_is_another_player() {
    let folder = Folder::new();
    let matches = [
        ("first", "--seed 1"),
        ("alike", "--seed 2 --time-margin 3"),
        ("komi", "--seed 3 --komi 0.5"),
        ("clock", "--seed 4 --move-time 30"),
    ];
    for (out, flags) in matches {
        summary(
            &folder,
            &format!("run go random uct:playouts=5 --size 5 --games 4 {flags} --out {out}"),
        );
    }
    for (other, players) in [("alike", 2), ("komi", 4), ("clock", 4)] {
        let list = summary(&folder, &format!("ratings first {other}"));
        assert_eq!(list["players"].as_array().unwrap().len(), players, "{other}");
        assert_eq!(list["connected"], players == 2, "{other}");
    }
}

#[test]
fn records_are_rated_as_their_match_is_and_a_game_counts_once() {
    for (game, files) in [("othello", &["a.ggf", "a.pgn"][..]), ("go --size 5", &["a.sgf"])] {
        let folder = Folder::new();
        let players = "uct:name=A,playouts=30 uct:name=B,playouts=8 random:name=C";
        folder.text(&format!("ply-match run {game} {players} --games 30 --out m"));
        let list = |paths: &str| {
            let list = folder.json(&format!("ply-match ratings {paths}")).pop().unwrap();
            list["players"].as_array().unwrap().clone()
        };
        for file in files {
            folder.text(&format!("ply-match export m --to {} --out {file}", &file[2..]));
            std::fs::copy(folder.path(file), folder.path("copy")).unwrap();
            for (ours, theirs) in list(&format!("{file} copy")).iter().zip(list("m")) {
                assert_eq!([&ours["name"], &ours["games"]], [&theirs["name"], &theirs["games"]]);
                assert!(
                    (ours["elo"].as_f64().unwrap() - theirs["elo"].as_f64().unwrap()).abs() < 5.0
                );
            }
        }
        let anchored = list(". --anchor A=2000 --anchor C=1000");
        let [a, b, c] = [0, 1, 2].map(|place| anchored[place]["elo"].as_f64().unwrap());
        assert!(a == 2000.0 && c == 1000.0 && (c..a).contains(&b), "{anchored:?}");
        folder.refuses("ply-match ratings m --anchor A=1 --anchor A=2", &["two anchors"]);
        folder.write("nameless.txt", "e6f4e3f6g5d6e7f5c5");
        folder.refuses("ply-match ratings nameless.txt", &["no game to rate"]);
    }
}
