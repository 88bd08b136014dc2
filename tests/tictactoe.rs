//! `ply-tictactoe`, end to end.

use serde_json::{Value, json};

use crate::common::{self, Folder};

fn solve(flags: &str) -> Value {
    Folder::new().json(&format!("ply-tictactoe solve {flags}")).remove(0)
}

/// All that `play` prints when a person types `lines`.
fn play(flags: &str, lines: &str) -> String {
    let mut command = common::command(&format!("ply-tictactoe play {flags}"));
    let run = command.write_stdin(lines).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn the_usual_game_is_a_draw_with_the_published_counts() {
    let solved = solve("");
    let keys = ["value", "games", "positions", "positions_up_to_symmetry"];
    assert_eq!(keys.map(|key| solved[key].as_u64().unwrap()), [0, 255_168, 5_478, 765]);
    assert_eq!(solved["best"], json!([0, 1, 2, 3, 4, 5, 6, 7, 8]));
}

#[test]
fn the_fastest_win_is_best_and_every_move_has_its_distance() {
    let solved = solve("--position -X--O-OXX");
    assert_eq!((&solved["value"], &solved["best"]), (&json!(1), &json!([2])));
    assert_eq!(solved["moves"][0], json!({"cell": 0, "value": 1, "plies": 3}));
    let text = Folder::new().text("ply-tictactoe solve --position .X..O.OXX");
    assert!(text.contains("   2  wins in 1  best\n"), "{text}");
}

#[test]
fn a_finished_game_has_a_value_and_no_moves() {
    let solved = solve("--position XXXOO....");
    assert_eq!((&solved["value"], &solved["best"]), (&json!(-1), &json!([])));
}

#[test]
fn larger_boards_are_enumerated_or_else_searched() {
    let enumerated = solve("--size 4x3");
    assert_eq!((&enumerated["value"], &enumerated["positions"]), (&json!(1), &json!(111_973)));
    let searched = solve("--size 5x5 --k 4");
    assert_eq!((&searched["value"], &searched["positions"]), (&json!(0), &Value::Null));
}

#[test]
fn what_cannot_be_solved_is_refused_with_the_reason() {
    let folder = Folder::new();
    for (flags, reason) in [
        ("--size 99x99", "from 1 to 64 cells"),
        ("--size three", "such as 3x3"),
        ("--k 4", "from 1 to 3"),
        ("--position XXXOOO...", "both X and O have a line"),
    ] {
        folder.refuses(&format!("ply-tictactoe solve {flags}"), &[reason]);
    }
    folder.refuses("ply-tictactoe tree --depth 9", &["a depth of 4 fits"]);
    folder.refuses("ply-tictactoe play --player nobody", &["nobody", "alphabeta"]);
}

#[test]
fn both_pictures_show_every_node_and_the_cuts() {
    let folder = Folder::new();
    let tree = "ply-tictactoe tree --position XO.XX.O.O";
    assert_eq!(folder.json(&format!("{tree} --out tree.dot")), [json!({"nodes": 11, "cut": 2})]);
    let dot = std::fs::read_to_string(folder.path("tree.dot")).unwrap();
    assert_eq!(["->", "style=dashed"].map(|text| dot.matches(text).count()), [10, 2]);
    let svg = folder.text(tree);
    assert_eq!(["<g ", "<g class=\"cut\""].map(|text| svg.matches(text).count()), [11, 2]);
}

#[test]
fn the_engine_wins_at_once_and_a_move_can_be_taken_back() {
    let text = play("--position X..OO..X.", "8\nundo\n5\n");
    let (lost, retried) = text.split_once("O wins").unwrap();
    assert!(lost.contains("O plays 5") && !retried.contains("O wins"), "{text}");
}

#[test]
fn a_mistyped_move_is_explained_and_the_game_goes_on() {
    let text = play("--as O --position X........", "0\nnine\nhint\n");
    for phrase in ["0 is illegal; you can play 1, 2", "a cell from 0 to 8", "4 (exactly +0)"] {
        assert!(text.contains(phrase), "{text}");
    }
}

#[test]
fn a_hint_ends_an_analysis_that_would_not() {
    let text = play("--size 8x8 --k 5 --player alphabeta:depth=60", "hint\n");
    assert_eq!(text.matches("(about ").count(), 3, "{text}");
}

#[test]
fn the_table_lists_every_position() {
    let folder = Folder::new();
    let csv = folder.text("ply-tictactoe table");
    assert!(
        csv.starts_with("position,mover,value,plies,best\n.........,X,0,9,0 1 2 3 4 5 6 7 8\n")
    );
    assert_eq!(csv.lines().count(), 1 + 5478);
    assert_eq!(folder.json("ply-tictactoe table --up-to-symmetry").len(), 765);
    let strategy = folder.json("ply-tictactoe table --strategy o");
    assert!(strategy.iter().all(|row| row["mover"] == "O" && row["best"][1].is_null()));
    assert_eq!(folder.json("ply-tictactoe table --out all"), [json!({"positions": 5478})]);
    folder.refuses("ply-tictactoe table --size 5x4", &["the limit is 16"]);
}

#[test]
fn the_whole_tree_is_streamed() {
    let folder = Folder::new();
    // Alpha-beta with the cells in order visits 18,297 nodes.
    let whole = [json!({"nodes": 549_946, "cut": 549_946 - 18_297})];
    assert_eq!(folder.json("ply-tictactoe tree --depth 9 --out whole.dot"), whole);
    let nodes = folder.json("ply-tictactoe tree --position XO.XX.O.O --format json");
    let first = json!({"id": 1, "parent": 0, "move": 2, "depth": 1, "position": "XOXXX.O.O", "value": -1, "cut": false});
    assert_eq!((nodes.len(), &nodes[1]), (11, &first));
    folder.refuses("ply-tictactoe tree --size 4x4 --k 4 --format json", &["a depth of 7 fits"]);
}

#[test]
fn in_misere_a_line_loses() {
    let folder = Folder::new();
    assert_eq!(folder.json("ply-tictactoe solve --misere")[0]["best"], json!([4]));
    assert!(folder.text("ply-tictactoe solve --misere --position XXXOO....").contains("O has won"));
    let run = "ply-match run tictactoe engine random --misere --opening-moves 0 --games 50 --out m";
    let summary = folder.json(run).pop().unwrap();
    assert!(summary["losses"] == 0 && summary["wins"].as_u64() > Some(25), "{summary}");
    folder.refuses(&run.replace("--misere", ""), &["misere"]);
    folder.refuses("ply-tictactoe solve --misere --proof p", &["--proof"]);
}

#[test]
fn a_time_limit_gives_what_is_proved_and_no_proof() {
    let folder = Folder::new();
    let solved =
        folder.json("ply-tictactoe solve --size 8x8 --k 5 --seconds 0.2 --proof p").remove(0);
    assert_eq!((&solved["value"], &solved["complete"]), (&Value::Null, &json!(false)));
    assert!(!folder.path("p").exists());
}

#[test]
fn a_proof_verifies_until_it_is_changed() {
    let folder = Folder::new();
    assert_eq!(folder.json("ply-tictactoe solve --size 6x5 --k 4 --proof p")[0]["value"], 1);
    assert_eq!(folder.json("ply-tictactoe verify p")[0]["value"], 1);
    let proof = std::fs::read_to_string(folder.path("p")).unwrap();
    folder.write("wrong", proof.replacen("\"k\":4", "\"k\":5", 1));
    folder.command("ply-tictactoe verify wrong").assert().code(1);
    folder.write("newer", proof.replacen("\"version\":1", "\"version\":2", 1));
    folder.refuses("ply-tictactoe verify newer", &["line 1", "version 2"]);
    folder.write("notes", "mine");
    folder.refuses("ply-tictactoe solve --proof notes", &["notes"]);
}

#[test]
fn a_proof_of_version_1_still_verifies() {
    let folder = Folder::new();
    folder.write("p", include_str!("fixtures/tictactoe/format-1.proof"));
    assert_eq!(folder.json("ply-tictactoe verify p")[0]["value"], 0);
}

#[test]
fn the_engine_keeps_a_proved_win_in_two_dimensions_and_three() {
    for board in ["--size 6x5 --k 4", "--size 3x3x3"] {
        let folder = Folder::new();
        let players = "engine:nodes=2000000 alphabeta:depth=4";
        let run = format!("ply-match run tictactoe {players} {board} --opening-moves 0 --games 2");
        assert!(folder.json(&run).pop().unwrap()["wins"].as_u64() >= Some(1), "{board}");
    }
    assert!(play("--size 4x4x4 --player random", "63\n").contains("O plays"));
}
