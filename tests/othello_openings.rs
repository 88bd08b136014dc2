//! `moves`, `book`, `explore` and `analyze`, and the engine with a book.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::common::{Folder, binary, reference_data};

const ENDGAME: &str = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";

/// The Tiger in two orientations and two orders of moves, and a Cow.
const CLUB: &str = "black,white,year,moves
Ann Lee,Bo,2001,f5d6c3d3c4f4
Bo,Ann Lee,2002,c4e3f5e6f6c5
Cy,Bo,2003,f5d6c3d3c4b3
Cy,Ann Lee,2004,f5f6e6f4e3
";

fn column<'a>(answer: &'a Value, key: &str) -> Vec<&'a Value> {
    answer["moves"].as_array().unwrap().iter().map(|it| &it[key]).collect()
}

fn positions(folder: &Folder, book: &str) -> u64 {
    folder.json(&format!("ply-othello book info {book}"))[0]["positions"].as_u64().unwrap()
}

#[test]
fn every_move_gets_a_value_which_is_exact_where_it_can_be() {
    let folder = Folder::new();
    let valued = &folder.json(&format!("ply-othello moves --position '{ENDGAME}'"))[0];
    let solved = &folder.json(&format!("ply-othello solve --all-moves --position '{ENDGAME}'"))[0];
    let scores =
        |answer: &Value| column(answer, "score").iter().map(|it| it.as_f64()).collect::<Vec<_>>();
    assert_eq!(scores(valued), scores(solved));
    assert!(column(valued, "exact").iter().all(|&exact| exact == true));

    for limit in ["--depth 6", "--time 0.000001"] {
        let valued = &folder.json(&format!("ply-othello moves --moves f5 {limit}"))[0];
        assert_eq!(column(valued, "exact"), [false; 3], "{limit}");
        assert!(scores(valued).is_sorted_by(|better, worse| better >= worse));
    }
    let only =
        |moves| folder.json(&format!("ply-othello moves --depth 3 --moves {moves}")).remove(0);
    assert_eq!(column(&only("d3c3b3b2f5a3a1c1"), "move"), ["pass"]);
    assert_eq!(only("e6f4e3f6g5d6e7f5c5")["moves"], json!([]));
}

#[test]
fn a_book_is_grown_resumed_taught_and_merged() {
    let folder = Folder::new();
    folder.write("club.csv", CLUB);
    folder.text("ply-othello book grow a.book --depth 4 --positions 20");
    folder.text("ply-othello book grow a.book --depth 4 --positions 50");
    folder.text("ply-othello book grow b.book --depth 4 --from club.csv");
    assert_eq!([positions(&folder, "a.book"), positions(&folder, "b.book")], [50, 14]);
    folder.text("ply-othello book merge a.book --out b.book");
    assert!((50..64).contains(&positions(&folder, "b.book")));
    let explored = &folder.json("ply-othello explore --book b.book --moves f5d6c3d3c4b3")[0];
    assert!(explored["book"].is_number());
}

#[test]
#[ignore = "waits for the book to be saved"]
fn a_growth_that_is_killed_keeps_all_but_its_last_minute() {
    let folder = Folder::new();
    let mut grower = Command::new(binary("ply-othello"));
    grower.args(["book", "grow", "--threads", "1"]).arg(folder.path("my.book"));
    let (mut grower, began) = (grower.stdout(Stdio::null()).spawn().unwrap(), Instant::now());
    while !folder.path("my.book").exists() && began.elapsed() < Duration::from_secs(60) {
        std::thread::sleep(Duration::from_millis(100));
    }
    grower.kill().unwrap();
    grower.wait().unwrap();
    let kept = positions(&folder, "my.book");
    folder.text(&format!("ply-othello book grow my.book --positions {}", kept + 1));
    assert!(kept > 1 && positions(&folder, "my.book") == kept + 1);
}

#[test]
fn a_book_of_version_1_opens_and_a_damaged_one_is_refused_by_name() {
    let folder = Folder::new();
    let fixture =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/othello/format-1.book");
    let mut bytes = std::fs::read(fixture).unwrap();
    folder.write("old.book", &bytes);
    let info = &folder.json("ply-othello book info old.book")[0];
    assert_eq!([&info["positions"], &info["checksum"]], [&json!(30), &json!("9d9c70fa")]);

    folder.write("cut.book", &bytes[..100]);
    bytes[100] ^= 1;
    folder.write("altered.book", &bytes);
    folder.write("notes.book", "f5d6");
    for (name, cause) in [
        ("cut.book", "is cut short"),
        ("altered.book", "checksum"),
        ("notes.book", "is not a Plywood opening book"),
    ] {
        let before = std::fs::read(folder.path(name)).unwrap();
        for command in ["book info ", "book grow ", "book merge old.book --out ", "explore --book "]
        {
            folder.refuses(&format!("ply-othello {command}{name}"), &[name, cause]);
        }
        folder.refuses(&format!("ply-othello gtp --player engine:book={name}"), &[name, cause]);
        assert_eq!(std::fs::read(folder.path(name)).unwrap(), before);
    }
}

#[test]
fn the_book_is_off_unless_it_is_asked_for_or_a_person_plays() {
    let folder = Folder::new();
    let said = |command: &str, input: &str| {
        let run = folder.command(command).write_stdin(input).assert().success();
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    };
    let hints =
        |player| said(&format!("ply-othello nboard --player {player}"), "move F5\nhint 3\n");
    assert!(!hints("engine:depth=2").contains("book "));
    assert_eq!(
        hints("engine:book=builtin").lines().filter(|it| it.starts_with("book ")).count(),
        3
    );

    // With no book, this player would answer f5 with the parallel opening.
    let player = "--player engine:depth=1,eval=discs";
    let botzone = |book| said(&format!("ply-othello botzone {player}{book}"), "1\n5 4\n");
    assert_ne!(botzone(""), botzone(",book=none"));
    let play = |book| said(&format!("ply-othello play --moves f5 {player}{book}"), "");
    assert_ne!(play(""), play(",book=none"));
}

#[test]
fn nboard_learns_a_game_into_its_book_file() {
    let folder = Folder::new();
    folder.text("ply-othello book grow my.book --depth 4 --positions 2");
    let mut nboard = folder.command("ply-othello nboard --player engine:book=my.book");
    nboard.write_stdin("move F5\nmove F4\nmove E3\nlearn\n").assert().stdout("learned\n");
    assert_eq!(positions(&folder, "my.book"), 4);
}

#[test]
fn the_explorer_counts_through_symmetries_and_transpositions() {
    let folder = Folder::new();
    folder.write("club.csv", CLUB);
    folder.write("names.txt", "f5d6c3d3c4f4 Our line\n");
    let explore = |flags| {
        let sources = "--archive club.csv --names names.txt";
        folder.json(&format!("ply-othello explore --moves d3c5f6f5e6 {sources} {flags}")).remove(0)
    };
    let all = explore("");
    assert_eq!([&all["opening"], &all["games"]], [&json!("Tiger"), &json!(3)]);
    assert_eq!(column(&all, "move")[..2], ["e3", "f7"]);
    assert_eq!(column(&all, "games")[..3], [2, 1, 0]);
    assert_eq!(column(&all, "name")[..2], ["Our line", "Aubrey"]);
    assert_eq!([&all["listed"][0]["game"], &all["listed"][0]["next"]], [&json!(3), &json!("f7")]);
    let filters = ["--player 'lee ann'", "--player ann --as white", "--year 2002-"];
    assert_eq!(filters.map(|it| explore(it)["games"].as_u64().unwrap()), [2, 1, 2]);
}

#[test]
#[ignore = "reads the reference data"]
fn the_explorers_counts_are_those_of_a_real_archives_transcripts() {
    let archive = reference_data("othello/records/WTH_1983.wtb").display().to_string();
    let folder = Folder::new();
    let games = folder.json(&format!("ply-othello games {archive}"));
    let explored = &folder.json(&format!("ply-othello explore --moves f5 --archive {archive}"))[0];
    for (mv, count) in column(explored, "move").into_iter().zip(column(explored, "games")) {
        let opening = format!("f5{}", mv.as_str().unwrap());
        let begins = |game: &&Value| game["moves"].as_str().unwrap().starts_with(&opening);
        assert_eq!(*count, games.iter().filter(begins).count(), "{mv}");
    }
}

#[test]
fn analyze_picks_games_names_the_opening_and_totals_each_players_loss() {
    let folder = Folder::new();
    folder.write("club.csv", CLUB);
    let analyze = |flags| folder.json(&format!("ply-othello analyze club.csv --depth 2 {flags}"));
    let third = analyze("--game 3");
    assert_eq!([&third[4]["player"], &third[4]["opening"]], ["Cy", "Tiger"]);
    assert!(third.len() == 6 && third.iter().all(|it| it["game"] == 3));

    let own = analyze("--player ann").into_iter().filter(|it| it["player"] == "Ann Lee");
    let lost: f64 = own.map(|it| it["loss"].as_f64().unwrap()).sum();
    let summary = &analyze("--player ann --summary")[0];
    assert_eq!([&summary["player"], &summary["games"]], [&json!("Ann Lee"), &json!(3)]);
    assert_eq!([&summary["opening"], &summary["endgame"]], [lost, 0.0]);
    folder.refuses("ply-othello analyze club.csv --game 5", &["club.csv", "1 to 4"]);
    folder.refuses("ply-othello analyze club.csv --player Di", &["club.csv", "\"Di\""]);
}
