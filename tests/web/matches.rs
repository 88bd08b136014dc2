//! What the routes say about a match.

use serde_json::{Value, json};

use super::server::Server;
use crate::common::{Folder, json_lines};

fn watching(folder: &Folder) -> Server {
    Server::start(&["--match", folder.path("m").to_str().unwrap()])
}

fn log(folder: &Folder) -> Vec<Value> {
    json_lines(&std::fs::read(folder.path("m/games.jsonl")).unwrap())
}

#[test]
fn the_standings_are_those_of_the_report() {
    let folder = Folder::new();
    let report = folder.json("ply-match run othello minimax:depth=1 random --games 12 --out m");
    let server = watching(&folder);
    let standings = server.get("/api/v1/match").json();
    for key in ["wins", "draws", "losses", "elo", "elo_error", "mean_margin"] {
        assert_eq!(standings["players"][0][key], report.last().unwrap()[key], "{key}");
    }
    let last = log(&folder).pop().unwrap();
    assert_eq!(server.get("/api/v1/match/games?skip=11").json()["games"], json!([last]));

    folder.refuses("ply-web --port 0 --match m/games.jsonl", &["games.jsonl", "is a file"]);
    Server::start(&[]).get("/api/v1/match").refuses(404, "--match DIR");
}

#[test]
fn a_folder_may_come_late_and_be_made_again() {
    let folder = Folder::new();
    let server = watching(&folder);
    server.get("/api/v1/match").refuses(404, "no match in it yet");
    // Each but the third has the settings of the one before, or a log that is longer.
    for (players, games) in
        [("random uct:playouts=9", 6), ("random uct:playouts=9", 6), ("random random", 40)]
    {
        folder.text(&format!("ply-match run othello {players} --games {games} --out m"));
        assert_eq!(server.get("/api/v1/match").json()["games"], games);
        assert_eq!(server.get("/api/v1/match/games").json()["games"], json!(log(&folder)));
        std::fs::remove_dir_all(folder.path("m")).unwrap();
    }
    server.get("/api/v1/match").refuses(404, "no match in it yet");
}

#[test]
fn games_are_found_by_player_result_and_number() {
    let folder = Folder::new();
    let players = "random:name=a random:name=b random:name=c";
    folder.text(&format!("ply-match run tictactoe {players} --games 20 --shard 1/2 --out m"));
    let (server, log) = (watching(&folder), log(&folder));
    let listed = |query: &str| server.get(&format!("/api/v1/match/games?{query}")).json();
    let is_lost_by_b = |game: &&Value| {
        game["black"] == "b" && game["margin"] == -1 || game["white"] == "b" && game["margin"] == 1
    };
    let lost: Vec<_> = log.iter().filter(is_lost_by_b).collect();
    assert!(!lost.is_empty());
    assert_eq!(listed("player=b&result=loss")["games"], json!(lost));
    assert_eq!(listed("forfeit=true")["total"], 0);
    let page = listed(&format!("around={}&count=5", log[12]["game"]));
    assert_eq!([&page["skip"], &page["games"][2]], [&json!(10), &log[12]]);
    server.get("/api/v1/match/games?player=d").refuses(400, "no player is named");
}

#[test]
fn the_report_says_what_each_elo_is_against_and_when_a_test_ended_undecided() {
    let folder = Folder::new();
    let report = folder.text("ply-match run othello random random minimax:depth=1 --games 4");
    assert!(report.contains("against the mean of all") && report.contains("against its opponents"));
    let report = folder.text("ply-match run othello random random --sprt 0,5 --games 4");
    assert!(report.contains("ended with no verdict"), "{report}");
}

#[test]
fn shards_are_shown_together_as_they_come() {
    let folder = Folder::new();
    let shards = ["0", "1", "2"].map(|name| folder.path(name).display().to_string());
    let server = Server::start(&["--match", &shards[0], &shards[1], &shards[2]]);
    for (shard, games) in [(2, 4), (0, 8), (1, 12)] {
        folder.text(&format!(
            "ply-match run othello random random --games 12 --shard {shard}/3 --out {shard}"
        ));
        let standings = server.get("/api/v1/match").json();
        assert!(
            standings["games"] == games && standings["finished"] == (games == 12),
            "{standings}"
        );
    }
    let found = server.get("/api/v1/match/games?around=9&count=1").json();
    assert!(found["games"][0]["game"] == 9 && found["total"] == 12, "{found}");
}
