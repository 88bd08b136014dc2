//! The commands of the solver and the engine.

mod analyze;
mod bench;
pub mod flags;
mod losses;
mod moves;
mod openings;
mod perft;
mod samples;
mod solve;

use anyhow::Result;
use clap::Subcommand;
use plywood::{Context, Outcome};

#[derive(Subcommand)]
pub enum Command {
    /// Solve endgames exactly, and check any scores that their file gives
    #[command(after_help = "Examples:
  ply-othello solve endgames.obf --all-moves
  ply-othello solve --position '--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X'")]
    Solve(solve::Solve),

    /// Show the value and the line of every move of some positions
    #[command(after_help = "Examples:
  ply-othello moves --moves f5d6c3 --depth 12
  ply-othello moves positions.obf --time 5")]
    Moves(moves::Moves),

    /// Show the best move, and the discs lost, at each move of some games
    #[command(after_help = "Examples:
  echo f5d6c3d3c4f4f6g5 | ply-othello analyze - --depth 12
  ply-othello analyze WTH_2024.wtb --player tamenori --summary")]
    Analyze(analyze::Analyze),

    /// Count the move sequences of some length
    #[command(after_help = "Example:\n  ply-othello perft 9 --moves f5d6")]
    Perft(perft::Perft),

    /// Play games against itself, and label their positions for training
    #[command(after_help = "Example:\n  ply-othello selfplay --games 1000 --out games.samples")]
    Selfplay(samples::Selfplay),

    /// Join the shards of a self-play job
    #[command(after_help = "Example:\n  ply-othello merge 0.samples 1.samples --out all.samples")]
    Merge(samples::Merge),

    /// Print balanced openings for matches
    #[command(after_help = "Example:\n  ply-othello openings --count 100 > openings.txt")]
    Openings(openings::Openings),

    /// Time a fixed set of searches, whose node count changes only when the search does
    #[command(after_help = "Example:\n  ply-othello bench")]
    Bench(bench::Bench),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        match self {
            Self::Solve(command) => command.run(context),
            Self::Moves(command) => command.run(context),
            Self::Analyze(command) => command.run(context),
            Self::Perft(command) => command.run(context),
            Self::Selfplay(command) => command.run(context),
            Self::Merge(command) => command.run(context),
            Self::Openings(command) => command.run(context),
            Self::Bench(command) => command.run(context),
        }
    }
}
