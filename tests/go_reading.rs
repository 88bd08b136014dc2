//! `ply-go ladder`, `life` and `ply-go endgame`.

use serde_json::json;

use crate::common::Folder;

const LADDER: &str = include_str!("../examples/go/ladder.sgf");

fn folder_with(sgf: &str) -> Folder {
    let folder = Folder::new();
    folder.write("game.sgf", sgf);
    folder
}

#[test]
fn a_ladder_is_drawn_to_its_end() {
    let folder = folder_with(LADDER);
    let ladder = &folder.json("ply-go ladder game.sgf --at c3")[0];
    assert_eq!((&ladder["captured"], &ladder["moves"][0]), (&json!(true), &json!("c4")));
    let text = folder.text("ply-go ladder game.sgf --at C3");
    assert!(text.contains(" 3  .  X  O  2  3") && text.ends_with("C3 is captured.\n"), "{text}");
}

#[test]
fn a_breaker_counts_once_it_is_played() {
    let folder = folder_with(&LADDER.replace(')', ";W[gc])"));
    assert_eq!(folder.json("ply-go ladder game.sgf --at C3")[0]["captured"], false);
    assert_eq!(folder.json("ply-go ladder game.sgf --at C3 --after 0")[0]["captured"], true);
}

#[test]
fn a_ladder_past_the_limit_is_unknown() {
    let folder = folder_with(LADDER);
    assert!(folder.json("ply-go ladder game.sgf --at C3 --nodes 5")[0]["captured"].is_null());
    assert!(folder.text("ply-go ladder game.sgf --at C3 --nodes 5").contains("unknown"));
}

#[test]
fn what_cannot_be_read_out_is_refused() {
    let folder = folder_with(LADDER);
    folder.refuses("ply-go ladder game.sgf --at E5", &["game.sgf", "E5", "empty"]);
    folder.refuses("ply-go ladder game.sgf --at C2", &["5 liberties"]);
    folder.refuses("ply-go ladder game.sgf --at K3", &["--at", "A1 to J9"]);
    folder.refuses("ply-go ladder game.sgf --at C3 --after 1", &["has 0 moves"]);
    folder.refuses("ply-go endgame game.sgf --alive E5", &["no stone on E5"]);
    folder.refuses("ply-go endgame missing.sgf", &["missing.sgf"]);
    folder.write("smothered.sgf", "(;SZ[2]AB[aa]AW[ab][ba])");
    folder.refuses("ply-go endgame smothered.sgf", &["smothered.sgf", "no liberty"]);
}

#[test]
fn a_group_has_its_status_and_its_move_on_any_board() {
    let three = "AB[ab:db][da]AW[ac:ec][ea:eb]";
    let five = "AB[ab:fb][fa]AW[ac:gc][ga:gb][ba][da]";
    let bent_four = "AB[ac:bc][bb:db][da]AW[ad:cd][cc:ec][ea:eb]";
    let five_around = "AB[ad][bb:bd][cb:db][da]AW[ae:ce][cc:cd][dc:ec][ea:eb]";
    for (stones, mover, status, mv) in [
        (three, "B", "alive", Some('b')),
        (three, "W", "dead", Some('b')),
        (five, "W", "seki", Some('c')),
        (bent_four, "W", "ko", Some('b')),
        (five_around, "W", "alive", None),
    ] {
        for size in [9, 19] {
            let folder = folder_with(&format!("(;SZ[{size}]{stones}PL[{mover}])"));
            let found = &folder.json(&format!("ply-go life game.sgf --at B{}", size - 1))[0];
            let mv = mv.map(|column| format!("{column}{size}"));
            assert_eq!(
                [&found["status"], &found["move"]],
                [&json!(status), &json!(mv)],
                "{stones}"
            );
        }
    }
}

#[test]
fn a_problem_is_read_before_its_solution() {
    let folder = folder_with(include_str!("../examples/go/life.sgf"));
    let text = folder.text("ply-go life game.sgf");
    assert!(text.ends_with("With White to move, B2 dies. White plays B1.\n"), "{text}");
}

#[test]
fn what_is_not_proved_is_not_claimed() {
    let folder = folder_with("(;SZ[13]AB[bd:fd][fb:fc]AW[af:hf][ha:he])");
    let found = &folder.json("ply-go life game.sgf --at B10 --seconds 0.01")[0];
    assert!(found["status"].is_null() && found["move"].is_string(), "{found}");
    folder.refuses("ply-go life game.sgf --at A8", &["game.sgf", "A8", "not enclosed"]);
    folder.refuses("ply-go life game.sgf --at A1", &["A1", "no stone"]);
    folder.refuses("ply-go life game.sgf", &["--at"]);
}

#[test]
fn an_endgame_has_values_a_result_and_a_move() {
    let folder = folder_with(include_str!("../examples/go/corridors.sgf"));
    let mut lines = folder.json("ply-go endgame game.sgf");
    let result = lines.pop().unwrap();
    lines.retain(|region| region["temperature"].as_f64() > Some(0.0));
    let values: Vec<_> = lines.iter().map(|region| region["chilled"].as_str().unwrap()).collect();
    assert_eq!(values, ["-2↓", "5/4", "3⇑*", "2↑"]);
    assert_eq!(result["black"], json!({ "score": 1.5, "move": "f1" }));
}

#[test]
fn prisoners_and_komi_count() {
    let folder = folder_with("(;SZ[5:3]KM[0.5]AB[bb:eb][ba]AW[aa];B[ab])");
    let score = |flags: &str| {
        let lines = folder.json(&format!("ply-go endgame game.sgf {flags}"));
        lines.last().unwrap()["white"]["score"].as_f64()
    };
    assert_eq!((score(""), score("--komi -2")), (Some(9.5), Some(12.0)));
}

#[test]
fn a_ko_is_named_and_not_guessed_at() {
    let folder = folder_with(include_str!("../examples/go/ko.sgf"));
    let lines = folder.json("ply-go endgame game.sgf");
    assert_eq!(lines[0]["obstacle"], "ko");
    assert_eq!(lines.last().unwrap(), &json!({ "sum": null, "obstacle": "ko" }));
}

#[test]
fn wide_territories_need_assumptions() {
    let folder = folder_with("(;SZ[9]AB[ea:ei][ce][cb][ch]AW[fa:fi])");
    assert!(folder.text("ply-go endgame game.sgf").contains("too large"));
    for flags in ["--alive E5,F5,C2,C5,C8 --territory A1,J1", "--estimate"] {
        let text = folder.text(&format!("ply-go endgame game.sgf {flags}"));
        assert!(text.contains("Black wins by 6.") && text.contains("assumptions"), "{text}");
    }
}
