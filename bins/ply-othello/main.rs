//! `ply-othello`: Othello's solver, engine, records and training.

mod engine;
mod learn;
mod names;
mod opening;
mod serve;

use std::process::ExitCode;

use clap::Parser;
use plywood::{Context, PlayerFlag};

/// Solve, analyse and play Othello, and train its evaluations
#[derive(Parser)]
#[command(name = "ply-othello")]
enum Command {
    /// Solve endgames exactly, and check any scores that their file gives
    #[command(after_help = "Examples:
  ply-othello solve endgames.obf --all-moves
  ply-othello solve --position '--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X'")]
    Solve(engine::solve::Solve),

    /// Show the value and the line of every move of some positions
    #[command(after_help = "Examples:
  ply-othello moves --moves f5d6c3 --depth 12
  ply-othello moves positions.obf --time 5")]
    Moves(engine::moves::Moves),

    /// Show the best move, and the discs lost, at each move of some games
    #[command(after_help = "Examples:
  echo f5d6c3d3c4f4f6g5 | ply-othello analyze - --depth 12
  ply-othello analyze WTH_2024.wtb --player tamenori --summary")]
    Analyze(engine::analyze::Analyze),

    /// Count the move sequences of some length
    #[command(after_help = "Example:\n  ply-othello perft 9 --moves f5d6")]
    Perft(engine::perft::Perft),

    /// Play games against itself, and label their positions for training
    #[command(after_help = "Example:\n  ply-othello selfplay --games 1000 --out games.samples")]
    Selfplay(engine::samples::Selfplay),

    /// Join the shards of a self-play job
    #[command(after_help = "Example:\n  ply-othello merge 0.samples 1.samples --out all.samples")]
    Merge(engine::samples::Merge),

    /// Print balanced openings for matches
    #[command(after_help = "Example:\n  ply-othello openings --count 100 > openings.txt")]
    Openings(engine::openings::Openings),

    /// Time a fixed set of searches, whose node count changes only when the search does
    #[command(after_help = "Example:\n  ply-othello bench")]
    Bench(engine::bench::Bench),

    /// Grow, merge or describe an opening book
    #[command(subcommand, after_help = "Example:\n  ply-othello book info")]
    Book(opening::book::Command),

    /// Show each move's book value, its name, and how it went in an archive of games
    #[command(after_help = "Examples:
  ply-othello explore --moves f5d6c3
  ply-othello explore --moves f5d6c3 --archive wthor/ --player tamenori --year 2000-")]
    Explore(opening::explore::Explore),

    /// Play a game in the terminal
    #[command(after_help = "Examples:
  ply-othello play
  ply-othello play --as white --player engine:depth=2 --moves f5d6c3")]
    Play(serve::Play),

    /// List, check or convert the games in transcripts, GGF, PGN or WTHOR
    #[command(after_help = "Examples:
  ply-othello games WTH_2024.wtb
  ply-othello games --to ggf club.pgn > club.ggf")]
    Games(serve::games::Games),

    /// Be an engine that speaks GTP, for GoGui, Quarry or a match
    #[command(
        after_help = "Example:\n  echo 'genmove black' | ply-othello gtp --player engine:depth=8"
    )]
    Gtp(PlayerFlag),

    /// Be an engine that speaks NBoard's protocol
    #[command(
        after_help = "Example:\n  printf 'set depth 8\\nmove F5\\nhint 3\\n' | ply-othello nboard"
    )]
    Nboard(PlayerFlag),

    /// Be a bot on Botzone: read the game so far, as JSON or in the simple form, and answer
    #[command(after_help = r#"Example:
  echo '{"requests":[{"x":-1,"y":-1}],"responses":[]}' | ply-othello botzone"#)]
    Botzone(serve::protocols::Botzone),

    /// Be a bot as CodinGame has them: read the side and the size, and then each turn's board
    #[command(after_help = "Example:
  ply-match run othello 'codingame:cmd=ply-othello codingame' random --games 2")]
    Codingame(serve::protocols::CodinGame),

    /// Evaluate positions, with no search
    Eval(learn::eval::Eval),

    /// Show why a position has its value, or which of an evaluation's inputs matter most
    Explain(learn::explain::Explain),

    /// Write samples as a table or as NumPy arrays
    Export(learn::export::Export),

    /// Evolve the weights of the `features` evaluation
    Tune(learn::tune::Tune),

    /// Print weights of the `features` evaluation as a function in Python or C
    Weights(learn::weights::PrintWeights),

    /// Fit the engine's network, its patterns or another model to samples
    #[command(subcommand)]
    Train(learn::train::Train),
}

fn main() -> ExitCode {
    plywood::run(|command, context| match command {
        Command::Solve(command) => command.run(context),
        Command::Moves(command) => command.run(context),
        Command::Analyze(command) => command.run(context),
        Command::Perft(command) => command.run(context),
        Command::Selfplay(command) => command.run(context),
        Command::Merge(command) => command.run(context),
        Command::Openings(command) => command.run(context),
        Command::Bench(command) => command.run(context),
        Command::Book(command) => command.run(context),
        Command::Explore(command) => command.run(context),
        Command::Play(command) => command.run(context),
        Command::Games(command) => command.run(context),
        Command::Gtp(player) => serve::protocols::gtp(&player, context),
        Command::Nboard(player) => serve::protocols::nboard(&player, context),
        Command::Botzone(command) => command.run(context),
        Command::Codingame(command) => command.run(context),
        Command::Weights(weights) => weights.run(context),
        Command::Eval(eval) => eval.run(context),
        Command::Explain(explain) => explain.run(context),
        Command::Export(export) => export.run(context),
        Command::Tune(tune) => tune.run(&writing(context)),
        Command::Train(train) => train.run(&writing(context)),
    })
}

/// For a command that also writes a file.
fn writing(context: &Context) -> Context {
    Context { output: context.output.beside_a_file(), ..*context }
}
