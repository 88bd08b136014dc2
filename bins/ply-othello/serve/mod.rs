//! The commands that talk to people, programs and their files.

mod games;
mod protocols;

use anyhow::{Context as _, Result};
use clap::{Args, Subcommand};
use plywood::play::{COLOURS, PlayFlags};
use plywood::{Context, Outcome, PlayerFlag};
use plywood_game::Record;
use plywood_othello::{Othello, Position};
use plywood_players::Scope;

#[derive(Subcommand)]
pub enum Command {
    /// Play a game in the terminal
    #[command(after_help = "Examples:
  ply-othello play
  ply-othello play --as white --player engine:depth=2 --moves f5d6c3")]
    Play(Play),

    /// List, check or convert the games in transcripts, GGF, PGN or WTHOR
    #[command(after_help = "Examples:
  ply-othello games WTH_2024.wtb
  ply-othello games --to ggf club.pgn > club.ggf")]
    Games(games::Games),

    /// Be an engine that speaks GTP, for GoGui, Quarry or a match
    #[command(
        after_help = "Example:\n  echo 'genmove black' | ply-othello gtp --player engine:depth=8"
    )]
    Gtp(PlayerFlag),

    /// Be an engine that speaks NBoard's protocol
    #[command(
        after_help = "Example:\n  printf 'set depth 8\\nmove F5\\nhint 3\\n' | ply-othello nboard"
    )]
    Nboard(PlayerFlag),

    /// Be a bot on Botzone: read the game so far, as JSON or in the simple form, and answer
    #[command(after_help = r#"Example:
  echo '{"requests":[{"x":-1,"y":-1}],"responses":[]}' | ply-othello botzone"#)]
    Botzone(protocols::Botzone),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        match self {
            Self::Play(command) => command.run(context),
            Self::Games(command) => command.run(context),
            Self::Gtp(player) => protocols::gtp(&player, context),
            Self::Nboard(player) => protocols::nboard(&player, context),
            Self::Botzone(command) => command.run(context),
        }
    }
}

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
    fn run(self, context: &Context) -> Result<Outcome> {
        let mut record: Record<Othello> = self.position.unwrap_or(Position::START).record();
        record.play_text(&self.moves).context("--moves")?;
        let mut player = self.player.build_in(&Othello, Scope::default().against_a_person())?;
        plywood::play::play(record, &mut *player, COLOURS, None, self.flags, context)
    }
}
