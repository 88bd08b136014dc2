//! `ply-match run`.

use anyhow::Result;
use clap::{ArgMatches, Args, Command, FromArgMatches};
use plywood::{Context, Outcome, Progress, request_on_interrupt, warn};
use plywood_arena::{Entry, Standings};
use plywood_game::Stop;
use plywood_match_plan::Plan;
use plywood_registry::play_match;

use crate::report::show;
use crate::watching::{unless_stopped, watch};

pub const HELP: &str = "\
Players:
  random                         any legal move
  minimax:depth=4,eval=E         plain minimax
  alphabeta:depth=6,eval=E       alpha-beta; or time=SECONDS or nodes=N for each move
  uct:playouts=10000,c=1.4       Monte Carlo tree search; or time=SECONDS
  genetic                        evolves lines of play
  engine                         the strongest for the game
  gtp:cmd=PROGRAM ARGS...        another program, in othello or go; dir= sets its folder
  nboard:depth=8,cmd=PROGRAM...  another program, in othello
  botzone:cmd=PROGRAM ARGS...    a Botzone bot, in othello; format=simple if it reads no JSON
  codingame:cmd=PROGRAM ARGS...  a CodinGame bot, in othello or tictactoe
  Any player takes name=, and move-time=, game-time= and increment= for a clock of its own.
  In othello, E is discs, squares, features, patterns, network or a file.

Examples:
  ply-match run othello alphabeta:depth=4 uct:playouts=1000 --games 20
  ply-match run go engine 'gtp:cmd=gnugo --mode gtp' --size 9 --game-time 60 --out results
  ply-match run othello engine:depth=4,eval=new.bin engine:depth=4 --sprt 0,5
  ply-match run --config match.toml";

/// The flags of a [`Plan`] as they were given, since a file may fill in the others.
pub struct Flags(ArgMatches);

impl Args for Flags {
    fn augment_args(command: Command) -> Command {
        Plan::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Plan::augment_args_for_update(command)
    }
}

impl FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

pub fn run(Flags(matches): &Flags, context: &Context) -> Result<Outcome> {
    let plan = Plan::from_flags(matches)?;
    let settings = plan.settings(context.seed)?;
    let mut options = plan.options()?;
    options.when_set_up =
        Some(|stop| request_on_interrupt(stop, "keeping the games that are finished"));
    let progress =
        if settings.is_open_ended() { Progress::open_ended() } else { Progress::new(0, "games") };
    let observe = |standings: &Standings, game: Option<&Entry>| watch(&progress, standings, game);
    let warn = |warning: &str| progress.suspend(|| warn(warning));
    let played = play_match(settings, &options, &Stop::new(), observe, warn);
    drop(progress);
    let Some(standings) = unless_stopped(played)? else { return Ok(Outcome::Interrupted) };
    let outcome = show(&standings, context)?;
    Ok(if standings.is_finished() { outcome } else { Outcome::Interrupted })
}
