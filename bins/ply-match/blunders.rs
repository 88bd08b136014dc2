//! `ply-match blunders`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use plywood::{Context, Outcome, Progress, marked, stop_on_interrupt};
use plywood_chart::TextTable;
use plywood_othello_engine::{EngineOptions, Reviewer};
use plywood_registry::{Blunder, BlunderSearch, Blunders, PhaseLoss};
use serde_json::json;

#[derive(Args)]
pub struct BlundersArgs {
    /// The folder of a match of Othello or Go
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Whose moves to judge
    #[arg(long, value_name = "NAME")]
    player: String,

    /// How many moves to list
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: u16,

    /// Judge only its first N games
    #[arg(long, value_name = "N")]
    games: Option<u64>,

    /// In Othello, how many plies to search in the midgame
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = value_parser!(u32).range(1..=EngineOptions::MAX_DEPTH.into()))]
    depth: u32,

    /// In Othello, solve positions with this many empties or fewer
    #[arg(long, value_name = "N", default_value_t = 18)]
    #[arg(value_parser = value_parser!(u32).range(0..=Reviewer::MAX_EXACT.into()))]
    exact: u32,

    /// In Go, the most simulations for each position [default: 500]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=10_000_000))]
    playouts: Option<u64>,
}

pub fn run(args: &BlundersArgs, context: &Context) -> Result<Outcome> {
    let BlundersArgs { ref player, depth, exact, playouts, .. } = *args;
    let games = args.games.unwrap_or(u64::MAX);
    let search = BlunderSearch {
        player: player.clone(),
        count: args.top.into(),
        games,
        depth,
        exact,
        playouts,
    };

    let stop = stop_on_interrupt("showing the games that have been judged");
    let found = search.run(&args.folder, &stop, Progress::counter("games"))?;
    let json = json!({
        "player": player,
        "games": found.games,
        "finished": found.finished,
        "phases": found.phases,
        "blunders": found.blunders,
    });
    context.output.result(&json, text(player, &found))?;
    Ok(if found.finished { Outcome::Done } else { Outcome::Interrupted })
}

fn text(player: &str, Blunders { unit, games, phases, blunders, .. }: &Blunders) -> String {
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
    for Blunder { game, number, played, best, value, loss, exact, position, .. } in blunders {
        let (value, loss) = (marked(*value, *exact), marked(*loss, *exact).replace('+', ""));
        worst.row(&[game, number, played, best, &value, &loss, position]);
    }
    format!(
        "{unit} lost by {player} in {games} games (~ marks an estimate)\n\n{by_phase}\n\n{worst}"
    )
}
