//! `ply-match blunders`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use plywood::{Context, Outcome, Progress, marked, review_json, stop_on_interrupt};
use plywood_chart::TextTable;
use plywood_othello::Position;
use plywood_othello_engine::{EngineOptions, MoveReview};
use plywood_registry::{Blunder, BlunderSearch, Blunders, PhaseLoss};
use serde_json::json;

#[derive(Args)]
pub struct BlundersArgs {
    /// The folder of an Othello match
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

    /// How many plies to search in the midgame
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = value_parser!(u32).range(1..=EngineOptions::MAX_DEPTH.into()))]
    depth: u32,

    /// Solve positions with this many empties or fewer
    #[arg(long, value_name = "N", default_value_t = 18)]
    #[arg(value_parser = value_parser!(u32).range(0..=EngineOptions::MAX_DEPTH.into()))]
    exact: u32,
}

pub fn run(args: &BlundersArgs, context: &Context) -> Result<Outcome> {
    let BlundersArgs { ref player, depth, exact, .. } = *args;
    let games = args.games.unwrap_or(u64::MAX);
    let search =
        BlunderSearch { player: player.clone(), count: args.top.into(), games, depth, exact };

    let stop = stop_on_interrupt("showing the games that have been judged");
    let found = search.run(&args.folder, &stop, Progress::counter("games"))?;
    let blunder = |Blunder { game, number, review }: &Blunder| {
        let mut json = review_json(*game, *number, review);
        json["position"] = position(review).to_string().into();
        json["empties"] = review.board.empties().into();
        json
    };
    let json = json!({
        "player": player,
        "games": found.games,
        "finished": found.finished,
        "phases": found.phases,
        "blunders": Vec::from_iter(found.blunders.iter().map(blunder)),
    });
    context.output.result(&json, text(player, &found))?;
    Ok(if found.finished { Outcome::Done } else { Outcome::Interrupted })
}

fn position(review: &MoveReview) -> Position {
    Position { board: review.board, mover: review.side }
}

fn text(player: &str, Blunders { games, phases, blunders, .. }: &Blunders) -> String {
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
    for Blunder { game, number, review } in blunders {
        let MoveReview { played, best, best_value, loss, is_exact, .. } = *review;
        let (value, loss) = (marked(best_value, is_exact), marked(loss, is_exact).replace('+', ""));
        worst.row(&[game, number, &played, &best, &value, &loss, &position(review)]);
    }
    format!(
        "Discs lost by {player} in {games} games (~ marks an estimate)\n\n{by_phase}\n\n{worst}"
    )
}
