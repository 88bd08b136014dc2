//! The commands of `ply-go` that count and solve.

use serde_json::{Value, json};

use crate::common::{Folder, reference_data};

fn one(line: &str) -> Value {
    Folder::new().json(&format!("ply-go {line}")).remove(0)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn reference_rows(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(reference_data(name)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

#[test]
fn squares_have_their_known_counts() {
    for (side, legal) in (1..).zip(["1", "57", "12675", "24318165", "414295148741"]) {
        assert_eq!(one(&format!("count {side} {side}"))["legal"], legal);
    }
    let text = Folder::new().text("ply-go count 9 9");
    for part in ["103919148791293834318983090438798793469", "3^81", "23.4355%"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn a_table_has_each_board_once() {
    let rows = Folder::new().json("ply-go count 3 2 --table");
    let counts: Vec<_> = rows.iter().map(|row| row["legal"].as_str().unwrap()).collect();
    assert_eq!(counts, ["1", "5", "15", "57", "489"]);
}

#[test]
fn shards_merge_to_the_whole_count() {
    let folder = Folder::new();
    // 7x7 takes three primes, so the last shard has no work.
    for index in [0, 1, 2, 3, 1] {
        folder.text(&format!("ply-go count 7 7 --shard {index}/4 --out {index} --checkpoint c"));
    }
    assert_eq!(folder.json("ply-go merge 3 1 0 2"), [one("count 7 7")]);

    folder.text("ply-go count 7 6 --shard 3/4 --out other");
    folder.write("cut", &std::fs::read(folder.path("2")).unwrap()[..30]);
    folder.refuses("ply-go merge 0 1 1 2", &["1/4 is doubled", "3/4 is missing"]);
    folder.refuses("ply-go merge 0 1 2 other", &["other: is a shard of 6x7", "7x7"]);
    folder.refuses("ply-go merge 0 1 cut 3", &["cut: is a damaged count shard"]);
}

#[test]
fn a_finished_count_leaves_no_checkpoint() {
    let folder = Folder::new();
    let found = folder.json("ply-go count 3 3 --checkpoint saved --checkpoint-every 1e-9");
    assert_eq!(found[0]["legal"], "12675");
    assert!(!folder.path("saved").exists());
}

#[test]
fn what_is_out_of_reach_is_refused_with_what_is_known() {
    let folder = Folder::new();
    folder.refuses("ply-go count 19 19", &["TiB", "2.082e170", "ply-go estimate 19 19"]);
    folder.refuses("ply-go count 12 12 --memory 50M", &["at least", "50.0 MiB"]);
    folder.refuses("ply-go count 2 4000000000", &["100000 points"]);
    folder.refuses("ply-go count 0 3", &["from 1"]);
    folder.refuses("ply-go count 3 3 --memory 8", &["such as 500M"]);
    folder.refuses("ply-go count 3 3 --shard 0/2", &["--out"]);
    folder.refuses("ply-go estimate 20 20", &["up to 19x19"]);
    folder.refuses("ply-go games 19 19", &["between 10^(3.7e48) and 10^(5.3e170)"]);
    folder.refuses("ply-go games 1 2 --ko simple", &["positional"]);
}

#[test]
fn sampling_brackets_the_true_share_on_any_number_of_threads() {
    for (board, truth) in [("1 1", 1.0 / 3.0), ("9 9", 0.234_354), ("19 19", 0.011_957_5)] {
        let found = one(&format!("estimate {board} --samples 200000 --threads 1"));
        assert!((number(&found["fraction"]) - truth).abs() < 2.0 * number(&found["error"]));
        let normal = 1.96 * (truth * (1.0 - truth) / 200_000.0).sqrt();
        assert!((number(&found["error"]) / normal - 1.0).abs() < 0.05, "{found}");
        assert_eq!(found, one(&format!("estimate {board} --samples 200000 --threads 3")));
    }
}

#[test]
fn small_boards_give_the_constants_of_growth() {
    let found = one("constants --up-to 8");
    for (key, truth) in [("a", 0.850_639_926), ("b", 0.965_535_059), ("c", 2.975_734_192)] {
        assert!((number(&found[key]) - truth).abs() < 1e-5, "{found}");
    }
}

#[test]
fn lines_have_their_known_games() {
    for (board, games) in [("1 1", "1"), ("1 2", "9"), ("3 1", "907"), ("1 4", "719178893")] {
        assert_eq!(one(&format!("games {board}"))["games"], games);
    }
    let found = one("games 1 4 --suicide");
    assert_eq!((&found["games"], &found["edges"]), (&"2098407841".into(), &144.into()));
    let found = one("games 3 3 --graph");
    assert_eq!((&found["nodes"], &found["edges"]), (&12_675.into(), &83_502.into()));
}

#[test]
#[ignore = "takes ten seconds"]
fn two_by_two_has_its_known_games() {
    assert_eq!(one("games 2 2")["games"], "386356909593");
}

#[test]
fn bounds_have_their_known_values_and_never_overflow() {
    let found = one("bounds 19 --moves 200");
    let keys = ["factorial", "falling_factorial", "power", "typical"];
    assert_eq!(keys.map(|key| &found[key]), ["1.4e768", "1.9e481", "3.2e511", "4.9e359"]);
    assert_eq!(one("bounds 21")["factorial"], "2.5e976");
    let text = Folder::new().text("ply-go bounds 4294967295 --moves 18446744073709551615");
    assert!(text.contains("10^(10^(") && !text.contains("inf") && !text.contains("NaN"), "{text}");
}

#[test]
fn solve_gives_blacks_margin_and_a_move() {
    let found = one("solve 3 3 --komi 0.5");
    assert_eq!((&found["score"], &found["move"]), (&8.5.into(), &"b2".into()));
    assert_eq!(one("solve 3 1 --moves 'A1 B1'")["score"], -3);
    let found = one("solve 5 5 --seconds 0.01 --hash 1");
    assert!(found["score"].is_null() && found["upper"] == 25, "{found}");
    let folder = Folder::new();
    folder.refuses("ply-go solve 9 9", &["64 points"]);
    folder.refuses("ply-go solve 2 2 --ko simple", &["--ko", "positional or situational"]);
    folder.refuses("ply-go solve 2 2 --moves 'A1 A1'", &["--moves", "move 2"]);
}

#[test]
#[ignore = "needs the reference data"]
fn counts_match_the_reference_table() {
    let reference = reference_rows("go/legal-counts.tsv");
    let found = Folder::new().json("ply-go count 10 19 --table");
    let mut compared = 0;
    for row in &found {
        let sides = ["m", "n"].map(|key| row[key].to_string());
        if let Some(expected) = reference.iter().find(|it| it[..2] == sides) {
            assert_eq!(row["legal"], expected[2], "{sides:?}");
            compared += 1;
        }
    }
    assert!(compared >= 55, "{compared}");
}

#[test]
#[ignore = "needs the reference data"]
fn graphs_match_the_reference_table() {
    for row in reference_rows("go/game-graphs.tsv") {
        let suicide = if row[2] == "1" { "--suicide" } else { "" };
        let found = one(&format!("games {} {} --graph {suicide}", row[0], row[1]));
        assert_eq!(["nodes", "edges"].map(|key| found[key].to_string()), row[3..5]);
    }
}

#[test]
fn finer_counts_are_given_or_refused_at_once() {
    assert_eq!(one("count 2 2 --by-stones")["by_stones"], json!(["1", "8", "24", "24", "0"]));
    let classes = one("count 2 2 --up-to-symmetry");
    assert_eq!([&classes["up_to_symmetry"], &classes["up_to_symmetry_and_colors"]], ["13", "8"]);
    let folder = Folder::new();
    assert_eq!(folder.text("ply-go count 3 3 --table --b-file"), "1 1\n2 57\n3 12675\n");
    assert_eq!(folder.text("ply-go count 2 3 --table --b-file"), "1 5\n2 57\n3 489\n");
    folder.refuses("ply-go count 19 19 --by-stones", &["by stones would take"]);
    folder.refuses("ply-go count 9 9 --by-stones --memory 17M", &["of memory"]);
    folder.refuses("ply-go count 12 12 --up-to-symmetry", &["25 times"]);
}

#[test]
fn positions_are_listed_and_drawn() {
    let folder = Folder::new();
    assert_eq!(folder.text("ply-go positions 2 1"), "-O X\nO- X\n-- X\nX- X\n-X X\n");
    folder.text("ply-go positions 19 19 --sample 3 --to sgf --out random.sgf");
    assert_eq!(folder.json("ply-go check random.sgf").len(), 3);
    let draw = |seed| folder.text(&format!("ply-go positions 5x4 --sample 4 --seed {seed}"));
    assert!(draw(1) == draw(1) && draw(1) != draw(2));
    folder.refuses("ply-go positions 5 5", &["3^25", "--sample"]);
}

#[test]
fn solve_takes_files_and_writes_its_lines() {
    let folder = Folder::new();
    folder.write("board.txt", "\u{feff}. . .\r\n. . .\r\nX . .\r\nWhite to move\r\n");
    folder.write("game.sgf", "(;SZ[3]KM[0.5];B[ac])");
    assert_eq!(folder.json("ply-go solve board.txt")[0]["score"], -9);
    assert_eq!(folder.json("ply-go solve game.sgf")[0]["score"], -9.5);
    folder.refuses("ply-go solve game.sgf --out game.sgf", &["is an input"]);

    let found = folder.json("ply-go solve 3 3 --all-moves --out answer.sgf").remove(0);
    let scores: Vec<_> =
        found["moves"].as_array().unwrap().iter().map(|it| number(&it["score"])).collect();
    assert_eq!(scores, [-9.0, 3.0, -9.0, 3.0, 9.0, 3.0, -9.0, 3.0, -9.0, -9.0]);
    let answer = std::fs::read_to_string(folder.path("answer.sgf")).unwrap();
    assert!(
        answer.contains("C[Best play gives B+3.]") && answer.contains("C[No better.]"),
        "{answer}"
    );
    assert_eq!(folder.json("ply-go score answer.sgf --rules tromp-taylor")[0]["margin"], 9.0);
}

#[test]
fn a_solve_goes_on_from_its_checkpoint() {
    let folder = Folder::new();
    let nodes = |file: &str| {
        let found =
            folder.json(&format!("ply-go solve 3 4 --threads 1 --checkpoint {file}")).remove(0);
        assert_eq!(found["score"], 4);
        number(&found["nodes"])
    };
    let afresh = nodes("saved");
    assert!(nodes("saved") < afresh / 4.0);
    folder.write("first", include_bytes!("fixtures/go-solver/v1.checkpoint"));
    assert!(nodes("first") < afresh / 2.0);
    folder.refuses("ply-go solve 3 3 --checkpoint saved", &["saved", "is of 3x4"]);
    folder.write("notes", "my notes");
    folder.refuses("ply-go solve 3 3 --checkpoint notes", &["notes", "not a Plywood"]);
}

#[test]
fn other_boards_are_counted_as_graphs() {
    let folder = Folder::new();
    folder.write("triangle.csv", "source,target\r\na,b\r\nb,c\r\nc,a\r\n");
    folder.write("given.txt", "? ?\n? .\n");
    folder.write("weighted.txt", "a b\nb c 3\n");
    for (flags, legal, colorings) in [
        ("--edges triangle.csv", "19", "27"),
        ("1 5 --wrap columns", "161", "243"),
        ("2 2 --wrap both", "57", "81"),
        ("--given given.txt", "25", "27"),
        ("2 2", "57", "81"),
    ] {
        let counted = folder.json(&format!("ply-go count {flags}")).remove(0);
        assert_eq!([&counted["legal"], &counted["colorings"]], [legal, colorings], "{flags}");
    }
    folder.refuses("ply-go count --edges weighted.txt", &["weighted.txt", "line 2"]);
    folder.refuses("ply-go count 9 9 --wrap columns --memory 1M", &["memory"]);
    folder.refuses("ply-go count 19 19 --wrap both", &["frontier"]);
}

#[test]
fn perft_counts_games_or_refuses_at_once() {
    assert_eq!(one("perft 3")["games"], "46915560");
    Folder::new().refuses("ply-go perft 12", &["too many"]);
}
