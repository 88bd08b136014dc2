//! What the log keeps of each move, and the games that are ended early.

use plywood_arena::MatchReader;
use serde_json::{Value, json};

use super::{games, log, summary};
use crate::common::{Folder, binary};

fn list<'a>(game: &'a Value, key: &str) -> &'a [Value] {
    game[key].as_array().unwrap()
}

#[test]
fn each_move_has_its_time_and_what_its_player_said_of_it() {
    let folder = Folder::new();
    summary(
        &folder,
        "run othello alphabeta:depth=3 uct:playouts=20 --games 1 --opening-moves 2 --out m",
    );
    let game = &log(&folder, "m")[0];
    for key in ["seconds", "scores", "win_rates", "depths"] {
        assert_eq!(list(game, key).len(), list(game, "moves").len(), "{key}");
    }
    assert!(game["seconds"][1] == 0.0 && game["seconds"][2].as_f64() > Some(0.0), "{game}");
    assert!(game["scores"][0].is_null() && game["scores"][2].is_number(), "{game}");
    assert!(game["depths"][2] == 3 && game["win_rates"][3].is_number(), "{game}");

    summary(&folder, "run othello random random --games 1 --out silent");
    assert!(log(&folder, "silent")[0].get("scores").is_none());
}

#[test]
fn the_solver_gives_the_margins_of_players_that_are_perfect_from_there() {
    let folder = Folder::new();
    let run = "run othello engine:depth=1,exact=10 engine:depth=2,exact=10 --games 12";
    summary(&folder, &format!("{run} --out whole"));
    assert_eq!(
        summary(&folder, &format!("{run} --adjudicate-empties 10 --out m"))["adjudicated"],
        12
    );
    for (short, whole) in games(&folder, "m").iter().zip(games(&folder, "whole")) {
        let placed = list(short, "moves").iter().filter(|&mv| mv != "pass").count();
        assert_eq!((placed, &short["ending"]), (50, &json!({ "kind": "solved" })));
        assert_eq!(short["margin"], whole["margin"]);
    }
    assert_eq!(folder.text("ply-match export m").matches(":s]").count(), 12);
    folder.refuses("ply-match run go random random --adjudicate-empties 9", &["go has no solver"]);
}

#[test]
fn scores_end_a_game_only_when_both_players_agree() {
    let cases = [
        (
            "othello engine:depth=3 engine:depth=1,eval=discs --adjudicate-score 6",
            "scores",
            6.0,
            -6.0,
        ),
        (
            "go uct:playouts=60 uct:playouts=30 --size 4 --adjudicate-win-rate 0.7",
            "win_rates",
            0.7,
            0.3,
        ),
    ];
    for (run, key, winning, losing) in cases {
        let folder = Folder::new();
        summary(&folder, &format!("run {run} --adjudicate-moves 2 --games 6 --out m"));
        let games = games(&folder, "m");
        let ended: Vec<_> =
            games.iter().filter(|game| game["ending"]["kind"] == "adjudication").collect();
        assert!(!ended.is_empty(), "{run}");
        for game in ended {
            let winner = usize::from(game["ending"]["side"] == "black");
            assert_eq!(game["margin"].as_f64() < Some(0.0), winner == 1);
            let last = list(game, key).iter().enumerate().rev().take(4);
            for (ply, value) in last.filter_map(|(ply, value)| Some((ply, value.as_f64()?))) {
                assert!(
                    if ply % 2 == winner { value >= winning } else { value <= losing },
                    "{game}"
                );
            }
        }
    }
    let lopsided = "run othello engine:depth=3 random --adjudicate-score 6 --games 4";
    assert_eq!(summary(&Folder::new(), lopsided)["adjudicated"], 0);
}

#[test]
fn values_that_are_not_points_end_no_game() {
    let squares = "alphabeta:depth=2,eval=squares";
    let served = |protocol: &str, player: &str| {
        format!("'{protocol}:cmd={} {protocol} --player {player}'", binary("ply-othello").display())
    };
    for player in [
        squares.to_owned(),
        "engine:depth=1,exact=0,eval=squares".to_owned(),
        "minimax:depth=1".to_owned(),
        served("gtp", squares),
        served("nboard", squares),
        served("nboard", "uct:playouts=10"),
    ] {
        let run = format!("run othello {player} engine:depth=1 --adjudicate-score 6 --games 4");
        assert_eq!(summary(&Folder::new(), &run)["adjudicated"], 0, "{player}");
    }
}

#[test]
fn a_folder_of_format_2_is_read() {
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/matches/format-2");
    let reader = MatchReader::open(fixture.as_ref()).unwrap();
    let standings = reader.standings();
    assert_eq!((standings.games(), standings.adjudicated, standings.is_finished()), (6, 6, true));
    assert!(standings.settings().players[2].time_control.is_some());
}
