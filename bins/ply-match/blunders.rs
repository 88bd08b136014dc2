//! `ply-match blunders`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use plywood::{Context, Outcome, Progress, marked, stop_on_interrupt};
use plywood_chart::TextTable;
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

fn text(Blunders { player, games, phases, blunders, .. }: &Blunders) -> String {
    let mut by_phase =
        TextTable::new("lrrrrr", ["Phase", "Empties", "Moves", "Loss", "A move", "A game"]);
    for &PhaseLoss { phase, empties: [fewest, most], moves, loss } in phases {
        let [a_move, a_game] =
            [moves, *games].map(|count| format!("{:.2}", loss / count.max(1) as f64));
        let (empties, loss) = (format!("{most} to {fewest}"), format!("{loss:.1}"));
        by_phase.row(&[&phase, &empties, &moves, &loss, &a_move, &a_game]);
    }
    let mut worst =
        TextTable::new("rrllrrl", ["Game", "#", "Move", "Best", "Value", "Loss", "Position"]);
    for Blunder { game, number, position, played, best, value, loss, exact, .. } in blunders {
        let (value, loss) = (marked(*value, *exact), marked(*loss, *exact).replace('+', ""));
        worst.row(&[game, number, played, best, &value, &loss, position]);
    }
    format!(
        "Discs lost by {player} in {games} games (~ marks an estimate)\n\n{by_phase}\n\n{worst}"
    )
}
