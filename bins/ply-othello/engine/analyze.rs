//! `analyze`: what each move of a game cost.

use std::path::PathBuf;

use anyhow::{Context as _, Result, bail, ensure};
use clap::{Args, value_parser};
use plywood::{
    Context, NamesFlag, Outcome, Output, Progress, marked, review_json, warn_of_problems,
};
use plywood_chart::TextTable;
use plywood_files::display_name;
use plywood_game::Side;
use plywood_othello::records::{Collection, GameRecord};
use plywood_othello_engine::{EngineOptions, MoveReview, Reviewer, review};
use plywood_othello_explorer::OpeningNames;
use plywood_registry::othello_games;

use super::flags::EvalFlag;
use super::losses::{ByPhase, Losses};
use crate::names::{player, players};

#[derive(Args)]
pub struct Analyze {
    /// A file of games in any format that `games` reads, a match's folder or log, or - for standard input
    file: PathBuf,

    /// How many plies to search in the midgame [default: 14 with a network or patterns, or else 6]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=EngineOptions::MAX_DEPTH.into()))]
    depth: Option<u32>,

    /// Solve positions with this many empties or fewer
    #[arg(long, value_name = "N", default_value_t = 20)]
    #[arg(value_parser = value_parser!(u32).range(0..=Reviewer::MAX_EXACT.into()))]
    exact: u32,

    /// Analyse only the game of this number, from 1; give it again for more
    #[arg(long, value_name = "N")]
    game: Vec<usize>,

    /// Analyse only the games of a player whose name has these words
    #[arg(long, value_name = "NAME")]
    player: Option<String>,

    /// Print only what each player lost in each phase
    #[arg(long)]
    summary: bool,

    #[command(flatten)]
    names: NamesFlag,

    #[command(flatten)]
    eval: EvalFlag,
}

impl Analyze {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let mut collection = othello_games(&self.file)?;
        self.select(&mut collection).with_context(|| display_name(&self.file))?;
        let (evaluation, names) = (self.eval.load()?, self.names.load()?);
        let options = EngineOptions {
            depth: self.depth,
            exact: Some(self.exact),
            ..EngineOptions::default()
        };
        warn_of_problems(&self.file, &collection);
        let squares =
            collection.games.iter().flat_map(|game| game.moves()).filter_map(|mv| mv.square());
        let progress = Progress::new(squares.count() as u64, "moves");
        let mut losses = Losses::default();
        for game in &collection.games {
            let moves = review(&evaluation, options, &game.record(), &|| progress.advance(1));
            for side in Side::BOTH {
                losses.add_game(name_or_colour(game, side), lost_by_phase(&moves, side));
            }
            if !self.summary {
                progress.suspend(|| print(game, &moves, &names, context.output))?;
            }
        }
        drop(progress);
        // With `--json`, programs expect a move on every line.
        if self.summary || !context.output.is_json() && !collection.games.is_empty() {
            losses.print(context.output)?;
        }
        Ok(Outcome::failed_if(collection.has_bad_games()))
    }

    /// Leaves only the games that are asked for.
    fn select(&self, collection: &mut Collection) -> Result<()> {
        let Collection { games, problems, .. } = collection;
        let count = games.len() + problems.len();
        if let Some(number) = self.game.iter().find(|number| !(1..=count).contains(number)) {
            bail!("has no game {number}: its games are 1 to {count}");
        }
        let is_wanted = |number| self.game.is_empty() || self.game.contains(&number);
        games.retain(|game| is_wanted(game.number()));
        problems.retain(|problem| is_wanted(problem.number));
        if let Some(name) = &self.player {
            games.retain(|game| Side::BOTH.into_iter().any(|side| game.info.is_named(side, name)));
            ensure!(!games.is_empty(), "has no game of a player named {name:?}");
        }
        ensure!(
            games.is_empty() || games.iter().any(|game| !game.moves().is_empty()),
            "has positions but no moves to analyse; `moves`, `solve` and `eval` take positions"
        );
        Ok(())
    }
}

fn name_or_colour(game: &GameRecord, side: Side) -> String {
    Some(player(&game.info, side)).filter(|name| !name.is_empty()).unwrap_or(side.to_string())
}

fn lost_by_phase(moves: &[MoveReview], side: Side) -> ByPhase {
    let mut lost = ByPhase::default();
    for review in moves.iter().filter(|review| review.side == side) {
        lost[review.phase()] += review.loss;
    }
    lost
}

fn print(
    game: &GameRecord,
    moves: &[MoveReview],
    names: &OpeningNames,
    output: Output,
) -> Result<()> {
    let mut table = TextTable::new("rlllrrl", ["#", "side", "move", "best", "value", "loss", ""]);
    for (number, review) in (1..).zip(moves) {
        let MoveReview { board, side, played, best, best_value, loss, is_exact } = *review;
        let opening = played.square().and_then(|square| names.at(board.play(square)));
        let mut json = review_json(game.number() as u64, number, review);
        json["player"] = game.info.name(side).into();
        json["phase"] = MoveReview::PHASES[review.phase()].0.into();
        json["opening"] = opening.into();
        output.json(&json)?;
        let value = marked(best_value, is_exact);
        let loss = if loss > 0.0 { marked(loss, is_exact).replace('+', "") } else { String::new() };
        table.row(&[&number, &side, &played, &best, &value, &loss, &opening.unwrap_or_default()]);
    }
    let title = format!("Game {}  {}", game.number(), players(&game.info));
    output.text(format_args!("{} (~ marks an estimate)\n{table}", title.trim_end()))?;
    let [black, white] = Side::BOTH.map(|side| lost_by_phase(moves, side).iter().sum::<f64>());
    Ok(output.text(format_args!("Black lost {black:.1} discs in all, and White {white:.1}\n"))?)
}
