//! `ply-match stats`.

use anyhow::Result;
use clap::Args;
use plywood::{Context, Outcome};
use plywood_arena::{Figures, Outcomes};
use plywood_match_plan::{TestFlags, number_list};

#[derive(Args)]
pub struct StatsArgs {
    /// How many pairs of games gave 0, 1/2, 1, 3/2 and 2 points
    #[arg(long, value_name = "LL,LD,DD,WD,WW", value_parser = number_list::<u64, 5>)]
    #[arg(required_unless_present = "wdl", allow_hyphen_values = true)]
    pairs: Option<[u64; 5]>,

    /// Instead, how many unpaired games were won, drawn and lost
    #[arg(long, value_name = "W,D,L", value_parser = number_list::<u64, 3>, conflicts_with = "pairs")]
    #[arg(allow_hyphen_values = true)]
    wdl: Option<[u64; 3]>,

    #[command(flatten)]
    test: TestFlags,
}

pub fn run(args: &StatsArgs, context: &Context) -> Result<Outcome> {
    let outcomes = match args.wdl {
        Some([wins, draws, losses]) => Outcomes::Games([losses, draws, wins]),
        None => Outcomes::Pairs(args.pairs.unwrap_or_default()),
    };
    let figures = Figures::new(&outcomes, args.test.sprt()?);
    context.conclude(&figures, &figures)
}
