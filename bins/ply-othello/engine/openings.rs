//! `openings`: balanced openings for matches.

use anyhow::Result;
use clap::{Args, value_parser};
use plywood::{Context, Outcome, Progress, flags, warn};
use plywood_othello_engine::{OpeningOptions, balanced_openings};
use serde_json::json;

use super::flags::EvalFlag;

#[derive(Args)]
pub struct Openings {
    /// How many to print
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    count: u32,

    /// How many moves each has
    #[arg(long, value_name = "N", default_value_t = OpeningOptions::default().plies)]
    #[arg(value_parser = value_parser!(u32).range(1..=OpeningOptions::MAX_PLIES.into()))]
    plies: u32,

    /// The depth of the search that judges them
    #[arg(long, value_name = "N", default_value_t = OpeningOptions::default().depth)]
    #[arg(value_parser = value_parser!(u32).range(1..=OpeningOptions::MAX_DEPTH.into()))]
    depth: u32,

    /// The most discs by which either side may be ahead
    #[arg(long, value_name = "DISCS", default_value_t = OpeningOptions::default().margin)]
    #[arg(value_parser = flags::number_in::<f64>("discs", 0.0..=64.0))]
    margin: f64,

    #[command(flatten)]
    eval: EvalFlag,
}

impl Openings {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let evaluation = self.eval.load()?;
        let options = OpeningOptions {
            plies: self.plies,
            depth: self.depth,
            margin: self.margin,
            seed: context.seed,
        };
        let progress = Progress::new(self.count.into(), "openings");
        let mut found = 0;
        for opening in balanced_openings(evaluation, options).take(self.count as usize) {
            let moves = opening.written_moves().concat();
            progress.suspend(|| context.output.result(&json!({ "moves": moves }), &moves))?;
            progress.advance(1);
            found += 1;
        }
        drop(progress);
        if found < self.count {
            warn(format_args!(
                "only {found} were found; more --plies or a wider --margin gives more"
            ));
        }
        Ok(Outcome::failed_if(found < self.count))
    }
}
