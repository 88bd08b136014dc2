//! `eval`: what an evaluation says of positions, and how far that is from their known scores.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{ArgGroup, Args};
use plywood::{Context, Outcome, grouped, warn};
use plywood_files::display_name;
use plywood_othello::{Position, Problem, read_scored_positions};
use plywood_othello_eval::Evaluation;
use plywood_othello_learn::{Accuracy, Dataset};
use rayon::prelude::*;
use serde_json::json;

use super::describe;
use super::selection::Selection;
use crate::engine::flags::EvalFlag;

#[derive(Args)]
#[command(group = ArgGroup::new("input").required(true))]
#[command(group = ArgGroup::new("selection").args(["first", "empties"]).multiple(true))]
#[command(mut_group("selection", |flags| flags.conflicts_with_all(["file", "position"])))]
#[command(after_help = "Examples:
  ply-othello eval positions.obf --eval features
  ply-othello eval --samples unseen.samples --empties 15-20 --eval forest.model")]
pub struct Eval {
    /// Positions, one to a line, each with its score if that is known; - is standard input
    #[arg(group = "input")]
    file: Option<PathBuf>,

    /// One position: 64 cells from a1 to h8, then the side to move
    #[arg(long, value_name = "TEXT", group = "input", allow_hyphen_values = true)]
    position: Option<Problem>,

    /// Measure the error on files that `selfplay` wrote
    #[arg(long, value_name = "FILE", group = "input", num_args = 1..)]
    samples: Vec<PathBuf>,

    #[command(flatten)]
    selection: Selection,

    #[command(flatten)]
    eval: EvalFlag,

    /// Print only the error against the scores that the file carries
    #[arg(long, conflicts_with = "position")]
    summary: bool,
}

impl Eval {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let evaluation = self.eval.load()?;
        let scored = match (&self.file, self.position) {
            (Some(path), _) if self.summary => scored(path)?,
            (Some(path), _) => return print_each(&evaluation, &read(path)?, context),
            (None, Some(Problem { position, score, .. })) => {
                return print_each(&evaluation, &[(position, score.map(|it| it as f32))], context);
            }
            (None, None) => self.selection.read(&self.samples)?,
        };
        let accuracy = scored.accuracy(|board| evaluation.discs(board));
        context.conclude(&accuracy, summary(&accuracy))
    }
}

/// A position, and its score if that is known.
type Listed = (Position, Option<f32>);

fn read(path: &Path) -> Result<Vec<Listed>> {
    Ok(read_scored_positions(path)?.into_iter().map(|it| (it.position, it.score)).collect())
}

/// The positions that have a score.
fn scored(path: &Path) -> Result<Dataset> {
    let mut positions = read_scored_positions(path)?;
    let first_unscored = positions.iter().find(|it| it.score.is_none()).map(|it| it.line);
    positions.sort_by_key(|it| it.game);
    let mut dataset = Dataset::default();
    for game in positions.chunk_by(|one, next| one.game == next.game) {
        dataset.push_game(game.iter().filter_map(|it| Some((it.position.board, it.score?))));
    }
    ensure!(dataset.positions() > 0, "{}: has no scores to compare with", display_name(path));
    if let Some(line) = first_unscored {
        let left_out = grouped(positions.len() - dataset.positions());
        let file = display_name(path);
        warn(format_args!(
            "{file}, line {line}: has no score, and is left out ({left_out} in all)"
        ));
    }
    Ok(dataset)
}

fn print_each(evaluation: &Evaluation, listed: &[Listed], context: &Context) -> Result<Outcome> {
    let scores: Vec<_> = listed.par_iter().map(|(it, _)| evaluation.discs(it.board)).collect();
    for ((position, known), score) in listed.iter().zip(scores) {
        let known = known.map(|known| format!("  listed {known:+3}")).unwrap_or_default();
        let text = format_args!("{position}  {score:+7.2}{known}");
        context.output.result(&json!({ "score": score }), text)?;
    }
    Ok(Outcome::Done)
}

fn summary(accuracy: &Accuracy) -> String {
    format!("{} positions: {}", grouped(accuracy.positions), describe(accuracy))
}
