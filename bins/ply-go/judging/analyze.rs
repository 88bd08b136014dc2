//! `analyze`: what each move of a game cost.

use std::fmt::{self, Display};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use plywood::{Context, Outcome, Progress};
use plywood_files::FileError;
use plywood_game::{Notation, Side, Stop, substream};
use plywood_go::{Go, Komi};
use plywood_go_engine::{Appraisal, EngineOptions};
use rayon::prelude::*;
use serde::Serialize;

use crate::rules::RuleSetFlags;

/// The positions that each thread searches between one batch of lines and the next.
const POSITIONS_PER_THREAD: usize = 4;

/// Judge each move of a game: the win rate, the score, the engine's choice and what was lost
///
/// The rules are those that the file names, or else chinese. A file with no komi has none.
#[derive(Args)]
#[command(after_help = "Examples:\n  ply-go analyze game.sgf\n  \
                        ply-go analyze game.sgf --playouts 50000 --json")]
pub struct Analyze {
    /// An SGF file, or - for standard input; the main line of its first game is used
    file: PathBuf,

    /// The most simulations for each position
    #[arg(long, value_name = "N", default_value_t = 5000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    playouts: u64,

    #[command(flatten)]
    rules: RuleSetFlags,
}

/// Values are for the side that moved.
#[derive(Serialize)]
struct Line {
    number: usize,
    side: Side,
    #[serde(rename = "move")]
    mv: String,
    win_rate: f64,
    score: f64,
    best: String,
    loss: f64,
    win_rate_loss: f64,
}

const HEADING: &str = "move         played    wins   score  choice    lost: wins  points";

impl Analyze {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let (game, rules) = self.rules.load(&self.file)?;
        let rules = rules.with_komi(Komi::default());
        game.position(rules).map_err(|cause| FileError::new(&self.file, cause))?;
        let go = Go::new(game.size(), rules);
        let moves: Vec<_> = game.moves().collect();
        let options = EngineOptions { playouts: Some(self.playouts), ..EngineOptions::default() };
        let progress = Progress::new(moves.len() as u64 + 1, "positions");
        let appraise = |played: usize| {
            let mut so_far = game.clone();
            so_far.truncate(played);
            let seed = substream(context.seed, played as u64);
            let appraisal =
                Appraisal::new(so_far.replay(rules).0.record(), options, seed, &Stop::new());
            progress.advance(1);
            appraisal
        };

        progress.suspend(|| context.output.text(HEADING))?;
        let mut before = appraise(0);
        let mut points_lost = [0.0; 2];
        let numbers: Vec<_> = (1..=moves.len()).collect();
        for batch in numbers.chunks(POSITIONS_PER_THREAD * context.threads) {
            let appraisals: Vec<_> = batch.par_iter().map(|&number| appraise(number)).collect();
            for (&number, after) in batch.iter().zip(appraisals) {
                let (side, mv) = moves[number - 1];
                let verdict = std::mem::replace(&mut before, after).judge(side, mv, &after);
                points_lost[side.index()] += verdict.score_loss;
                let line = Line {
                    number,
                    side,
                    mv: go.write_move(mv),
                    win_rate: rounded(verdict.win_rate),
                    score: rounded(verdict.score),
                    best: go.write_move(verdict.best),
                    loss: rounded(verdict.score_loss),
                    win_rate_loss: rounded(verdict.win_rate_loss),
                };
                progress.suspend(|| context.output.result(&line, &line))?;
            }
        }
        drop(progress);
        let [black, white] = points_lost;
        context.output.text(format_args!("Black lost {black:.0} points, and White {white:.0}"))?;
        Ok(Outcome::Done)
    }
}

/// To thousandths; adding zero turns -0 into 0.
fn rounded(value: f64) -> f64 {
    (1000.0 * value).round() / 1000.0 + 0.0
}

impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { number, side, mv, score, best, loss, .. } = self;
        let wins = 100.0 * self.win_rate;
        write!(f, "{number:4}  {side}  {mv:6}  {wins:5.1}%  {score:+6.1}  {best}")?;
        if mv != best {
            let width = 19 - best.len();
            write!(f, "{:width$.1}%  {loss:6.1}", 100.0 * self.win_rate_loss)?;
        }
        Ok(())
    }
}
