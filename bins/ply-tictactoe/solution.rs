//! A solution as text and as JSON.

use std::cmp::Reverse;

use plywood::grouped;
use plywood_chart::TextTable;
use plywood_game::Notation;
use plywood_tictactoe::{Board, Census, Solution, Tablebase, TicTacToe};
use serde::Serialize;
use serde_json::{Value, json};

/// The games that take so many moves.
#[derive(Serialize)]
struct Length {
    plies: usize,
    x_wins: u64,
    o_wins: u64,
    draws: u64,
}

/// The counts are null on a board that is too large to enumerate.
pub fn to_json(board: &Board, solution: &Solution) -> Value {
    let moves = solution.moves.iter().map(|&(cell, proved)| {
        let mut json =
            json!({ "cell": cell.index(), "value": proved.value(), "plies": proved.plies });
        if proved.value().is_none() {
            json["bounds"] = json!([proved.lower, proved.upper]);
        }
        json
    });
    let Solution { proved, census, .. } = *solution;
    json!({
        "mover": TicTacToe::mark(board.side_to_move()),
        "value": proved.value(),
        "bounds": [proved.lower, proved.upper],
        "plies": proved.plies,
        "complete": solution.is_complete(),
        "best": Vec::from_iter(solution.best().map(|cell| cell.index())),
        "moves": Vec::from_iter(moves),
        "games": census.map(|all| all.games()),
        "x_wins": census.map(|all| all.x_wins),
        "o_wins": census.map(|all| all.o_wins),
        "draws": census.map(|all| all.draws),
        "by_length": census.as_ref().map(lengths),
        "nodes": census.map(|all| all.nodes),
        "positions": census.map(|all| all.positions),
        "positions_up_to_symmetry": census.map(|all| all.positions_up_to_symmetry),
    })
}

pub fn describe(game: &TicTacToe, board: &Board, solution: &Solution) -> String {
    let diagram = game.diagram(board, board.side_to_move());
    let counts = solution.census.as_ref().map_or_else(no_counts, describe_counts);
    format!("{diagram}\n\n{}\n\n{counts}", describe_moves(board, solution))
}

fn describe_moves(board: &Board, solution: &Solution) -> String {
    let side = board.side_to_move();
    let (mover, opponent) = (TicTacToe::mark(side), TicTacToe::mark(!side));
    if solution.moves.is_empty() {
        return match solution.proved.lower {
            0 => "The game is over, and drawn.".to_owned(),
            1.. => format!("The game is over: {mover} has won."),
            _ => format!("The game is over: {opponent} has won."),
        };
    }
    if !solution.is_complete() {
        return format!("{mover} to move {}.\n\n{}", solution.proved, by_result(solution));
    }
    let mut table = TextTable::new("rl", ["cell", "result", ""]);
    for (cell, proved) in &solution.moves {
        table.row(&[&cell.index(), proved, if *proved == solution.proved { &"best" } else { &"" }]);
    }
    format!("{mover} to move {}, counting both sides' moves.\n\n{table}", solution.proved)
}

/// The cells of which the same is known, best first.
fn by_result(solution: &Solution) -> TextTable {
    let mut moves = solution.moves.clone();
    moves.sort_by_key(|&(_, it)| Reverse((it.lower + it.upper, it.lower, it.outcome())));
    let mut table = TextTable::new("ll", ["result", "cells"]);
    for alike in moves.chunk_by(|one, other| one.1 == other.1) {
        let cells = Vec::from_iter(alike.iter().map(|(cell, _)| cell.index().to_string()));
        table.row(&[&alike[0].1, &cells.join(" ")]);
    }
    table
}

fn lengths(all: &Census) -> Vec<Length> {
    let played = (0..).zip(all.by_length).filter(|&(_, games)| games != [0; 3]);
    played.map(|(plies, [x_wins, o_wins, draws])| Length { plies, x_wins, o_wins, draws }).collect()
}

fn describe_counts(all: &Census) -> String {
    let mut by_length = TextTable::new("r", ["moves", "X wins", "O wins", "drawn"]);
    for Length { plies, x_wins, o_wins, draws } in lengths(all) {
        by_length.row(&[&plies, &grouped(x_wins), &grouped(o_wins), &grouped(draws)]);
    }
    let [games, x_wins, o_wins, draws] =
        [all.games(), all.x_wins, all.o_wins, all.draws].map(grouped);
    let [nodes, positions, classes] =
        [all.nodes, all.positions, all.positions_up_to_symmetry].map(grouped);
    format!(
        "games       {games} (X wins {x_wins}, O wins {o_wins}, drawn {draws})\n\
         tree nodes  {nodes}\n\
         positions   {positions} ({classes} up to symmetry)\n\n{by_length}"
    )
}

fn no_counts() -> String {
    format!("Games and positions are counted on boards of up to {} cells.", Tablebase::MAX_CELLS)
}
