//! `play`: a game in the terminal.

use anyhow::Result;
use clap::Args;
use plywood::play::{PlayFlags, play};
use plywood::{Context, Outcome};

use crate::setup::Setup;

/// Play a game in the terminal, by typing the numbers of cells
#[derive(Args)]
#[command(after_help = "Examples:
  ply-tictactoe play --as O
  ply-tictactoe play --size 8x8 --k 5 --player uct:time=1")]
pub struct Command {
    #[command(flatten)]
    setup: Setup,

    /// Your opponent, such as random, alphabeta:depth=2 or uct:playouts=100
    #[arg(long, default_value = "engine")]
    player: String,

    #[command(flatten)]
    flags: PlayFlags,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let (game, board) = self.setup.read()?;
        let mut player = plywood_players::player(&game, &self.player)?;
        play(game.record_from(board), &mut *player, ["X", "O"], None, self.flags, context)
    }
}
