use anyhow::Result;
use clap::Args;
use plywood::{Context, Outcome, Progress, grouped};
use plywood_go::{Go, Size};
use plywood_go_count::count_games;
use serde_json::json;

use crate::rules::{RuleFlags, in_json};

/// Count the games of so many moves that end with a stone; a pass is a move, but no two come together
#[derive(Args)]
#[command(after_help = "Examples:
  ply-go perft 4
  ply-go perft 9 --size 3 --ko simple")]
pub struct Perft {
    /// How many moves
    depth: u32,

    /// The board, such as 9 or 5x3
    #[arg(long, default_value = "19")]
    size: Size,

    #[command(flatten)]
    rules: RuleFlags,
}

impl Perft {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let (Self { depth, size, .. }, rules) = (&self, self.rules.rules());
        let progress = Progress::percent(0);
        let games =
            count_games(&Go::new(*size, rules), *depth, |parts| progress.advance_of(parts))?;
        drop(progress);
        let json = json!({
            "games": games.to_string(), "depth": depth, "size": size.to_string(), "rules": in_json(rules)
        });
        context.conclude(&json, format_args!("{} games of {depth} moves on {size}", grouped(games)))
    }
}
