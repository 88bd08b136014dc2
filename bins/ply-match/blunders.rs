//! `ply-match blunders`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use plywood::{Context, Outcome, Progress, stop_on_interrupt};
use plywood_othello_engine::EngineOptions;
use plywood_registry::{Blunder, BlunderSearch, Blunders, PhaseLoss};

#[derive(Args)]
pub struct BlundersArgs {
    /// The folder of an Othello match
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Whose moves to judge
    #[arg(long, value_name = "NAME")]
    player: String,

    /// How many moves to list [default: 10]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16))]
    top: Option<u16>,

    /// Judge only its first N games
    #[arg(long, value_name = "N")]
    games: Option<u64>,

    /// How many plies to search in the midgame [default: 10]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=EngineOptions::MAX_DEPTH.into()))]
    depth: Option<u32>,

    /// Solve positions with this many empties or fewer [default: 18]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=EngineOptions::MAX_DEPTH.into()))]
    exact: Option<u32>,
}

pub fn run(args: &BlundersArgs, context: &Context) -> Result<Outcome> {
    let mut search = BlunderSearch::new(&args.player);
    search.count = args.top.map_or(search.count, usize::from);
    search.games = args.games.unwrap_or(search.games);
    search.depth = args.depth.unwrap_or(search.depth);
    search.exact = args.exact.unwrap_or(search.exact);

    let stop = stop_on_interrupt("showing the games that have been judged");
    let progress = Progress::new(0, "games");
    let found = search.run(&args.folder, &stop, |done, total| progress.set(done, total))?;
    drop(progress);
    context.output.result(&found, text(&found))?;
    Ok(if found.finished { Outcome::Done } else { Outcome::Interrupted })
}

fn text(found: &Blunders) -> String {
    let mut lines = vec![format!(
        "Discs lost by {} in {} games (~ marks an estimate)",
        found.player, found.games
    )];
    lines.push("\nPhase    Empties   Moves      Loss  A move  A game".to_owned());
    lines.extend(found.phases.iter().map(|phase| phase_line(phase, found.games)));
    lines.push("\n  Game   #  Move  Best   Value   Loss  Position".to_owned());
    lines.extend(found.blunders.iter().map(blunder_line));
    lines.join("\n")
}

fn phase_line(phase: &PhaseLoss, games: u64) -> String {
    let PhaseLoss { phase, empties: [fewest, most], moves, loss, .. } = *phase;
    let [a_move, a_game] = [moves, games].map(|count| loss / count.max(1) as f64);
    format!(
        "{phase:<7} {most:>2} to {fewest:>2} {moves:>7} {loss:>9.1} {a_move:>7.2} {a_game:>7.1}"
    )
}

fn blunder_line(blunder: &Blunder) -> String {
    let Blunder { game, number, position, played, best, value, loss, exact, .. } = blunder;
    let (mark, decimals) = if *exact { ("", 0) } else { ("~", 1) };
    let (value, loss) = (format!("{mark}{value:+.decimals$}"), format!("{mark}{loss:.decimals$}"));
    format!("{game:>6} {number:>3}  {played:<4}  {best:<4} {value:>7} {loss:>6}  {position}")
}
