//! Files as people have them, through the commands that read them.

use std::fs;

use serde_json::Value;

use crate::common::{Folder, json_lines};

/// The games that a match logs from a file of openings, and its warnings.
fn opened(game: &str, openings: &str) -> (Vec<Value>, String) {
    let folder = Folder::new();
    folder.write("openings", openings);
    let line = format!("ply-match run {game} random random --openings openings --games 4 --out m");
    let run = folder.command(&line).assert().success();
    let warnings = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
    (json_lines(&fs::read(folder.path("m/games.jsonl")).unwrap()), warnings)
}

fn moves(games: &[Value]) -> Vec<&Value> {
    games.iter().map(|game| &game["moves"]).collect()
}

#[test]
fn openings_may_be_a_table_with_names() {
    for (game, clean, saved) in [
        ("othello", "f5d6\nf5f6e6", "F5d6     Perpendicular\nF5f6E6   Diagonal, longer"),
        (
            "tictactoe",
            "4 0\n0 8",
            "Openings\nid;name;first;second\n7;Centre;4;0\n8;\"Corner; far\";0;8",
        ),
        ("go --size 5", "c3 c2\nb2 d4", "sep=,\nmoves,remark\nC3 C2,a good start\n,\nB2 D4,"),
        ("coins", "8 15 3 7\n1 200 5 30", "name,a,b,c,d\nfirst,8,15,3,7\nsecond,1,200,5,30"),
    ] {
        let (games, warnings) = opened(game, saved);
        let (expected, clean_warnings) = opened(game, clean);
        assert_eq!((moves(&games), warnings), (moves(&expected), clean_warnings), "{game}");
        assert_eq!(games[2]["start"], expected[2]["start"], "{game}");
    }
}

#[test]
fn go_openings_may_be_sgf() {
    let file = "(;SZ[3]KM[0]AB[aa]PL[W])\n(;SZ[3];B[bb];W[ab];B[cc])";
    let (games, _) = opened("go --size 3 --opening-moves 2", file);
    let starting = |start: Value| games.iter().filter(move |game| game["start"] == start);
    assert_eq!(starting("X-------- O".into()).count(), 2);
    let opened = |game: &Value| game["opening"] == 2 && game["moves"][1] == "a2";
    assert_eq!(starting(Value::Null).filter(|game| opened(game)).count(), 2);

    let folder = Folder::new();
    folder.write("small.sgf", file);
    let refused = folder.command("ply-match run go random random --openings small.sgf").output();
    assert!(String::from_utf8_lossy(&refused.unwrap().stderr).contains("give --size 3"));
}

#[test]
fn a_row_of_coins_is_never_shortened_in_silence() {
    let folder = Folder::new();
    for (rows, cause) in [
        ("#DIV/0!,2,3\n4,5,6", "line 1: \"#DIV/0!\" is not a whole number"),
        ("1;2;3\n4;;6", "line 2: the cell after \"4\" is empty"),
        ("1\t2\t3\n\t5\t6", "line 2: its first cell is empty"),
        ("1,2,3\n4,5,six", "line 2: \"six\" is not a whole number"),
        ("7 2,500 9", "line 1: \"2,500\" is ambiguous"),
        ("7,\"2,500\",9", "line 1: \"2,500\" is ambiguous"),
    ] {
        folder.write("rows", rows);
        folder.refuses("ply-match run coins random random --openings rows", &[cause]);
    }
    assert!(opened("coins", "1,2,3\n4,5,").1.contains("line 2 ends in an empty cell"));
}

#[test]
fn an_empty_cell_in_a_column_of_coins_is_named() {
    let folder = Folder::new();
    folder.write("coins.csv", "coin\n\"\"\n1500\n3\n7\n");
    folder.refuses("ply-dp coins coins.csv", &["line 2", "empty"]);
}

#[test]
fn games_keep_the_names_that_sensei_saves_and_those_in_shift_jis() {
    let folder = Folder::new();
    let saved = |black| {
        format!(
            "e6f4e3f6g5d6e7f5c5\nRound: 2\nBlack: {black}\nWhite: Bo\nYear: 2025\nBlack disks: 13\nNotes: \n"
        )
    };
    folder.write("sensei", saved("Example, Ann") + &saved("Cy"));
    let run = folder.command("ply-othello games sensei --json").assert().success().stderr("");
    let games = json_lines(&run.get_output().stdout);
    let facts: Vec<_> =
        games.iter().map(|game| ["black", "white", "date"].map(|it| &game[it])).collect();
    assert_eq!(facts, [["Example, Ann", "Bo", "2025"], ["Cy", "Bo", "2025"]]);

    folder.write("pgn", b"[Event \"\"]\n[Black \"\x8e\x52\x93\x63\x91\xbe\x98\x59\"]\n[White \"\x94\x5c\x93\x6f\"]\n1. F5 D6\n");
    let game = &folder.json("ply-othello games pgn")[0];
    assert_eq!([&game["black"], &game["white"]], ["山田太郎", "能登"]);
}

#[test]
fn the_explorer_reads_zebras_names_and_a_spreadsheets_dates() {
    let folder = Folder::new();
    folder.write("names", "2\nF5d6C3   Left hook\nF5f6E6   Slant\n");
    assert_eq!(
        folder.json("ply-othello explore --moves f5f6e6 --names names")[0]["opening"],
        "Slant"
    );

    let explore = "ply-othello explore --archive games --year 2000-2015";
    folder.write("games", "date,moves\n38071,f5d6\n40849,f5f6\n43843,f5f4\n");
    assert_eq!(folder.json(explore)[0]["games"], 2);
    folder.write("games", "date,moves\n25/03/04,f5d6\n");
    folder.refuses(explore, &["game 1", "25/03/04"]);
}

#[test]
fn counts_by_stones_can_be_a_b_file() {
    let folder = Folder::new();
    assert_eq!(folder.text("ply-go count 2 --by-stones --b-file"), "0 1\n1 8\n2 24\n3 24\n4 0\n");
    folder.refuses("ply-go count 2 --up-to-symmetry --b-file", &["--b-file"]);
}

#[test]
fn the_wrong_kind_of_file_gets_one_line() {
    let folder = Folder::new();
    folder.write("samples", include_bytes!("fixtures/othello/format-2.samples"));
    folder.write("position", format!("{0}OX------XO{0} X", "-".repeat(27)));
    folder.write("empty", "");
    folder.write("code", "a1, b2\n".repeat(50));
    for (line, code, cause) in [
        ("ply-othello games samples", 2, "is a Plywood sample file"),
        ("ply-othello solve samples", 2, "is a Plywood sample file"),
        ("ply-othello solve code", 2, "has no positions"),
        ("ply-othello games code", 1, "none of its 50 entries"),
        ("ply-othello analyze position", 2, "no moves to analyse"),
        ("ply-othello eval --samples code", 2, "is not a Plywood sample file"),
        ("ply-dp lis samples", 2, "is a Plywood sample file"),
        ("ply-dp coins empty", 2, "has no coins"),
    ] {
        let run = folder.command(line).assert().code(code);
        let message = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(message.lines().count() == 1 && message.contains(cause), "{line}: {message}");
    }
}

#[test]
fn arguments_may_be_written_as_they_are_elsewhere() {
    let folder = Folder::new();
    assert_eq!(folder.json("ply-go count 2x3"), folder.json("ply-go count 2 3"));
    folder.refuses("ply-go count 2x3 4", &["2x3"]);
    assert_eq!(folder.json("ply-dp edit --text kitten sitting")[0]["distance"], 3);

    let weights = include_str!("fixtures/learning/weights.toml");
    let evaluate = |version: &str| {
        folder.write("w.toml", weights.replace("version = 1", version));
        format!("ply-othello eval --position '{0}OX------XO{0} X' --eval w.toml", "-".repeat(27))
    };
    assert_eq!(folder.json(&evaluate("version = \"1\"")), folder.json(&evaluate("version = 1")));
    folder.refuses(&evaluate("version = \"one\""), &["has the version \"one\""]);
}
