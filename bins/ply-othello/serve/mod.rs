//! The commands that talk to people, programs and their files.

pub mod games;
pub mod protocols;

use anyhow::{Context as _, Result};
use clap::Args;
use plywood::play::{COLOURS, PlayFlags};
use plywood::{Context, Outcome, PlayerFlag};
use plywood_game::Record;
use plywood_othello::{Othello, Position};
use plywood_players::Scope;

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    player: PlayerFlag,

    #[command(flatten)]
    flags: PlayFlags,

    /// Start from this position: 64 cells from a1 to h8, then the side to move
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<Position>,

    /// Start after these moves, such as f5d6c3
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
}

impl Play {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let mut record: Record<Othello> = self.position.unwrap_or(Position::START).record();
        record.play_text(&self.moves).context("--moves")?;
        let mut player = self.player.build_in(&Othello, Scope::default().against_a_person())?;
        plywood::play::play(record, &mut *player, COLOURS, None, self.flags, context)
    }
}
