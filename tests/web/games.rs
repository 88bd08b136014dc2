//! What the routes say about games.

use serde_json::json;

use super::server::{Server, game};

const ENDGAME: &str = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";

#[test]
fn a_position_knows_its_passes_and_its_result() {
    let server = Server::start(&[]);
    let position = |moves| server.post("position", json!({ "game": game("othello", moves) }));
    assert_eq!(position("d3 c3 b3 b2 f5 a3 a1 c1").json()["must_pass"], true);
    assert_eq!(position("d3 c3 b3 b2 f5 a3 a1 c1 pass").json()["legal"], json!(["e3", "f6"]));
    let over = position("e6 f4 e3 f6 g5 d6 e7 f5 c5").json();
    assert_eq!(over["totals"], json!({ "black": 13.0, "white": 0.0 }));
    assert_eq!(over["margin"], 64.0);
    position("f5 a1").refuses(422, "move 2: a1 is illegal");
    position("f5 z9").refuses(400, "move 2: cannot read");
}

#[test]
fn a_refused_go_move_names_its_rule() {
    let server = Server::start(&[]);
    for (moves, rule) in [
        ("c3 c3", "occupied"),
        ("a2 a1 b1 a1", "suicide"),
        ("a2 b2 b1 c1 e5 a1 b1", "ko"),
        ("a2 b2 b1 c2 e5 d1 c1 a1 b1", "superko"),
    ] {
        let mut game = game("go", moves);
        game["rules"] = json!({ "size": "5" });
        let refusal = server.post("position", json!({ "game": game })).refuses(422, rule);
        assert_eq!(refusal["rule"], rule);
    }
}

#[test]
fn every_level_makes_a_legal_move() {
    let server = Server::start(&[]);
    for (name, levels) in server.get("/api/v1/info").json()["levels"].as_object().unwrap() {
        let game = game(name, "");
        let position = server.post("position", json!({ "game": game })).json();
        for level in levels.as_array().unwrap() {
            let question = json!({ "game": game, "player": level["player"], "seconds": 0.05 });
            let choice = server.post("move", question).json();
            assert!(position["legal"].as_array().unwrap().contains(&choice["move"]), "{level}");
        }
    }
}

#[test]
fn an_analysis_ends_with_a_proof_and_a_review_agrees() {
    let server = Server::start(&[]);
    let mut game = json!({ "name": "othello", "start": ENDGAME });
    let last = server.post("analysis", json!({ "game": game })).last().unwrap();
    let candidates = last["candidates"].as_array().unwrap();
    assert!(candidates.iter().all(|candidate| candidate["kind"] == "exact"));
    assert_eq!([&candidates[0]["move"], &candidates[0]["value"]], [&json!("g7"), &json!(32.0)]);

    game["moves"] = json!(["b2"]);
    let expected = json!({
        "number": 1, "side": "black", "move": "b2", "value": 28.0,
        "best": "g7", "loss": 4.0, "exact": true, "turns": false,
    });
    assert_eq!(server.post("review", json!({ "game": game })).json(), expected);
}

#[test]
fn a_game_comes_back_from_every_format() {
    let server = Server::start(&[]);
    let othello = game("othello", "d3 c3 b3 b2 f5 a3 a1 c1 pass e3");
    let go = game("go", "e5 pass c3");
    for (game, format) in
        [(&othello, "transcript"), (&othello, "ggf"), (&othello, "pgn"), (&go, "sgf")]
    {
        let question = json!({ "game": game, "format": format, "black": "A]\"b" });
        let written = server.post("export", question).json();
        let read = server.upload("import", written["text"].as_str().unwrap()).json();
        assert_eq!(read["records"][0]["game"]["moves"], game["moves"], "{format}");
        let name = match format {
            "transcript" => "",
            // GGF has no escapes.
            "ggf" => "A)\"b",
            _ => "A]\"b",
        };
        assert_eq!(read["records"][0]["black"], name);
    }
}

#[test]
fn positions_are_read_as_people_write_them() {
    let server = Server::start(&[]);
    let rows: Vec<_> = ENDGAME.as_bytes().chunks(8).collect();
    for text in [rows.join(&b"\r\n"[..]), format!("% two\n{ENDGAME}; G7:+32;\n{ENDGAME}").into()] {
        assert_eq!(server.upload("import", text).json()["records"][0]["game"]["start"], ENDGAME);
    }
    server.upload("import", &ENDGAME[1..]).refuses(400, "this has 63 cells");
    server.upload("import", &ENDGAME[..64]).refuses(400, "if the side is missing");
    let drawn = String::from_utf8(rows.join(&b'\n')).unwrap();
    for (right, wrong, cause) in [
        ("--OOOO-X", "--OOOO-", "line 2: this row has 7 cells"),
        ("--OOOO-X", "--OOOO-XX", "line 2: this row has 9 cells"),
        ("--OOOO-X", "--OO0O-X", "line 2: '0' is not a cell"),
        ("--OOOO-X\n", "", "line 1: this board has 7 rows"),
    ] {
        server.upload("import", drawn.replace(right, wrong)).refuses(400, cause);
    }
    server.upload("import", "hello").refuses(400, "no game or position");
    server.upload("import", "f5d6a1").refuses(400, "move 3: a1 is illegal");
}
