//! `ply-othello perft`, `solve`, `analyze`, `openings` and `bench`.

use std::collections::HashSet;

use plywood_game::Record;
use plywood_machine::Path;
use plywood_othello::Othello;
use serde_json::{Value, json};

use crate::common::{self, Folder, json_lines, reference_data};

/// Black wins by 32 with g7; b2 gives only 28.
const ENDGAME: &str = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";

fn column(lines: &[Value], key: &str) -> Vec<Value> {
    lines.iter().map(|line| line[key].clone()).collect()
}

#[test]
fn perft_is_right_on_every_path() {
    let folder = Folder::new();
    for path in Path::available() {
        assert_eq!(
            folder.json(&format!("ply-othello perft 10 --path {path}"))[0]["nodes"],
            24_571_284
        );
    }
    assert_eq!(folder.json("ply-othello perft 2 --moves d3c3b3b2f5a3a1c1")[0]["nodes"], 2);
    folder.refuses("ply-othello perft 2 --moves f5f5", &["f5", "2"]);
    folder.refuses("ply-othello perft 99", &["0..=20"]);
    folder.refuses("ply-othello perft 1 --path neon", &["portable"]);
}

#[test]
#[ignore = "takes a few seconds"]
fn perft_is_right_at_depth_12() {
    assert_eq!(Folder::new().json("ply-othello perft 12")[0]["nodes"], 1_939_886_636);
}

#[test]
fn a_position_is_solved_for_its_score_its_moves_or_its_outcome() {
    let solve = |flags| {
        Folder::new().json(&format!("ply-othello solve {flags} --position '{ENDGAME}'")).remove(0)
    };
    let (score, moves, outcome) = (solve(""), solve("--all-moves"), solve("--outcome"));
    assert_eq!((&score["score"], &score["move"]), (&json!(32), &json!("g7")));
    assert!(
        moves["moves"].as_array().unwrap().iter().any(|it| it["move"] == "b2" && it["score"] == 28)
    );
    assert_eq!((&outcome["outcome"], &outcome["score"]), (&json!("win"), &Value::Null));
    let over = Folder::new().json("ply-othello solve --moves e6f4e3f6g5d6e7f5c5").remove(0);
    assert_eq!((&over["score"], &over["move"]), (&json!(-64), &Value::Null));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let (folder, cells) = (Folder::new(), &ENDGAME[..64]);
    let lines = [
        format!("\u{feff}# endgames\r\n\r\n{cells}X"),
        format!("{} x; G7:+32; B2:+28;", cells.to_lowercase()),
        format!("{} * % a comment", cells.replace('X', "*")),
        format!("{} B\t32", cells.replace('X', "B").replace('O', "W")),
    ];
    folder.write("saved.obf", lines.join("\r\n"));
    assert_eq!(column(&folder.json("ply-othello solve saved.obf"), "score"), [32; 4]);
}

#[test]
fn a_wrong_score_is_a_failure_and_a_bad_line_is_refused() {
    let folder = Folder::new();
    for (claim, message) in
        [("30", "is +32, not +30"), ("; g7:32; b2:30", "b2 is +28"), ("; d4:32", "not legal")]
    {
        folder.write("wrong.obf", format!("\n{ENDGAME} {claim}"));
        let run = folder.command("ply-othello solve wrong.obf --all-moves").assert().code(1);
        let warning = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(warning.contains("wrong.obf, line 2") && warning.contains(message), "{warning}");
    }
    folder.write("bad.obf", format!("{ENDGAME}\n{}", &ENDGAME[3..]));
    folder.refuses("ply-othello solve bad.obf", &["bad.obf", "line 2", "64 cells"]);
    folder.refuses("ply-othello solve", &["--position"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_bounds_so_far() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::{Command, Stdio};

    let folder = Folder::new();
    folder.write("two.obf", format!("{ENDGAME}\n{}", plywood_othello::Position::START));
    let mut command = Command::new(common::binary("ply-othello"));
    command.args(["solve", "--json"]).arg(folder.path("two.obf"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut output, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    // Once the first position is printed, the handler is in place and the second is under way.
    output.read_line(&mut text).unwrap();
    assert!(
        Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap().success()
    );
    output.read_to_string(&mut text).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let stopped = &json_lines(text.as_bytes())[1];
    assert_eq!(stopped["score"], Value::Null);
    assert!(stopped["complete"] == false && stopped["lower"] == -64 && stopped["upper"] == 64);
}

#[test]
#[ignore = "needs the reference data, and takes a minute"]
fn the_ffo_positions_up_to_49_give_their_published_scores() {
    let folder = Folder::new();
    let read = |name| {
        std::fs::read_to_string(reference_data(&format!("othello/fforum-{name}.obf"))).unwrap()
    };
    let (easy, hard) = (read("1-19"), read("20-39") + &read("40-59"));
    folder.write("easy.obf", easy);
    folder.write("hard.obf", hard.lines().take(30).collect::<Vec<_>>().join("\n"));
    // The command fails if a score differs from the file's.
    assert_eq!(folder.json("ply-othello solve easy.obf --all-moves").len(), 19);
    let scores = column(&folder.json("ply-othello solve hard.obf"), "score");
    assert_eq!(scores[20..], [38, 0, 6, -12, -14, 6, -8, 4, 28, 16]);
}

#[test]
fn analysis_accounts_for_the_result() {
    let (folder, mut game) = (Folder::new(), Record::new(Othello));
    while let Some(mv) = game.legal_moves().last() {
        game.play(mv);
    }
    let squares: Vec<_> = game.written_moves().into_iter().filter(|it| it != "pass").collect();
    folder.write("game.txt", squares.concat());
    let lines = folder.json("ply-othello analyze game.txt --depth 4 --exact 14");
    assert_eq!(column(&lines, "move"), squares);
    assert!(lines.iter().all(|it| (it["loss"] == 0.0) == (it["best"] == it["move"])));

    // From the first exact value on, the losses add up to the final margin.
    let first_exact = lines.iter().position(|it| it["exact"] == true).unwrap();
    let for_black = |line: &Value, key| {
        line[key].as_f64().unwrap() * if line["side"] == "black" { 1.0 } else { -1.0 }
    };
    let lost: f64 = lines[first_exact..].iter().map(|it| for_black(it, "loss")).sum();
    assert_eq!(first_exact, 46);
    assert_eq!(for_black(&lines[first_exact], "value") - lost, f64::from(game.margin().unwrap()));
}

#[test]
fn openings_are_distinct_and_the_same_on_any_number_of_threads() {
    let positions = |openings: &str| -> HashSet<_> {
        let position = |line: &str| {
            let mut game = Record::new(Othello);
            game.play_text(line).unwrap();
            assert_eq!(game.moves().len(), 8);
            game.state().canonical()
        };
        openings.lines().map(position).collect()
    };
    let make = |threads| {
        Folder::new()
            .text(&format!("ply-othello openings --count 30 --depth 4 --threads {threads}"))
    };
    assert_eq!(make(1), make(2));
    assert_eq!(positions(&make(1)).len(), 30);
    let shipped = include_str!("../data/openings.txt");
    assert!(positions(shipped).len() == shipped.lines().count() && shipped.lines().count() >= 2000);
}

/// Any change to the search or the weights shows here, and one that should change nothing must not.
const BENCH_NODES: [(&str, u64); 2] = [("network", 18_162_302), ("patterns", 31_109_600)];

fn check_bench(path: &str) {
    for (eval, nodes) in BENCH_NODES {
        let lines = Folder::new().json(&format!("ply-othello bench --eval {eval} --path {path}"));
        assert_eq!(lines[0]["nodes"], nodes, "{eval} on {path}");
    }
}

#[test]
fn bench_counts_its_pinned_nodes() {
    check_bench(&Path::best().to_string());
}

#[test]
#[ignore = "takes some seconds"]
fn bench_counts_the_same_nodes_on_every_path() {
    Path::available().skip(1).for_each(|path| check_bench(&path.to_string()));
}
