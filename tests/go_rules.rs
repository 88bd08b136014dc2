//! Which rules of Go each command goes by.

use serde_json::json;

use crate::common::{Folder, json_lines};

/// White has taken the whole board, and gets two points for Black's handicap.
const HANDICAP: &str = "(;SZ[3]RU[Chinese]HA[2]KM[0.5]AB[ac][ca];W[bb];B[bc];W[cb];B[ab];W[ba];\
    B[cc];W[aa];B[ac];W[ab];B[];W[bc];B[];W[])";

/// Black's last move is the suicide of two stones.
const SUICIDE: &str = "A1 A2 pass B2 pass C1 B1";

#[test]
fn tromp_taylor_allows_suicide_by_its_name_and_by_a_files() {
    let folder = Folder::new();
    let game = |rules| format!("(;SZ[3]{rules};B[ac];W[ab];B[];W[bb];B[];W[cc];B[bc])");
    folder.write("named.sgf", game("RU[Tromp-Taylor]"));
    folder.write("unnamed.sgf", game(""));
    let moves = format!("--size 3 --moves '{SUICIDE}'");
    for (arguments, code) in [
        (format!("{moves} --rules tromp-taylor"), 0),
        (format!("{moves} --rules tromp-taylor --suicide=false"), 1),
        (moves, 1),
        ("named.sgf".to_owned(), 0),
        ("named.sgf --rules chinese".to_owned(), 1),
        ("unnamed.sgf".to_owned(), 1),
    ] {
        folder.command(&format!("ply-go check {arguments}")).assert().code(code);
    }
}

#[test]
fn gtp_counts_by_chinese_rules_unless_it_is_told_others() {
    let script = "boardsize 5\nkomi 0.5\nset_free_handicap B2 D4\nfinal_score\n";
    let run = Folder::new().command("ply-go gtp").write_stdin(script).assert().success();
    assert!(String::from_utf8_lossy(&run.get_output().stdout).contains("B+22.5"));
}

#[test]
fn solve_goes_by_a_files_rules_or_refuses_them() {
    let folder = Folder::new();
    let score = |file: &str, flags: &str| {
        folder.write("game.sgf", file);
        folder.json(&format!("ply-go solve game.sgf {flags}"))[0]["score"].clone()
    };
    assert_eq!(score(HANDICAP, "--out answer.sgf"), -11.5);
    assert_eq!(score(&HANDICAP.replace("RU[Chinese]", ""), ""), -9.5);

    let with_a_dead_stone = "(;SZ[3]RU[Chinese]AB[ba][bb][bc]AW[aa];B[];W[])";
    assert_eq!(score(with_a_dead_stone, ""), 9);
    assert_eq!(score("(;SZ[3]RU[Japanese])", "--rules chinese"), 9);
    folder.refuses("ply-go solve game.sgf", &["japanese", "--rules chinese"]);
    folder.write("game.sgf", "(;SZ[3]RU[Mine])");
    folder.refuses("ply-go solve game.sgf", &["game.sgf", "Mine", "--rules"]);
}

#[test]
fn solve_and_games_say_which_rules_they_used() {
    let folder = Folder::new();
    for command in ["solve 2 2", "games 1 2"] {
        let text = folder.text(&format!("ply-go {command}"));
        assert!(text.contains("positional superko, no suicide"), "{text}");
        assert_eq!(
            folder.json(&format!("ply-go {command} --suicide"))[0]["rules"]["suicide"],
            true
        );
    }
}

#[test]
fn a_file_that_cannot_be_read_keeps_no_other_from_being_checked() {
    let folder = Folder::new();
    folder.write("cut", "(;SZ[9];B[ee];W[cc]");
    folder.write("go", "(;SZ[9];B[cc];W[gg];B[gg])");
    folder.write("othello", "f5d6");
    for (line, key, value) in [
        ("ply-go check cut go", "moves", json!(3)),
        ("ply-othello games cut othello", "moves", json!("f5d6")),
    ] {
        let run = folder.command(&format!("{line} --json")).assert().code(1);
        assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("cut"), "{line}");
        assert_eq!(json_lines(&run.get_output().stdout)[0][key], value);
    }
}

#[test]
fn a_game_whose_komi_or_rules_cannot_be_read_is_not_counted() {
    let folder = Folder::new();
    for (fact, flag) in [("KM[six]", "--komi 6"), ("RU[Mine]", "--rules aga")] {
        let game = format!("(;SZ[3]{fact};B[bb])");
        folder.write("game.sgf", &game);
        for command in ["score", "solve", "analyze"] {
            let line = format!("ply-go {command} game.sgf");
            folder.refuses(&line, &["game.sgf", &fact[..2], &flag[..6]]);
            folder.text(&format!("{line} {flag}"));
        }
        folder.write("both.sgf", game + "(;SZ[3]KM[2];B[bb])");
        let run = folder.command("ply-go score both.sgf").assert().code(1);
        assert!(String::from_utf8_lossy(&run.get_output().stdout).contains("B+7"));
    }
}
