//! `ply-go`: the mathematics of Go, its records and its engine.

mod collection;
mod judging;
mod mathematics;
mod reading;
mod rules;
mod serve;
mod wording;

use std::process::ExitCode;

use clap::Parser;

/// Count, solve, check, score and play Go
#[derive(Parser)]
#[command(name = "ply-go")]
enum Command {
    #[command(flatten)]
    Mathematics(mathematics::Command),
    #[command(flatten)]
    Serve(serve::Command),
    #[command(flatten)]
    Judging(judging::Command),
    #[command(flatten)]
    Reading(reading::Command),
}

fn main() -> ExitCode {
    plywood::run(|command, context| match command {
        Command::Mathematics(command) => command.run(context),
        Command::Serve(command) => command.run(context),
        Command::Judging(command) => command.run(context),
        Command::Reading(command) => command.run(context),
    })
}
