//! Ladder verdicts against GNU Go's, on the strings of played games.

use std::collections::HashSet;
use std::fmt::Write;

use plywood_game::{Clock, Decision, Player, Record, Side, Stop};
use plywood_go::{Go, Grid, Komi, Point, Position, Rules, ladder};
use plywood_go_engine::{Engine, EngineOptions, Guide};

/// The positions of a quick game of the engine against itself.
fn played_game(size: &str, seed: u64) -> Vec<Position> {
    let options = EngineOptions { playouts: Some(20), ..EngineOptions::default() };
    let mut engine = Engine::with_guide(options, Guide::Playouts);
    engine.new_game(seed).unwrap();
    let go = Go::new(size.parse().unwrap(), Rules::default().with_komi(Komi::USUAL));
    let mut record = Record::new(go);
    while record.moves().len() < go.size().area() * 3 / 4
        && let Ok(Decision::Play(choice)) = engine.choose(&record, &Clock::UNLIMITED, &Stop::new())
    {
        record.play(choice.mv);
    }
    record.states().to_vec()
}

/// Each string of a game when it first has some pair of liberties, which is all GNU Go reads.
fn strings_with_two_liberties(game: &[Position]) -> Vec<(Position, Point)> {
    let (mut seen, mut strings) = (HashSet::new(), Vec::new());
    for &Position { board, .. } in game {
        let grid = Grid::full(board.size());
        for side in Side::BOTH {
            for string in grid.parts(board.stones(side)) {
                let liberties = board.liberties(string);
                if liberties.len() == 2 && seen.insert((string, liberties)) {
                    strings.push((Position::new(board, !side), string.first().unwrap()));
                }
            }
        }
    }
    strings
}

/// GNU Go's code for each: 0 for an escape and 1 for a capture; 2 for a capture unless the defender
/// has a ko threat, and 3 for an escape unless the attacker has one.
fn gnu_go_codes(strings: &[(Position, Point)]) -> Vec<u32> {
    let mut script = String::new();
    for (Position { board, .. }, stone) in strings {
        let size = board.size();
        writeln!(script, "boardsize {}\nclear_board", size.width()).unwrap();
        for side in Side::BOTH {
            for point in board.stones(side) {
                writeln!(script, "play {side} {}", size.write_point(point)).unwrap();
            }
        }
        writeln!(script, "1 ladder_attack {}", size.write_point(*stone)).unwrap();
    }
    let mut gnu_go = assert_cmd::Command::new("gnugo");
    let run = gnu_go.args(["--mode", "gtp"]).write_stdin(script).assert().success();
    let replies = std::str::from_utf8(&run.get_output().stdout).unwrap().lines();
    replies.filter_map(|line| line.strip_prefix("=1 ")?.split(' ').next()?.parse().ok()).collect()
}

#[test]
#[ignore = "needs gnugo"]
fn verdicts_agree_with_gnu_go() {
    let sizes = ["9"; 30].into_iter().chain(["13"; 6]).chain(["19"; 2]);
    let games = sizes.zip(0..).map(|(size, seed)| played_game(size, seed));
    let strings: Vec<_> = games.flat_map(|game| strings_with_two_liberties(&game)).collect();
    let codes = gnu_go_codes(&strings);
    assert!(codes.len() == strings.len() && codes.len() >= 500);
    let mut other_kos = 0;
    for ((position, stone), code) in strings.iter().zip(codes) {
        let ours = ladder::read(position, *stone, 1_000_000).unwrap();
        assert_eq!(ours.captured, Some(matches!(code, 1 | 2)), "{stone:?}\n{}", position.board);
        other_kos += usize::from(ours.ko != (code > 1));
    }
    println!("{} strings; {other_kos} differ on whether ko threats matter", strings.len());
    assert!(100 * other_kos < strings.len());
}
