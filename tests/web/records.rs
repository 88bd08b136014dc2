//! Real files, as the page gets them.

use std::path::Path;

use serde_json::{Value, json};

use super::server::Server;
use crate::common::{Folder, json_lines, reference_data};

fn import(server: &Server, file: impl AsRef<[u8]>) -> Value {
    server.upload("import", file).json()
}

fn moves(record: &Value) -> &Vec<Value> {
    record["game"]["moves"].as_array().unwrap()
}

#[test]
fn an_sgf_keeps_its_moves_through_a_superko_or_a_needless_turn() {
    let server = Server::start(&[]);
    let superko = "(;SZ[5];B[ad];W[bd];B[be];W[cd];B[ea];W[de];B[ce];W[ae];B[be];W[aa])";
    for (file, count) in [
        (superko, 10),
        ("(;SZ[9];B[aa];W[bb]PL[B];B[cc];PL[W];W[dd])", 4),
        ("(;PB[No size]CA[UTF-8];B[pd];W[dp])", 2),
        ("(;AB[aa]\n(;W[bb])(;W[cc]))", 1),
    ] {
        let record = &import(&server, file)["records"][0];
        assert_eq!(moves(record).len(), count, "{file}");
        server.post("position", json!({ "game": record["game"] })).json();
    }
    assert!(import(&server, superko)["problems"][0].as_str().unwrap().contains("move 9"));
}

#[test]
#[ignore = "reads the reference data"]
fn the_usual_review_sees_a_blunder_at_19_empties() {
    let server = Server::start(&[]);
    let file = std::fs::read(reference_data("othello/records/WTH_1983.wtb")).unwrap();
    let mut game = import(&server, file)["records"][19]["game"].take();
    game["moves"].as_array_mut().unwrap().truncate(42);
    let judged = server.post("review", json!({ "game": game, "depth": 12, "skip": 41 })).json();
    assert_eq!([&judged["loss"], &judged["exact"]], [&json!(10.0), &json!(true)]);
}

#[test]
#[ignore = "reads the reference data"]
fn every_reference_record_has_the_names_result_and_moves_that_the_commands_give() {
    let (server, mut checked) = (Server::start(&[]), 0);
    for game in ["othello", "go"] {
        for entry in reference_data(game).join("records").read_dir().unwrap() {
            let path = entry.unwrap().path();
            let imported = import(&server, std::fs::read(&path).unwrap());
            let records = imported["records"].as_array().unwrap();
            let expected = if game == "go" { by_ply_go(&path) } else { by_ply_othello(&path) };
            let found: Vec<_> = records.iter().map(|record| facts(&server, record)).collect();
            assert_eq!(found, expected, "{}", path.display());
            checked += 1;
        }
    }
    assert!(checked >= 21);
}

/// The players, the winner, and the number of moves, of which Othello's passes are none.
fn facts(server: &Server, record: &Value) -> Value {
    server.post("position", json!({ "game": record["game"] })).json();
    let is_go = record["game"]["name"] == "go";
    let count = moves(record).iter().filter(|&mv| is_go || mv != "pass").count();
    let result = &record["details"]["result"];
    let sign = [("black", 1.0), ("white", -1.0)].into_iter().find(|it| result["winner"] == it.0);
    let lead = result["lead"].as_f64().unwrap_or(f64::from(is_go));
    let margin = result.is_object().then(|| sign.map_or(0.0, |(_, sign)| sign * lead));
    json!([record["black"], record["white"], margin, count])
}

fn output(command: String) -> Vec<Value> {
    json_lines(&Folder::new().command(&command).output().unwrap().stdout)
}

fn by_ply_othello(path: &Path) -> Vec<Value> {
    let facts = |game: Value| {
        let count = game["moves"].as_str().unwrap().len() / 2;
        json!([game["black"], game["white"], game["recorded_margin"], count])
    };
    output(format!("ply-othello games --json {}", path.display())).into_iter().map(facts).collect()
}

/// A win with no count stands as one by a point.
fn by_ply_go(path: &Path) -> Vec<Value> {
    let facts = |game: Value| {
        let result = game["recorded_result"].as_str().unwrap_or("?");
        let lead = result.split_once('+').and_then(|(_, lead)| lead.parse().ok()).unwrap_or(1.0);
        let margin = match result {
            "?" => None,
            "draw" => Some(0.0),
            _ if result.contains(['B', '黒']) => Some(lead),
            _ => Some(-lead),
        };
        json!([game["black"], game["white"], margin, game["moves"]])
    };
    output(format!("ply-go check --json {}", path.display())).into_iter().map(facts).collect()
}
