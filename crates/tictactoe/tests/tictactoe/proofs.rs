//! Proofs hold as they are written, and not once they are changed.

use plywood_game::Stop;
use plywood_tictactoe::{Board, Effort, Solver, TicTacToe, verify_proof};
use serde_json::Value;

use crate::solving::{game, random_game};

fn proof(game: &TicTacToe, board: &Board) -> (i32, String) {
    let (solver, stop, mut text) = (Solver::new(game), Stop::new(), Vec::new());
    let value = solver.value(board, Effort::until(&stop)).0.value().unwrap();
    solver.write_proof(board, value, Effort::until(&stop), &mut text).unwrap();
    (value, String::from_utf8(text).unwrap())
}

#[test]
fn any_position_has_a_proof_of_its_value_and_of_no_other() {
    for game in [game("3", 3), game("4x3", 3), game("4x4", 4), game("5x5", 4), game("3x3x3", 3)] {
        for board in (0..12).flat_map(|seed| random_game(&game, seed).states().to_vec()) {
            let (value, text) = proof(&game, &board);
            let position = game.write_position(&board);
            assert_eq!(verify_proof(&text).map(|it| it.value), Ok(value), "{position}");
            for other in (-1..=1).filter(|&other| other != value) {
                let claim = |value| format!("\"value\":{value}");
                let text = text.replacen(&claim(value), &claim(other), 1);
                assert!(verify_proof(&text).unwrap_err().is_wrong, "{position} as {other}");
            }
        }
    }
}

/// Each first mark in turn is put on the cell that it answers, and then left out with its reply.
#[test]
fn a_changed_or_missing_move_is_found_at_its_line() {
    for (game, value) in [(game("6x5", 4), 1), (game("7x7", 5), 0)] {
        let (proved, text) = proof(&game, &Board::default());
        assert_eq!((proved, verify_proof(&text).unwrap().value), (value, value));
        let lines = Vec::from_iter(text.lines());
        let nodes = (1..lines.len() - 1).filter(|&line| lines[line].contains("\"play\""));
        for line in nodes.step_by(lines.len() / 10).take(10) {
            let node: Value = serde_json::from_str(lines[line]).unwrap();
            let (mut changed, mut emptied) = (node.clone(), node);
            let replies = changed["replies"].as_array_mut().unwrap();
            let reply = replies.iter_mut().find(|it| it["play"].is_array()).unwrap();
            reply["play"][0] = reply["to"][0].clone();
            emptied["replies"] = Value::Array(Vec::new());
            for node in [changed, emptied].map(|node| node.to_string()) {
                let mut lines = lines.clone();
                lines[line] = &node;
                let error = verify_proof(&lines.join("\n")).unwrap_err();
                assert_eq!((error.line, error.is_wrong), (line + 1, true), "{error}");
            }
        }
    }
}

#[test]
fn a_win_does_not_hold_after_another_first_move() {
    let (_, text) = proof(&game("6x5", 4), &Board::default());
    let (nodes, conclusion) = text.trim_end().rsplit_once('\n').unwrap();
    let mut conclusion: Value = serde_json::from_str(conclusion).unwrap();
    conclusion["mover"]["play"][0] = 0.into();
    assert!(verify_proof(&format!("{nodes}\n{conclusion}")).unwrap_err().is_wrong);
    assert!(verify_proof(nodes).unwrap_err().cause.contains("ends before its conclusion"));
}

#[test]
#[ignore = "takes half a minute"]
fn the_first_player_wins_qubic() {
    let (value, text) = proof(&game("4x4x4", 4), &Board::default());
    assert_eq!((value, verify_proof(&text).unwrap().value), (1, 1));
}
