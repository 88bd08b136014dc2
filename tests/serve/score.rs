//! `ply-go score` and `analyze`, and the judge behind them.

use serde_json::{Value, json};

use crate::common::{Folder, command, json_lines, reference_data};

const DEAD_STONE: &str = "(;GM[1]FF[4]SZ[9]KM[6.5]RU[Japanese]RE[B+21.5];B[fa];W[ga];B[fb];W[gb]\
    ;B[fc];W[gc];B[fd];W[gd];B[fe];W[ge];B[ff];W[gf];B[fg];W[gg];B[fh];W[gh];B[fi];W[gi];B[];W[be]\
    ;B[];W[])";
const SEKI_IN_THE_CORNER: &str = "(;SZ[9]KM[7.5]AB[da][fa][db:fb][ac:cc][cd:fd][ee:ei]\
    AW[ba][ab:cb][ga:ge][dc:fc][fe:fi])";
const SEKI_WITH_AN_EYE_EACH: &str = "(;SZ[9]KM[7.5]AB[ba][ga][ha][ab][bb][cb][gb][ib][dc:ic]\
    [ed][ee][ef][hf][eg][eh][hh][ei]AW[da][fa][db:fb][ac:cc][cd][dd][be][de][af:df][dg][bh][dh][di]\
    ;B[];W[])";
pub const JAPANESE: &str = "(;SZ[9]KM[6.5]RU[Japanese]AB[ea:ei][aa][bb][cc][dd][ae][bf]AW[fa:fi])";
const FOX: &str =
    "(;SZ[9]AP[foxwq]RU[Japanese]KM[50]AB[ea:ei][bb][bh][ce]AW[fa:fi][hb][hh][he];B[];W[])";

/// The JSON and the warnings of `ply-go` for a game on standard input.
fn run(arguments: &str, game: &str) -> (Vec<Value>, String) {
    let run = command(&format!("ply-go {arguments} - --json")).write_stdin(game).assert().success();
    let output = run.get_output();
    (json_lines(&output.stdout), String::from_utf8_lossy(&output.stderr).into_owned())
}

fn length(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

#[test]
fn known_games_have_their_results_on_every_seed() {
    for (game, flags, margin, dead, in_seki) in [
        (DEAD_STONE, "", 21.5, json!(["b5"]), 0),
        (DEAD_STONE, "--rules chinese", 20.5, json!(["b5"]), 0),
        (DEAD_STONE, "--rules tromp-taylor", -25.5, json!([]), 0),
        (SEKI_IN_THE_CORNER, "", -7.5, json!([]), 9),
        (SEKI_WITH_AN_EYE_EACH, "", 6.5, json!([]), 9),
        (JAPANESE, "", -3.5, json!([]), 0),
        (JAPANESE, "--komi 0", 3.0, json!([]), 0),
        (FOX, "--rules chinese", 8.5, json!([]), 0),
    ] {
        for seed in 1..=5 {
            let (lines, warnings) = run(&format!("score --seed {seed} {flags}"), game);
            let found = (lines[0]["margin"].as_f64(), &lines[0]["dead"], length(&lines[0]["seki"]));
            assert_eq!(found, (Some(margin), &dead, in_seki), "{game} {flags} on seed {seed}");
            assert_eq!(warnings, "");
        }
    }
}

#[test]
fn japanese_rules_count_no_points_in_seki() {
    let (lines, _) = run("score --rules japanese", SEKI_WITH_AN_EYE_EACH);
    assert_eq!([&lines[0]["black"]["territory"], &lines[0]["white"]["territory"]], [24, 12]);
}

#[test]
fn outside_liberties_do_not_change_a_seki() {
    for filled in ["ag:gg", "cg:gg", "eg:gg", "hg"] {
        let game =
            format!("(;SZ[9]RU[Japanese]AB[ai][gi][ah:gh]AW[ci:ei][hf:hi][af:gf][hc][{filled}])");
        for seed in 1..=3 {
            let found = &run(&format!("score --seed {seed}"), &game).0[0];
            let verdict = (length(&found["dead"]), length(&found["seki"]), &found["result"]);
            assert_eq!(verdict, (0, 12, &json!("W+48")), "{filled} on seed {seed}");
        }
    }
}

#[test]
fn the_moves_that_people_leave_out_are_played() {
    let connection = "AB[ca][bb:bg]AW[ea][cb:eb][cc:cg]";
    let last_ko = "AB[ba][da][cb:cg]AW[ea][eb][db:dg]";
    let open_border = "AB[ca:cf]AW[da:dg]";
    let neutral_point = "AB[ca:cg]AW[ea][eb][db:dg]";
    for (facts, board, margin, added, open) in [
        ("RU[Japanese]PL[W]", connection, -17.0, 2, json!([])),
        ("RU[Japanese]PL[B]", connection, -17.0, 2, json!([])),
        ("RU[Japanese]PL[W]", last_ko, -6.0, 1, json!([])),
        ("RU[Japanese]PL[B]", last_ko, -6.0, 1, json!([])),
        ("RU[Japanese]PL[B]", open_border, -7.0, 1, json!(["c1"])),
        ("RU[Chinese]PL[B]", neutral_point, -5.0, 1, json!([])),
        ("RU[Chinese]", &format!("{neutral_point};B[];W[]"), -6.0, 0, json!([])),
    ] {
        let (lines, warnings) = run("score", &format!("(;SZ[7]{facts}{board})"));
        let found = (lines[0]["margin"].as_f64(), length(&lines[0]["added"]), &lines[0]["open"]);
        assert_eq!(found, (Some(margin), added, &open), "{facts}{board}");
        assert_eq!(warnings.contains("it is open at C1"), length(&open) > 0, "{warnings}");
    }
}

#[test]
fn a_result_that_other_rules_give_is_explained() {
    let explained = |facts| {
        run("score", &format!("(;SZ[7]{facts}AB[ca:cg][aa]AW[da:dg])")).0[0]["recorded_by"].take()
    };
    assert_eq!(
        explained("RU[Chinese]KM[0.5]RE[W+8.5]"),
        json!({ "rules": "japanese", "komi": 0.5 })
    );
    assert_eq!(explained("RU[Chinese]RE[W+14.5]"), json!({ "rules": "chinese", "komi": 7.5 }));
    assert_eq!(explained("RU[Chinese]KM[0.5]RE[W+7.5]"), Value::Null);
    assert_eq!(explained("RU[Chinese]KM[0.5]RE[W+30.5]"), Value::Null);
}

#[test]
fn under_japanese_rules_a_move_in_ones_own_territory_loses_a_point() {
    let game = "(;SZ[9]RU[Japanese]KM[6.5]AB[da:ei][bb][bh]AW[fa:gi];B[be];W[];B[])";
    let first = &run("analyze", game).0[0];
    assert_eq!([&first["best"], &first["loss"]], [&json!("pass"), &json!(1.0)], "{first}");
    assert_eq!([&first["win_rate"], &first["win_rate_loss"]], [0.0, 1.0]);
}

#[test]
fn the_score_of_a_review_is_no_larger_because_the_game_is_decided() {
    // Black leads by 3.5 to 5.5, however the gap in the walls is closed.
    let game = "(;SZ[9]KM[4.5]AB[ea:eg][bb][bh][dh]AW[fa:fg][hb][hh][gh];B[eh];W[fh])";
    for line in run("analyze --playouts 100", game).0 {
        assert!((2.0..8.0).contains(&line["score"].as_f64().unwrap().abs()), "{line}");
    }
}

#[test]
fn people_see_the_board_the_sums_and_the_files_own_result() {
    let folder = Folder::new();
    folder.write("game.sgf", DEAD_STONE);
    let text = folder.text("ply-go score game.sgf");
    for line in [
        " 5 b o b b b X O w w",
        "Black   45 territory + 1 prisoner = 46",
        "White   18 territory + 0 prisoners + 6.5 komi = 24.5",
        "result  B+21.5; the file says B+21.5",
    ] {
        assert!(text.lines().any(|found| found == line), "no {line:?} in\n{text}");
    }
    folder.write("bad.sgf", "(;SZ[9];B[ee];W[ee])");
    folder.refuses("ply-go score bad.sgf", &["bad.sgf", "move 2", "occupied"]);
    folder.refuses("ply-go score game.sgf --rules tibetan", &["--rules", "japanese"]);
}

#[test]
fn what_cannot_be_taken_as_written_is_warned_of() {
    for (arguments, game, warning) in [
        ("check", &JAPANESE.replace("Japanese", "Tibetan")[..], "RU: cannot read \"Tibetan\""),
        ("check", &JAPANESE.replace("6.5", "lots"), "KM: cannot read \"lots\""),
        ("score", "(;SZ[9];B[cc];W[gg])", "looks unfinished"),
        ("check", "(;SZ[9]HA[2]KM[0.5];W[ee];B[cc];W[gg])", "HA[2] has no stones"),
    ] {
        let (_, warnings) = run(arguments, game);
        assert!(warnings.contains(warning), "{game}: {warnings}");
    }
}

#[test]
fn analysis_finds_the_move_that_threw_the_game_away() {
    let game = "(;SZ[5]KM[0.5];B[aa];W[cc];B[];W[])";
    let (lines, _) = run("analyze --playouts 3000 --threads 1", game);
    let first = &lines[0];
    assert_eq!((lines.len(), &first["move"]), (4, &json!("a5")));
    assert!(
        first["loss"].as_f64() > Some(5.0) && first["win_rate"].as_f64() < Some(0.4),
        "{first}"
    );
    assert_eq!([&lines[3]["win_rate"], &lines[3]["score"]], [1.0, 25.5]);
    assert_eq!(run("analyze --playouts 3000 --threads 2", game).0, lines);
}

#[test]
#[ignore = "needs the reference data"]
fn the_dead_stones_of_real_games_are_found() {
    let table = std::fs::read_to_string(reference_data("go/dead-stones.tsv")).unwrap();
    let mut wrong = Vec::new();
    for row in table.lines().skip(1) {
        let [name, _, game, dead] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let mut expected: Vec<_> = dead.split_whitespace().map(str::to_lowercase).collect();
        let mut found: Vec<String> =
            serde_json::from_value(run("score", game).0[0]["dead"].take()).unwrap();
        expected.sort();
        found.sort();
        wrong.extend((found != expected).then_some(name));
    }
    assert!(table.lines().count() > 27 && wrong.is_empty(), "{wrong:?}");
}

#[test]
#[ignore = "needs the reference data"]
fn professional_games_have_their_official_results() {
    let games = std::fs::read_to_string(reference_data("go/counted-games.sgf")).unwrap();
    let (lines, _) = run("score", &games);
    let text = |line: &Value, key: &str| line[key].as_str().unwrap().to_owned();
    let results = lines.iter().map(|line| [text(line, "result"), text(line, "recorded_result")]);
    let wrong = Vec::from_iter(results.filter(|[ours, official]| ours != official));
    assert!(lines.len() == 94 && wrong.len() <= 5, "{wrong:?}");
    assert!(wrong.iter().all(|[ours, official]| ours[..1] == official[..1]), "{wrong:?}");
}
