//! `ply-match`: matches between engines, ours or anyone's.

mod blunders;
mod export;
mod ratings;
mod report;
mod run;
mod stats;
mod tune;
mod watching;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser};
use plywood_arena::merge;

/// Plays matches between engines, and says what their results mean
#[derive(Parser)]
#[command(
    name = "ply-match",
    after_help = "\
Examples:
  ply-match run othello alphabeta:depth=4 uct:playouts=1000 --games 20 --out results
  ply-match report results --html results.html
  ply-match blunders results --player uct:playouts=1000
  ply-match ratings results more-results
  ply-match tune othello 'uct:playouts=100,c={c}' --params c.txt --games 8000 --out tuning
  ply-match export results --out games.ggf
  ply-match merge shard-0 shard-1 --out whole
  ply-match stats --pairs 34,54,63,64,75 --sprt 0,5"
)]
enum Cli {
    /// Play a match, or resume or extend one
    #[command(after_help = run::HELP)]
    Run(run::Flags),
    /// Show the standings of a match or of its shards, finished or not, recounted from its log
    #[command(after_help = "Example:\n  ply-match report results --html results.html")]
    Report(report::ReportArgs),
    /// List the moves that lost a player of an Othello or Go match most, and its loss by phase
    #[command(after_help = "Example:\n  ply-match blunders results --player uct:playouts=1000")]
    Blunders(blunders::BlundersArgs),
    /// Rate the players of many matches, or of game records, in one list
    #[command(after_help = "Example:\n  ply-match ratings results more-results --anchor random=0")]
    Ratings(ratings::RatingsArgs),
    /// Find better values for a player's parameters, by games against itself
    #[command(after_help = tune::HELP)]
    Tune(Box<tune::TuneArgs>),
    /// Write a match's games as GGF or SGF
    #[command(after_help = "Example:\n  ply-match export results --out games.ggf")]
    Export(export::ExportArgs),
    /// Join the shards of a match
    #[command(after_help = "Example:\n  ply-match merge shard-0 shard-1 --out whole")]
    Merge(MergeArgs),
    /// Work out Elo, LOS and LLR from counts of results
    #[command(after_help = "Example:\n  ply-match stats --pairs 34,54,63,64,75 --sprt 0,5")]
    Stats(stats::StatsArgs),
}

#[derive(Args)]
struct MergeArgs {
    /// The folder of each shard
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,

    /// The folder for the whole match
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Join shards though a player's program or weights differ among them
    #[arg(long)]
    allow_changed_players: bool,
}

fn main() -> ExitCode {
    plywood::run(|cli: Cli, context| match cli {
        Cli::Run(flags) => run::run(&flags, context),
        Cli::Report(args) => report::run(&args, context),
        Cli::Blunders(args) => blunders::run(&args, context),
        Cli::Ratings(args) => ratings::run(&args, context),
        Cli::Tune(args) => tune::run(&args, context),
        Cli::Export(args) => export::run(&args),
        Cli::Merge(args) => {
            report::show(&merge(&args.shards, &args.out, args.allow_changed_players)?, context)
        }
        Cli::Stats(args) => stats::run(&args, context),
    })
}
