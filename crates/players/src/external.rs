//! Other programs as players.

use std::path::PathBuf;

use plywood_othello::Othello;
use plywood_protocol::botzone::{BotzonePlayer, Form};
use plywood_protocol::codingame::{CodinGame, CodinGamePlayer};
use plywood_protocol::gtp::GtpGame;
use plywood_protocol::{GtpPlayer, NboardPlayer, Program, nboard};

use crate::{Maker, Spec, SpecError};

pub(crate) fn gtp<G: GtpGame>(game: &G, spec: &mut Spec) -> Result<Maker<G>, SpecError> {
    let game = game.clone();
    let program = engine(spec)?;
    Ok(Maker::overseen(move |oversight| {
        GtpPlayer::start(oversight.clone(), program.clone(), game.clone())
    }))
}

pub(crate) fn nboard(spec: &mut Spec, max_depth: u32) -> Result<Maker<Othello>, SpecError> {
    let depth = spec.number("depth", 1..=max_depth)?.or(spec.scope.depth);
    let depth = depth.unwrap_or(nboard::DEFAULT_DEPTH);
    let program = engine(spec)?;
    Ok(Maker::overseen(move |oversight| {
        NboardPlayer::start(oversight.clone(), program.clone(), depth)
    }))
}

pub(crate) fn botzone(spec: &mut Spec) -> Result<Maker<Othello>, SpecError> {
    let form = match spec.text("format").map(|name| name.to_lowercase()).as_deref() {
        None | Some("json") => Form::Json,
        Some("simple") => Form::Simple,
        Some(other) => {
            return Err(SpecError::new(format_args!("format is json or simple, not {other:?}")));
        }
    };
    let program = program(spec)?;
    Ok(Maker::overseen(move |oversight| {
        BotzonePlayer::start(oversight.clone(), program.clone(), form)
    }))
}

pub(crate) fn codingame<G: CodinGame>(spec: &mut Spec) -> Result<Maker<G>, SpecError> {
    let program = program(spec)?;
    Ok(Maker::overseen(move |oversight| CodinGamePlayer::start(oversight.clone(), program.clone())))
}

/// A program that takes commands.
fn engine(spec: &mut Spec) -> Result<Program, SpecError> {
    let (set_command, init) = (spec.text("set"), spec.text("init").unwrap_or_default());
    let commands = init.split([';', '\n']).map(str::trim).filter(|it| !it.is_empty());
    Ok(Program { set_command, init: commands.map(str::to_owned).collect(), ..program(spec)? })
}

fn program(spec: &mut Spec) -> Result<Program, SpecError> {
    let scope = spec.scope;
    if scope.built_in_only {
        return Err(SpecError::new("other programs cannot be run from here"));
    }
    let dir = spec.text("dir").map(PathBuf::from);
    let timeout = spec.seconds("timeout")?.or(scope.timeout);
    let command = spec.text("cmd").ok_or_else(|| {
        SpecError::new(format_args!("expected a command, as in {}:cmd=PROGRAM ARGS", spec.kind()))
    })?;
    let program = Program::parse(&command).map_err(SpecError::new)?;
    let timeout = timeout.unwrap_or(program.timeout);
    Ok(Program { dir, timeout, grace: program.grace + scope.time_margin, ..program })
}
