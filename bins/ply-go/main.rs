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
    Count(mathematics::count::Count),
    Merge(mathematics::count::Merge),
    Positions(mathematics::positions::Positions),
    Estimate(mathematics::estimate::Estimate),
    Constants(mathematics::constants::Constants),
    Games(mathematics::games::Games),
    Perft(mathematics::perft::Perft),
    Bounds(mathematics::bounds::Bounds),
    Solve(mathematics::solve::Solve),

    /// Replay games under the chosen rules, and list every illegal move
    #[command(after_help = "Examples:
  ply-go check games.sgf --ko situational
  ply-go check --size 9 --moves 'A2 A1 B1 A1'")]
    Check(serve::check::Check),

    /// Play a game in the terminal, by chinese rules unless a file or --rules names others
    #[command(after_help = "Examples:
  ply-go play
  ply-go play --size 7 --rules japanese --as white --player engine:time=2")]
    Play(serve::play::Play),

    /// Be an engine that speaks GTP, for Sabaki, Lizzie, KGS, GoGui or a match
    #[command(
        after_help = "Example:\n  printf 'boardsize 9\\ngenmove black\\n' | ply-go gtp --rules japanese"
    )]
    Gtp(serve::Gtp),

    Score(judging::score::Score),
    Analyze(judging::analyze::Analyze),
    Ladder(reading::ladder::Ladder),
    Life(reading::life::Life),
    Endgame(reading::endgame::Endgame),
}

fn main() -> ExitCode {
    plywood::run(|command, context| match command {
        Command::Count(command) => command.run(context),
        Command::Merge(command) => command.run(context),
        Command::Positions(command) => command.run(context),
        Command::Estimate(command) => command.run(context),
        Command::Constants(command) => command.run(context),
        Command::Games(command) => command.run(context),
        Command::Perft(command) => command.run(context),
        Command::Bounds(command) => command.run(context),
        Command::Solve(command) => command.run(context),
        Command::Check(command) => command.run(context),
        Command::Play(command) => command.run(context),
        Command::Gtp(command) => command.run(context),
        Command::Score(command) => command.run(context),
        Command::Analyze(command) => command.run(context),
        Command::Ladder(command) => command.run(context),
        Command::Life(command) => command.run(context),
        Command::Endgame(command) => command.run(context),
    })
}
