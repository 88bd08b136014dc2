//! `solve`: a position's value, that of each move, and the counts of what can follow.

use anyhow::Result;
use clap::Args;
use plywood::{Context, Outcome, Progress, grouped};
use plywood_chart::TextTable;
use plywood_game::Notation;
use plywood_tictactoe::{Board, Census, Solution, Tablebase, TicTacToe};
use serde::Serialize;
use serde_json::{Value, json};

use crate::setup::Setup;

/// Find the value of every move on a board of up to 25 cells; up to 16, count all games too
#[derive(Args)]
#[command(after_help = "Examples:
  ply-tictactoe solve --position .X..O.OXX
  ply-tictactoe solve --size 4x4 --k 4")]
pub struct Command {
    #[command(flatten)]
    setup: Setup,
}

/// The games that take so many moves.
#[derive(Serialize)]
struct Length {
    plies: usize,
    x_wins: u64,
    o_wins: u64,
    draws: u64,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let (game, board) = self.setup.read()?;
        let solution = Progress::during(|| Solution::of(&game, &board))?;
        let diagram = game.diagram(&board, board.side_to_move());
        let counts = solution.census.as_ref().map_or_else(no_counts, describe_counts);
        let text = format!("{diagram}\n\n{}\n\n{counts}", describe_moves(&board, &solution));
        context.conclude(&to_json(&board, &solution), text)
    }
}

/// The counts are null on a board that is too large to enumerate.
fn to_json(board: &Board, solution: &Solution) -> Value {
    let moves = solution.moves.iter().map(|&(cell, outcome)| {
        let plywood_tictactoe::Outcome { value, plies } = outcome;
        json!({ "cell": cell.index(), "value": value, "plies": plies })
    });
    let census = solution.census;
    json!({
        "mover": TicTacToe::mark(board.side_to_move()),
        "value": solution.outcome.value,
        "plies": solution.outcome.plies,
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

fn describe_moves(board: &Board, solution: &Solution) -> String {
    let side = board.side_to_move();
    let (mover, opponent) = (TicTacToe::mark(side), TicTacToe::mark(!side));
    if solution.moves.is_empty() {
        return match solution.outcome.value {
            0 => "The game is over, and drawn.".to_owned(),
            1.. => format!("The game is over: {mover} has won."),
            _ => format!("The game is over: {opponent} has won."),
        };
    }
    let mut table = TextTable::new("rl", ["cell", "result", ""]);
    for (cell, outcome) in &solution.moves {
        table.row(&[
            &cell.index(),
            outcome,
            if *outcome == solution.outcome { &"best" } else { &"" },
        ]);
    }
    format!("{mover} to move {}, counting both sides' moves.\n\n{table}", solution.outcome)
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
