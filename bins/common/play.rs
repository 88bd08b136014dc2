//! A game in the terminal between a person and a player.

use std::io::{self, IsTerminal};

use anyhow::{Context as _, Result};
use clap::Args;
use plywood_game::{Notation, Player, Record};
use plywood_protocol::terminal::{Console, Counting, Terminal};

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
pub fn play<'a, G: Notation>(
    record: Record<G>,
    player: &'a mut dyn Player<G>,
    names: [&'a str; 2],
    counting: Option<&'a mut dyn Counting<G>>,
    flags: PlayFlags,
    context: &Context,
) -> Result<Outcome> {
    player.new_game(context.seed).context("the player")?;
    let prompt = if io::stdin().is_terminal() { "> " } else { "" };
    let console = Console { input: &mut io::stdin().lock(), output: &mut io::stdout(), prompt };
    let counting = counting.map(|it| it as _);
    Terminal::new(record, player, flags.side.into(), names, counting, console).run()?;
    Ok(Outcome::Done)
}
