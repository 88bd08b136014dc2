//! Any player as an engine on standard input and output.

use std::io::{self, BufReader};
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use plywood::{Context, Outcome, PlayerFlag, flags};
use plywood_othello::Othello;
use plywood_players::Scope;
use plywood_protocol::{botzone, codingame, gtp, nboard};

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
        let mut player = self.player.build_in(&Othello, on_a_site())?;
        botzone::serve(&mut *player, &options, io::stdin().lock(), io::stdout().lock())?;
        Ok(Outcome::Done)
    }
}

#[derive(Args)]
pub struct CodinGame {
    #[command(flatten)]
    player: PlayerFlag,

    /// The most seconds for a turn; the site allows 0.15
    #[arg(long, value_name = "SECONDS", default_value = "0.13", value_parser = flags::seconds)]
    time: Duration,
}

impl CodinGame {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let mut player = self.player.build_in(&Othello, on_a_site())?;
        let (input, output) = (io::stdin().lock(), io::stdout().lock());
        codingame::serve(&mut *player, self.time, context.seed, input, output)?;
        Ok(Outcome::Done)
    }
}

fn on_a_site() -> Scope {
    Scope { timed: true, book_variety: Some(0), ..Scope::default() }
}
