//! A game in the terminal between a person and a player.

mod customs;
mod table;
mod terminal;

use anyhow::{Context as _, Result};
use clap::Args;
use plywood_game::{Notation, Player, Record};

pub use self::customs::{Customs, Ending};
use self::table::Table;
use crate::flags::SideFlag;
use crate::{Context, Outcome};

/// The flags of every `play` command.
#[derive(Args, Clone, Copy, Debug)]
pub struct PlayFlags {
    /// The side that you play; black, or X, moves first
    #[arg(long = "as", value_name = "SIDE", default_value = "black", ignore_case = true)]
    side: SideFlag,
}

/// What the sides are called in Othello and Go.
pub const COLOURS: [&str; 2] = ["Black", "White"];

/// Plays on from `record` until the person quits or standard input ends. `names` are those of the
/// first side and the second, such as [`COLOURS`].
pub fn play<G: Notation>(
    record: Record<G>,
    player: &mut dyn Player<G>,
    names: [&str; 2],
    flags: PlayFlags,
    context: &Context,
) -> Result<Outcome> {
    play_with(record, player, names, None, flags, context)
}

/// As [`play`], with a game's [`Customs`].
pub fn play_with<'a, G: Notation>(
    record: Record<G>,
    player: &'a mut dyn Player<G>,
    names: [&'a str; 2],
    customs: Option<&'a mut dyn Customs<G>>,
    flags: PlayFlags,
    context: &Context,
) -> Result<Outcome> {
    player.new_game(context.seed).context("the player")?;
    Table::new(record, player, flags.side.into(), names, customs).run()?;
    Ok(Outcome::Done)
}
