//! The commands about openings.

mod book;
mod explore;

use anyhow::Result;
use clap::Subcommand;
use plywood::{Context, Outcome};

#[derive(Subcommand)]
pub enum Command {
    /// Grow, merge or describe an opening book
    #[command(subcommand, after_help = "Example:\n  ply-othello book info")]
    Book(book::Command),

    /// Show each move's book value, its name, and how it went in an archive of games
    #[command(after_help = "Examples:
  ply-othello explore --moves f5d6c3
  ply-othello explore --moves f5d6c3 --archive wthor/ --player tamenori --year 2000-")]
    Explore(explore::Explore),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        match self {
            Self::Book(command) => command.run(context),
            Self::Explore(command) => command.run(context),
        }
    }
}
