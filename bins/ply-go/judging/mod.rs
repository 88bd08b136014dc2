//! The commands that judge a game.

mod analyze;
mod score;
pub mod sheet;

use anyhow::Result;
use clap::Subcommand;
use plywood::{Context, Outcome};

#[derive(Subcommand)]
pub enum Command {
    Score(score::Score),
    Analyze(analyze::Analyze),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        match self {
            Self::Score(command) => command.run(context),
            Self::Analyze(command) => command.run(context).map(|()| Outcome::Done),
        }
    }
}
