//! Specifications, flags, files of openings and files of settings.

use plywood_arena::MatchReader;
use serde_json::json;

use super::{games, opening, summary};
use crate::common::Folder;

#[test]
fn what_cannot_be_read_is_refused_with_what_is_accepted() {
    let cases: &[(&str, &[&str])] = &[
        ("chess random random", &["chess", "othello, go, tictactoe, coins"]),
        ("othello random", &["2 to 64 players"]),
        ("othello random stockfish", &["stockfish", "alphabeta", "nboard"]),
        ("go random nboard:cmd=x", &["nboard", "gtp"]),
        ("othello random alphabeta:depth=x", &["depth is a whole number from 1 to", "\"x\""]),
        ("othello random alphabeta:depth", &["key=value"]),
        ("othello random alphabeta:depth=1,depth=2", &["depth is given twice"]),
        ("othello random uct:depth=3", &["no option \"depth\"", "playouts"]),
        ("othello random uct:time=NaN", &["time is a number"]),
        ("othello random minimax:eval=absent", &["absent", "squares"]),
        ("go random minimax:eval=squares", &["squares", "influence"]),
        ("othello random gtp", &["cmd=PROGRAM"]),
        ("othello random gtp:cmd=./absent", &["absent", "no such program"]),
        ("othello random random --games 0", &["1 to 1000000000 games"]),
        ("othello random random --komi 3", &["--komi is not an option of othello"]),
        ("go random random --size 20", &["--size", "19"]),
        ("coins random random --size 0", &["--size is 1 to"]),
        ("othello random random --sprt 5,0", &["rising"]),
        ("othello random random random --sprt 0,5", &["2 players"]),
        ("othello random random --increment 1", &["--game-time"]),
    ];
    let folder = Folder::new();
    for (arguments, phrases) in cases {
        folder.refuses(&format!("ply-match run {arguments} --out m"), phrases);
        assert!(!folder.path("m").exists(), "{arguments}");
    }
}

#[test]
fn the_flags_of_the_rules_reach_the_settings_with_the_defaults() {
    let folder = Folder::new();
    summary(&folder, "run GO random random --games 2 --size 3x2 --komi -.5 --suicide --out m");
    let reader = MatchReader::open(&folder.path("m")).unwrap();
    let expected = json!({ "rules": "chinese", "size": "3x2", "komi": "-0.5", "ko": "positional", "suicide": "allowed" });
    assert_eq!(json!(reader.standings().settings().rules), expected);
}

#[test]
fn openings_are_taken_in_turn_from_any_kind_of_file() {
    let ggf = |moves: &str| {
        let board = "8 ---------------------------O*------*O--------------------------- *";
        format!("(;GM[Othello]TY[8]BO[{board}]{moves};)\n")
    };
    let cases = [
        ("othello", "\u{feff}# mine\r\nF5 D6\r\n\r\nc4e3\r\n".to_owned(), ["f5", "d6", "c4", "e3"]),
        ("othello", ggf("B[F5]W[D6]B[C3]") + &ggf("B[C4]W[E3]"), ["f5", "d6", "c4", "e3"]),
        ("go", "E5 C3 G7\nD4, pass\n".to_owned(), ["e5", "c3", "d4", "pass"]),
    ];
    for (game, text, moves) in cases {
        let folder = Folder::new();
        folder.write("file", text);
        let flags = "--games 6 --openings file --opening-moves 2 --out m";
        summary(&folder, &format!("run {game} random random {flags}"));
        let games = games(&folder, "m");
        let found = [0, 2, 4].map(|number| opening(&games[number]));
        assert_eq!(found, [&moves[..2], &moves[2..], &moves[..2]]);
    }
}

#[test]
fn a_bad_opening_is_named_by_its_line() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("othello", "f5d6\nf5a1\n", &["line 2", "a1 is illegal"]),
        ("othello", "e6f4e3f6g5d6e7f5c5\n", &["game 1", "already over"]),
        ("go", "e5\n\ne5 e5\n", &["line 3", "move 2"]),
        ("coins", "1 2 x\n", &["line 1", "whole number"]),
        ("tictactoe", "# nothing\n", &["no openings"]),
    ];
    let folder = Folder::new();
    for (game, text, phrases) in cases {
        folder.write("book.txt", text);
        let line = format!("ply-match run {game} random random --openings book.txt");
        folder.refuses(&line, &[&["book.txt"], *phrases].concat());
    }
}

#[test]
fn a_file_of_settings_is_the_same_as_flags_and_yields_to_them() {
    let folder = Folder::new();
    folder.write("match.toml", include_str!("../fixtures/matches/match.toml"));
    summary(&folder, "run --config match.toml");
    // Resuming is refused unless every setting is the same.
    let flags = "--games 4 --size 5 --komi 0.5 --gauntlet --game-time 600 --seed 7 --out results";
    summary(&folder, &format!("run go uct:playouts=5 random random:name=other {flags}"));
    folder.refuses("ply-match run --config match.toml --games 2", &["games is 4, not 2"]);
    folder.refuses("ply-match run --config match.toml --seed 1", &["seed is 7, not 1"]);

    let faults = [
        ("game = 'go'\ngames = 'many'", ["line 2", "many"]),
        ("\nrounds = 3", ["line 2", "expected one of game, players"]),
        ("game = 'chess'", ["line 1", "othello"]),
        ("\nkomi = 0.3", ["line 2", "half points"]),
        ("game = go", ["line 1", "not TOML"]),
    ];
    for (text, phrases) in faults {
        folder.write("bad.toml", text);
        folder.refuses("ply-match run --config bad.toml", &phrases);
    }
}
