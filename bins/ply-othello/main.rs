//! `ply-othello`: Othello's solver, engine, records and training.

mod engine;
mod learn;
mod names;
mod opening;
mod serve;

use std::process::ExitCode;

use clap::Parser;

/// Solve, analyse and play Othello, and train its evaluations
#[derive(Parser)]
#[command(name = "ply-othello")]
enum Command {
    #[command(flatten)]
    Engine(engine::Command),
    #[command(flatten)]
    Opening(opening::Command),
    #[command(flatten)]
    Serve(serve::Command),
    #[command(flatten)]
    Learn(learn::Command),
}

fn main() -> ExitCode {
    plywood::run(|command, context| match command {
        Command::Engine(command) => command.run(context),
        Command::Opening(command) => command.run(context),
        Command::Serve(command) => command.run(context),
        Command::Learn(command) => command.run(context),
    })
}
