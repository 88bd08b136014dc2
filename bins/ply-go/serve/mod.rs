//! The commands that talk to people, programs and their files.

pub mod check;
pub mod play;

use std::io::{self, BufReader};

use anyhow::Result;
use clap::Args;
use plywood::{Context, Outcome, PlayerFlag, warn};
use plywood_game::Record;
use plywood_go::{Go, Size};
use plywood_go_engine::Assessment;
use plywood_protocol::gtp::GoSession;

use crate::rules::RuleSetFlags;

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
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let go = Go::new(self.size, self.rules.rules());
        let mut player = self.player.build(&go)?;
        let mut judge =
            |record: &Record<Go>| Assessment::of(record, context.seed).tally(record).count;
        let is_rule_set_chosen = self.rules.set.is_some();
        let session =
            GoSession { go, is_rule_set_chosen, seed: context.seed, warn: |warning| warn(warning) };
        session.serve(
            &mut *player,
            &mut judge,
            BufReader::new(io::stdin()),
            io::stdout().lock(),
        )?;
        Ok(Outcome::Done)
    }
}
