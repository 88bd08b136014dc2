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
    let mut player = player.hire(&Othello)?;
    gtp::serve_othello(&mut *player, context.seed, io::stdin().lock(), io::stdout().lock())?;
    Ok(Outcome::Done)
}

pub fn nboard(player: &PlayerFlag, context: &Context) -> Result<Outcome> {
    let mut hire = |depth| {
        let scope = Scope::default().with_depth(depth);
        player.hire_within(&Othello, scope).map_err(|cause| format!("{cause:#}"))
    };
    nboard::serve(&mut hire, context.seed, BufReader::new(io::stdin()), io::stdout().lock())?;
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
        let options = defaults
            .with_time(self.time.unwrap_or(defaults.time))
            .with_keep_running(self.keep_running)
            .with_seed(context.seed);
        let scope = Scope::default().with_timed(true).with_book_variety(0);
        let mut player = self.player.hire_within(&Othello, scope)?;
        botzone::serve(&mut *player, &options, io::stdin().lock(), io::stdout().lock())?;
        Ok(Outcome::Done)
    }
}
