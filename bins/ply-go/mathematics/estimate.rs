use std::num::NonZeroU64;

use anyhow::{Context as _, Result};
use clap::Args;
use plywood::{Context, Outcome, Progress, grouped};
use plywood_go_count::Growth;
use serde_json::json;

use super::Sides;
use super::count_output::describe_colorings;

/// Estimate the share of legal positions by sampling, up to 19x19
#[derive(Args)]
#[command(after_help = "Example:\n  ply-go estimate 19 19 --samples 1000000")]
pub struct Estimate {
    #[command(flatten)]
    sides: Sides,

    /// How many random boards to look at
    #[arg(long, value_name = "K", default_value = "100000000")]
    samples: NonZeroU64,
}

impl Estimate {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let board = self.sides.board()?;
        let size = board.size().with_context(|| {
            format!("boards up to 19x19 can be sampled, not {board}; `ply-go bounds` takes any")
        })?;
        let formula = board.share(Growth::quick()?.legal(board)).value();
        let progress = Progress::new(self.samples.get(), "samples");
        let report = |samples| progress.advance(samples);
        let found = plywood_go_count::Estimate::sample(size, self.samples, context.seed, report);
        drop(progress);

        let fraction = found.fraction();
        let error = found.error();
        let samples = found.samples;
        let json = json!({ "fraction": fraction, "error": error, "samples": samples, "formula": formula, "colorings": board.colorings().to_string() });
        let text = format_args!(
            "legal share      {:.4}% ± {:.4} (95%, from {} samples)\nby formula       {:.4}%\n{}",
            100.0 * fraction,
            100.0 * error,
            grouped(samples),
            100.0 * formula,
            describe_colorings(board.area())
        );
        context.conclude(&json, text)
    }
}
