//! Matches between the built-in players.

use std::collections::HashSet;

use plywood_othello::records;
use serde_json::json;

use super::{games, log, opening, summary};
use crate::common::Folder;

#[test]
fn every_search_beats_random_play_in_every_game() {
    let cases = [
        ("othello", "engine:depth=2"),
        ("go --size 5 --komi 0.5", "engine:playouts=100"),
        ("tictactoe", "engine"),
        ("coins --size 10", "engine"),
    ];
    for (game, engine) in cases {
        let genetic = "genetic:depth=2,generations=4";
        for player in ["minimax:depth=2", "alphabeta:depth=3", "uct:playouts=60", genetic, engine] {
            let result = summary(&Folder::new(), &format!("run {game} {player} random --games 20"));
            assert_eq!((&result["games"], &result["forfeits"]), (&json!(20), &json!(0)));
            assert!(result["score"].as_f64() > Some(0.6), "{player} in {game}: {result}");
        }
    }
}

#[test]
fn the_othello_engine_takes_any_evaluation_and_solves_from_where_it_is_told() {
    for eval in ["network", "patterns", "squares"] {
        let [solving, guessing] =
            [12, 0].map(|it| format!("engine:depth=1,eval={eval},exact={it}"));
        let result =
            summary(&Folder::new(), &format!("run othello {solving} {guessing} --games 20"));
        // The two games of a pair are the same until one side can solve it.
        assert!(result["mean_margin"].as_f64() > Some(2.0), "{eval}: {result}");
    }
}

#[test]
fn othello_opens_with_each_built_in_opening_once_and_then_at_random() {
    let folder = Folder::new();
    let listed = records::read(plywood_data::OPENINGS).unwrap().games;
    let mut unused: HashSet<_> =
        listed.iter().map(|it| json!(it.record().written_moves())).collect();
    summary(
        &folder,
        &format!("run othello random random --games {} --out m", 2 * listed.len() + 2),
    );
    let openings: Vec<_> =
        games(&folder, "m").iter().step_by(2).map(|it| json!(opening(it))).collect();
    let (last, first) = openings.split_last().unwrap();
    assert!(!first.is_empty() && first.iter().all(|opening| unused.remove(opening)));
    assert_eq!(last.as_array().unwrap().len(), 8);
}

#[test]
fn the_perfect_engines_lose_no_pair() {
    for game in ["tictactoe", "coins --size 11"] {
        let result = summary(&Folder::new(), &format!("run {game} engine minimax --games 40"));
        assert_eq!([&result["pairs"][0], &result["pairs"][1]], [0, 0], "{game}");
    }
}

#[test]
fn a_seed_gives_the_same_games_on_any_number_of_threads() {
    let folder = Folder::new();
    for (game, size) in [("othello", ""), ("go", "--size 5"), ("tictactoe", ""), ("coins", "")] {
        let play = |flags: &str, name: &str| {
            let (players, name) = ("alphabeta:depth=2 uct:playouts=20", format!("{game}-{name}"));
            summary(
                &folder,
                &format!("run {game} {players} {size} --games 12 {flags} --out {name}"),
            );
            games(&folder, &name)
        };
        let alone = play("--seed 5 --threads 1", "one");
        assert_eq!(alone, play("--seed 5 --threads 3", "three"));
        assert_ne!(alone, play("--seed 6 --threads 1", "other"));
    }
}

#[test]
fn names_swap_with_colours_and_a_pair_shares_its_opening() {
    let folder = Folder::new();
    let result =
        summary(&folder, "run othello alphabeta:depth=5,name=A random:name=B --games 2 --out m");
    let [first, second] = &games(&folder, "m")[..] else { panic!("expected two games") };
    assert_eq!(
        [&first["black"], &first["white"], &second["black"], &second["white"]],
        ["A", "B", "B", "A"]
    );
    let margins = [first, second].map(|game| game["margin"].as_i64().unwrap());
    assert!(margins[0] > 0 && margins[1] < 0);
    assert!(!opening(first).is_empty() && opening(first) == opening(second));
    assert_eq!(result["mean_margin"], (margins[0] - margins[1]) as f64 / 2.0);
    assert_eq!((&result["wins"], &result["elo"]), (&json!(2), &json!(null)));
    let cpu = |player: usize| result["players"][player]["cpu_seconds"].as_f64().unwrap();
    assert!(cpu(0) > 3.0 * cpu(1), "{result}");
}

#[test]
fn each_pair_in_coins_has_a_fresh_row() {
    let folder = Folder::new();
    summary(&folder, "run coins random random --size 6 --games 3 --out m");
    let rows: Vec<_> = games(&folder, "m").iter().map(|game| game["start"].clone()).collect();
    assert!(rows.len() == 3 && rows[0] == rows[1] && rows[1] != rows[2]);
    assert_eq!(rows[0].as_str().unwrap().split(' ').count(), 6);
}

#[test]
fn a_round_robin_and_a_gauntlet_have_the_right_pairings() {
    let folder = Folder::new();
    let run = "run othello alphabeta:depth=3 uct:playouts=10 random --games 10";
    let all = summary(&folder, run);
    assert_eq!((&all["games"], &all["total_games"]), (&json!(20), &json!(30)));
    let rating = |player: usize| all["players"][player]["rating"].as_f64().unwrap();
    assert!(rating(0) > rating(2) && (rating(0) + rating(1) + rating(2)).abs() < 1e-3);

    let gauntlet = summary(&folder, &format!("{run} --gauntlet"));
    assert_eq!(gauntlet["total_games"], 20);
    assert_eq!(gauntlet["players"][1]["against"][2], json!(null));
    assert!(folder.text(&format!("ply-match {run}")).contains("Wins-draws-losses"));
}

#[test]
fn a_test_runs_to_the_same_verdict_on_any_number_of_threads() {
    let folder = Folder::new();
    for (players, verdict) in
        [("alphabeta:depth=1 random", "H1"), ("random alphabeta:depth=1", "H0")]
    {
        let run = format!("run othello {players} --sprt 0,10");
        let alone = summary(&folder, &format!("{run} --threads 1"));
        let shared = summary(&folder, &format!("{run} --threads 4 --out {verdict}"));
        assert_eq!((&alone["verdict"], &alone["llr"]), (&json!(verdict), &shared["llr"]));
        assert!(alone["games"].as_u64() > Some(100), "it goes on past the default length");
        assert!(
            folder
                .text(&format!("ply-match {run} --out {verdict}"))
                .contains(&format!("{verdict} accepted"))
        );
        assert_eq!(alone["games"], log(&folder, verdict).len());
    }
}

#[test]
fn repeated_games_are_warned_of() {
    let folder = Folder::new();
    folder.write("openings.txt", "f5d6\nf5f6\n");
    let warnings = |players: &str| {
        let line = format!("ply-match run othello {players} --games 40 --openings openings.txt");
        String::from_utf8(folder.command(&line).assert().success().get_output().stderr.clone())
            .unwrap()
    };
    assert!(warnings("alphabeta:depth=3 alphabeta:depth=2").contains("repeat an earlier pair"));
    assert_eq!(warnings("random random"), "");
}

#[test]
fn repeated_games_are_no_evidence_and_a_test_that_has_no_others_ends() {
    let folder = Folder::new();
    folder.write("openings.txt", "f5d6\nf5f6\nf5f4\nc4c3\n");
    let run = "run othello engine:depth=2 engine:depth=1 --sprt 0,10 --openings openings.txt";
    let (first, all) = (summary(&folder, &format!("{run} --games 8")), summary(&folder, run));
    assert!(all["verdict"].is_null() && all["finished"] == true, "{all}");
    assert!(all["games"].as_u64() > Some(8) && all["llr"] == first["llr"], "{all}");
}

#[test]
fn a_search_with_no_limit_of_its_own_goes_by_the_clock() {
    let run = "run othello alphabeta uct --games 2 --game-time 0.1 --increment 0.001";
    let result = summary(&Folder::new(), &format!("{run} --time-margin 30"));
    for player in result["players"].as_array().unwrap() {
        assert!(player["cpu_seconds"].as_f64() < Some(0.6), "{result}");
    }
}

#[test]
fn a_handicap_is_blacks_in_every_game_and_reaches_another_program() {
    let folder = Folder::new();
    let ours =
        format!("'gtp:cmd={} gtp --player random'", crate::common::binary("ply-go").display());
    summary(
        &folder,
        &format!("run go {ours} random --handicap 3 --games 2 --out m --log-protocol"),
    );
    let records = folder.text("ply-match export m");
    assert_eq!(["HA[3]", "KM[0.5]"].map(|fact| records.matches(fact).count()), [2, 2], "{records}");
    let said = std::fs::read_to_string(folder.path("m/protocol.log")).unwrap();
    assert!(said.contains("set_free_handicap"));
    folder.refuses(
        "ply-match run go random random --handicap 4 --games 2 --out m",
        &["handicap of 3"],
    );
    folder.refuses("ply-match run go random random --handicap 60", &["no room"]);
    folder.refuses("ply-match run othello random random --handicap 2", &["not an option"]);
}
