//! `ply-tictactoe`: Tic-Tac-Toe solved, drawn and played.

mod play;
mod setup;
mod solution;
mod solve;
mod table;
mod tree;
mod verify;

use std::process::ExitCode;

use clap::Parser;

/// Solve, draw and play Tic-Tac-Toe with k in a row, on flat boards and in three dimensions
#[derive(Parser)]
#[command(name = "ply-tictactoe")]
enum Command {
    Solve(solve::Command),
    Verify(verify::Command),
    Table(table::Command),
    Tree(tree::Command),
    Play(play::Command),
}

fn main() -> ExitCode {
    plywood::run(|command, context| match command {
        Command::Solve(command) => command.run(context),
        Command::Verify(command) => command.run(context),
        Command::Table(command) => command.run(context),
        Command::Tree(command) => command.run(context),
        Command::Play(command) => command.run(context),
    })
}
