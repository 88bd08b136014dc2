//! The commands that talk to people, programs and their files.

mod check;
mod play;

use std::io::{self, BufReader};

use anyhow::Result;
use clap::{Args, Subcommand};
use plywood::{Context, Outcome, PlayerFlag, warn};
use plywood_go::{Go, Position, Size};
use plywood_go_engine::Assessment;
use plywood_protocol::gtp::{GoSession, Unsettled};

use crate::rules::RuleSetFlags;

#[derive(Subcommand)]
pub enum Command {
    /// Replay games under the chosen rules, and list every illegal move
    #[command(after_help = "Examples:
  ply-go check games.sgf --ko situational
  ply-go check --size 9 --moves 'A2 A1 B1 A1'")]
    Check(check::Check),

    /// Play a game in the terminal, by chinese rules unless a file or --rules names others
    #[command(after_help = "Examples:
  ply-go play
  ply-go play --size 7 --rules japanese --as white --player engine:time=2")]
    Play(play::Play),

    /// Be an engine that speaks GTP, for Sabaki, Lizzie, KGS, GoGui or a match
    #[command(
        after_help = "Example:\n  printf 'boardsize 9\\ngenmove black\\n' | ply-go gtp --rules japanese"
    )]
    Gtp(Gtp),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        match self {
            Self::Check(command) => command.run(context),
            Self::Play(command) => command.run(context),
            Self::Gtp(command) => command.run(context),
        }
    }
}

#[derive(Args)]
pub struct Gtp {
    /// The board, until the controller sets another
    #[arg(long, default_value = "19")]
    size: Size,

    #[command(flatten)]
    player: PlayerFlag,

    #[command(flatten)]
    rules: RuleSetFlags,
}

impl Gtp {
    fn run(self, context: &Context) -> Result<Outcome> {
        let go = Go::new(self.size, self.rules.rules());
        let mut player = self.player.build(&go)?;
        let mut judge = |go: &Go, position: &Position| {
            let Assessment { dead, seki, .. } = Assessment::new(go, position, context.seed);
            Unsettled { dead, seki }
        };
        let session = GoSession {
            is_rule_set_chosen: self.rules.set.is_some(),
            seed: context.seed,
            warn: |warning| warn(warning),
            ..GoSession::new(go)
        };
        session.serve(
            &mut *player,
            &mut judge,
            BufReader::new(io::stdin()),
            io::stdout().lock(),
        )?;
        Ok(Outcome::Done)
    }
}
