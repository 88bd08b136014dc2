//! `analyze`: what each move of a game cost.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use plywood::{Context, Outcome, Output, Progress};
use plywood_files::FileError;
use plywood_game::{Notation, Side, Stop};
use plywood_go::{Go, Komi, Move};
use plywood_go_engine::{Review, Verdict};
use rayon::prelude::*;
use serde_json::json;

use crate::rules::RuleSetFlags;

/// The positions that each thread searches between one batch of lines and the next.
const POSITIONS_PER_THREAD: usize = 4;

/// Judge each move of a game: the win rate, the score, the engine's choice and what was lost
///
/// The rules are those that the file names, or else those that go with its komi.
/// A file with no komi has none.
#[derive(Args)]
#[command(after_help = "Examples:\n  ply-go analyze game.sgf\n  \
                        ply-go analyze game.sgf --playouts 5000 --json")]
pub struct Analyze {
    /// An SGF file, or - for standard input; the main line of its first game is used
    file: PathBuf,

    /// The most simulations for each position [default: 500; with under 25 points, 10000]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    playouts: Option<u64>,

    #[command(flatten)]
    rules: RuleSetFlags,
}

const HEADING: &str = "move         played    wins   score  choice    lost: wins  points";

impl Analyze {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let (game, rules) = self.rules.load(&self.file)?;
        let rules = rules.with_komi(Komi::default());
        game.position(rules).map_err(|cause| FileError::new(&self.file, cause))?;
        let go = Go::new(game.size(), rules);
        let moves: Vec<_> = game.moves().collect();
        let review = Review::new(moves.len(), self.playouts, context.seed);
        let game_after = |played: usize| {
            let mut so_far = game.clone();
            so_far.truncate(played);
            so_far.replay(rules).0.record().clone()
        };
        let progress = Progress::new(moves.len() as u64, "moves");
        let judge = |&index: &usize| {
            review
                .judge(index, moves[index], game_after, &Stop::new())
                .inspect(|_| progress.advance(1))
        };

        progress.suspend(|| context.output.text(HEADING))?;
        let mut points_lost = [0.0; 2];
        for batch in Vec::from_iter(0..moves.len()).chunks(POSITIONS_PER_THREAD * context.threads) {
            let verdicts: Vec<_> = batch.par_iter().filter_map(judge).collect();
            for (&index, verdict) in batch.iter().zip(verdicts) {
                points_lost[moves[index].0.index()] += verdict.score_loss;
                progress
                    .suspend(|| print(&go, index + 1, moves[index], verdict, context.output))?;
            }
        }
        drop(progress);
        let [black, white] = points_lost;
        context.output.text(format_args!("Black lost {black:.0} points, and White {white:.0}"))?;
        Ok(Outcome::Done)
    }
}

/// Values are for the side that moved.
fn print(
    go: &Go,
    number: usize,
    (side, mv): (Side, Move),
    it: Verdict,
    output: Output,
) -> Result<()> {
    let [mv, best] = [mv, it.best].map(|mv| go.write_move(mv));
    let [win_rate, score, loss, win_rate_loss] =
        [it.win_rate, it.score, it.score_loss, it.win_rate_loss].map(rounded);
    let wins = 100.0 * win_rate;
    let mut text = format!("{number:4}  {side}  {mv:6}  {wins:5.1}%  {score:+6.1}  {best}");
    if mv != best {
        let width = 19 - best.len();
        text += &format!("{:width$.1}%  {loss:6.1}", 100.0 * win_rate_loss);
    }
    let json = json!({
        "number": number,
        "side": side,
        "move": mv,
        "win_rate": win_rate,
        "score": score,
        "best": best,
        "loss": loss,
        "win_rate_loss": win_rate_loss,
    });
    Ok(output.result(&json, text)?)
}

/// To thousandths; adding zero turns -0 into 0.
fn rounded(value: f64) -> f64 {
    (1000.0 * value).round() / 1000.0 + 0.0
}
