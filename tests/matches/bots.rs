//! Bots for Botzone and CodinGame as players.

use serde_json::{Value, json};

use super::mock::text;
use super::{games, summary};
use crate::common::{Folder, binary, json_lines};

/// A folder with the mocks in it, and a player for each site in this manner.
fn with_mocks(manner: &str) -> (Folder, [String; 2]) {
    let folder = Folder::new();
    folder.write("botzone.sh", include_str!("../fixtures/matches/botzone.sh"));
    folder.write("codingame.sh", include_str!("../fixtures/matches/codingame.sh"));
    let format = if manner == "simple" { "simple" } else { "json" };
    let ours = binary("ply-othello");
    let botzone =
        format!("'botzone:format={format},cmd=sh botzone.sh {} {manner}'", ours.display());
    (folder, [botzone, format!("'codingame:cmd=sh codingame.sh {manner}'")])
}

fn passes(game: &Value) -> usize {
    game["moves"].as_array().unwrap().iter().filter(|&mv| mv == "pass").count()
}

#[test]
fn our_players_make_the_same_moves_in_each_form() {
    let (folder, ours) = (Folder::new(), binary("ply-othello"));
    let run = |name: &str, player: &str| {
        summary(&folder, &format!("run othello '{player}' random --games 4 --seed 3 --out {name}"));
        Vec::from_iter(games(&folder, name).iter().map(|game| json!({ "moves": game["moves"] })))
    };
    let player = "minimax:depth=1";
    let own = run("own", player);
    assert!(own.iter().map(passes).sum::<usize>() > 0);
    for (name, kind, command) in [
        ("json", "botzone:", "botzone"),
        ("simple", "botzone:format=simple,", "botzone"),
        ("json-running", "botzone:", "botzone --keep-running"),
        ("simple-running", "botzone:format=simple,", "botzone --keep-running"),
        ("codingame", "codingame:", "codingame"),
    ] {
        let bot = format!("{kind}cmd={} {command} --player {player}", ours.display());
        assert_eq!(run(name, &bot), own, "{name}");
    }
}

#[test]
fn a_bot_that_keeps_running_is_started_once_for_a_game_and_is_asked_for_its_passes() {
    let (folder, ours) = (Folder::new(), binary("ply-othello"));
    let bot = format!("'botzone:cmd={} botzone --keep-running --player random'", ours.display());
    let result = summary(
        &folder,
        &format!("run othello {bot} engine:depth=2 --games 2 --threads 1 --out m --log-protocol"),
    );
    let said = text(&folder, "m/protocol.log");
    assert!(said.contains(r#"< {"response":{"x":-1,"y":-1}}"#));
    // Three more starts try it out.
    assert_eq!(said.matches("requests").count(), 2 + 3);
    assert!(result["players"][0]["cpu_seconds"].as_f64() > Some(0.0));
}

#[test]
fn data_comes_back_on_the_next_turn_and_global_data_in_the_next_game() {
    let (folder, [bot, _]) = with_mocks("sound");
    summary(&folder, &format!("run othello {bot} random --games 2 --threads 1 --opening-moves 0"));
    let inputs = json_lines(text(&folder, "inputs").as_bytes()).split_off(3);
    for (place, input) in inputs.iter().enumerate() {
        let turns = input["responses"].as_array().unwrap().len() as u64;
        assert_eq!(input["data"].as_u64().unwrap_or(0), turns, "{input}");
        assert_eq!(input["globaldata"] == "seen", place > 0, "{input}");
    }
    assert!(inputs.len() > 40);

    let (folder, [bot, _]) = with_mocks("simple");
    summary(&folder, &format!("run othello {bot} random --games 2 --threads 1 --opening-moves 0"));
    let stored = text(&folder, "stored");
    assert!(
        stored.contains("\nturn 7|global|\n") && stored.contains("\n|global|\nturn 1|"),
        "{stored}"
    );
}

#[test]
fn an_expert_hears_each_move_and_pass_of_its_opponent() {
    for seed in 1..=6 {
        let (folder, [_, bot]) = with_mocks("expert");
        summary(
            &folder,
            &format!("run othello {bot} random --games 1 --opening-moves 0 --seed {seed} --out m"),
        );
        let game = &games(&folder, "m")[0];
        let moves =
            Vec::from_iter(game["moves"].as_array().unwrap().iter().flat_map(Value::as_str));
        let last_turn = (0..moves.len()).step_by(2).rfind(|&ply| moves[ply] != "pass").unwrap();
        let expected: String =
            moves[1..last_turn].iter().step_by(2).map(|mv| format!("{mv};")).collect();
        assert_eq!(text(&folder, "heard0"), expected);
    }
}

#[test]
fn tic_tac_toe_goes_by_rows_and_columns_and_has_no_openings() {
    let (folder, [_, bot]) = with_mocks("tictactoe");
    let run = format!("run tictactoe {bot} {bot} --size 4x3 --games 1");
    summary(&folder, &format!("{run} --opening-moves 0 --out m"));
    assert_eq!(games(&folder, "m")[0]["moves"][4], "4");
    assert!(text(&folder, "heard").contains("-1 -1\n0 0\n0 1\n0 2\n0 3\n1 0\n"));
    folder.refuses(&format!("ply-match {run} --opening-moves 1"), &["--opening-moves 0"]);
}

#[test]
fn each_fault_forfeits_one_game_with_its_reason() {
    let faults = [
        (0, "crash", "exited with status 3"),
        (0, "silent", "no answer"),
        (0, "garbage", "no response"),
        (0, "pass", "illegal move pass"),
        (0, "outside", "off the board"),
        (0, "slow", "timed out"),
        (1, "crash", "exited with status 3"),
        (1, "garbage", "not a move"),
        (1, "illegal", "illegal move d4"),
        (1, "slow", "timed out"),
    ];
    std::thread::scope(|scope| {
        for (site, manner, reason) in faults {
            scope.spawn(move || {
                let (folder, bots) = with_mocks(manner);
                let run = format!(
                    "ply-match run othello {} random --games 2 --timeout 3 --out m",
                    bots[site]
                );
                assert_eq!(
                    folder.command(&run).output().unwrap().status.code(),
                    Some(1),
                    "{manner}"
                );
                for game in games(&folder, "m").iter().map(Value::to_string) {
                    assert!(game.contains(reason), "{game}");
                    assert_eq!(game.contains("out of luck"), manner == "crash");
                }
            });
        }
    });
}

#[test]
fn what_a_bot_cannot_do_is_said_before_the_match() {
    let (folder, [bot, _]) = with_mocks("no-openings");
    folder.refuses(
        &format!("ply-match run othello {bot} random"),
        &["--opening-moves 0", "no such turn"],
    );
    let (folder, [bot, other]) = with_mocks("sound");
    folder.write("set.txt", format!("{0}XOO-----{0}-------- X", "-".repeat(24)));
    folder.refuses(
        &format!("ply-match run othello {bot} random --openings set.txt"),
        &["set position"],
    );
    summary(&folder, &format!("run othello {other} random --openings set.txt --games 2"));
    folder.refuses("ply-match run othello 'botzone:cmd=echo 3 2' random", &["format=simple"]);
    folder.refuses("ply-match run othello botzone:format=xml,cmd=x random", &["json or simple"]);
}

#[test]
fn an_engine_is_sent_its_first_commands() {
    let (folder, ours) = (Folder::new(), binary("ply-othello"));
    let player = |kind: &str, init: &str| {
        format!("'{kind}:init={init},cmd={} {kind} --player random'", ours.display())
    };
    let players =
        [player("gtp", "showboard; komi 3"), player("nboard", "set contempt 2")].join(" ");
    summary(&folder, &format!("run othello {players} --games 2 --log-protocol said"));
    assert!(
        ["> showboard\n", "> komi 3\n", "> set contempt 2\n"]
            .iter()
            .all(|it| text(&folder, "said").contains(it))
    );
    folder.refuses(
        &format!("ply-match run othello {} random", player("gtp", "nonsense")),
        &["nonsense"],
    );
}
