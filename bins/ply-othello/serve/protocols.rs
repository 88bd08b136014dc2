//! Any player as an engine on standard input and output.

use std::io::{self, BufReader};
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use plywood::{Context, Outcome, PlayerFlag, flags};
use plywood_othello::Othello;
use plywood_players::Scope;
use plywood_protocol::{botzone, gtp, nboard};

pub fn gtp(player: &PlayerFlag, context: &Context) -> Result<Outcome> {
    let mut player = player.build(&Othello)?;
    gtp::serve_othello(&mut *player, context.seed, io::stdin().lock(), io::stdout().lock())?;
    Ok(Outcome::Done)
}

pub fn nboard(player: &PlayerFlag, context: &Context) -> Result<Outcome> {
    let mut build = |depth| {
        let scope = Scope { depth: Some(depth), ..Scope::default() };
        player.build_in(&Othello, scope).map_err(|cause| format!("{cause:#}"))
    };
    nboard::serve(&mut build, context.seed, BufReader::new(io::stdin()), io::stdout().lock())?;
    Ok(Outcome::Done)
}

#[derive(Args)]
pub struct Botzone {
    #[command(flatten)]
    player: PlayerFlag,

    /// The most seconds for a turn, starting up included [default: 0.75]
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds)]
    time: Option<Duration>,

    /// Stay for the next turn instead of ending; the site must allow this for the bot
    #[arg(long, visible_alias = "long-running")]
    keep_running: bool,
}

impl Botzone {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let defaults = botzone::Options::default();
        let options = botzone::Options {
            time: self.time.unwrap_or(defaults.time),
            keep_running: self.keep_running,
            seed: context.seed,
            ..defaults
        };
        let scope = Scope { timed: true, book_variety: Some(0), ..Scope::default() };
        let mut player = self.player.build_in(&Othello, scope)?;
        botzone::serve(&mut *player, &options, io::stdin().lock(), io::stdout().lock())?;
        Ok(Outcome::Done)
    }
}
