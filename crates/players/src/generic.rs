//! The players that every game has.

use plywood_search::genetic::{GeneticOptions, GeneticPlayer};
use plywood_search::mcts::{MctsOptions, Selection, Uct};
use plywood_search::{AlphaBeta, AlphaBetaOptions, Limits, Minimax, Random};

use crate::{Maker, Roster, Scope, Spec, SpecError};

const KINDS: [&str; 7] = ["random", "minimax", "alphabeta", "uct", "puct", "genetic", "engine"];

/// The defaults answer at once in Othello.
const MINIMAX_DEPTH: u32 = 4;
const ALPHABETA_DEPTH: u32 = 6;

/// Unlike a depth, this takes about a tenth of a second in a game of any width.
pub(crate) const ENGINE_NODES: u64 = 1_000_000;

/// A generation is judged whole, so a larger one could overrun a clock.
const MAX_LINES: usize = 10_000;

pub(crate) fn maker<G: Roster>(spec: &mut Spec) -> Result<Maker<G>, SpecError> {
    match spec.kind() {
        "random" => Ok(Maker::new(Random::default)),
        "minimax" => {
            let limits = limits(spec, Limits::depth(MINIMAX_DEPTH))?;
            let evaluation = G::evaluation(spec)?;
            Ok(Maker::new(move || Minimax::new(evaluation.clone(), limits)))
        }
        "alphabeta" => alphabeta(spec, Limits::depth(ALPHABETA_DEPTH)),
        "engine" => alphabeta(spec, Limits::nodes(ENGINE_NODES)),
        "uct" => uct(spec),
        "puct" => G::PUCT.0(spec),
        "genetic" => genetic(spec),
        unknown => {
            let own = G::OWN_KINDS.iter().filter(|kind| !KINDS.contains(kind));
            let kinds = KINDS.iter().chain(own).copied().collect::<Vec<_>>().join(", ");
            Err(SpecError::new(format_args!(
                "there is no kind {unknown:?} in this game; expected one of {kinds}, \
                 then any options, as in alphabeta:depth=4"
            )))
        }
    }
}

fn alphabeta<G: Roster>(spec: &mut Spec, default: Limits) -> Result<Maker<G>, SpecError> {
    let options = alphabeta_options::<G>(spec, default)?;
    let evaluation = G::evaluation(spec)?;
    Ok(Maker::new(move || AlphaBeta::new(evaluation.clone(), options)))
}

pub(crate) fn alphabeta_options<G: Roster>(
    spec: &mut Spec,
    default: Limits,
) -> Result<AlphaBetaOptions, SpecError> {
    let mut options = AlphaBetaOptions::from(limits(spec, default)?);
    options.hash_mib = spec.hash_mebibytes()?.unwrap_or(options.hash_mib);
    if !options.fit_in_memory::<G>() {
        return Err(SpecError::not_granted(format_args!("hash={}", options.hash_mib)));
    }
    Ok(options)
}

fn limits(spec: &mut Spec, default: Limits) -> Result<Limits, SpecError> {
    let limits = Limits {
        depth: spec.number("depth", 1..=Limits::MAX_DEPTH)?,
        nodes: spec.number("nodes", 1..=u64::MAX)?,
        time: spec.seconds("time")?,
    };
    Ok(or_default(limits, spec, default))
}

/// A search that has no `limits` of its own goes by its scope, and failing that by `default`.
fn or_default(limits: Limits, spec: &Spec, default: Limits) -> Limits {
    match spec.scope {
        _ if limits != Limits::default() => limits,
        Scope { depth: Some(depth), .. } => Limits::depth(depth),
        Scope { timed: true, .. } => limits,
        _ => default,
    }
}

fn uct<G: Roster>(spec: &mut Spec) -> Result<Maker<G>, SpecError> {
    let mut options = tree_options(spec, MctsOptions::default())?;
    let rave = spec.number("rave", 0.0..=1e6)?.filter(|&weight| weight > 0.0);
    options.selection = rave.map_or(Selection::Ucb1, Selection::Rave);
    Ok(Maker::new(move || Uct::new(options)))
}

pub(crate) fn tree_options(spec: &mut Spec, usual: MctsOptions) -> Result<MctsOptions, SpecError> {
    Ok(MctsOptions {
        playouts: spec.number("playouts", 1..=MctsOptions::MAX_PLAYOUTS)?,
        time: spec.seconds("time")?,
        exploration: spec.number("c", 0.0..=100.0)?.unwrap_or(usual.exploration),
        threads: spec.threads()?.unwrap_or(usual.threads),
        memory: spec.hash_bytes()?.unwrap_or(usual.memory),
        ..usual
    })
}

fn genetic<G: Roster>(spec: &mut Spec) -> Result<Maker<G>, SpecError> {
    let mut options = GeneticOptions::default();
    options.depth = spec.number("depth", 1..=Limits::MAX_DEPTH)?.unwrap_or(options.depth);
    let population = spec.number("population", options.breeding.elites + 1..=MAX_LINES)?;
    options.breeding.population = population.unwrap_or(options.breeding.population);
    options.time = spec.seconds("time")?;
    let default = options.generations.filter(|_| options.time.is_none() && !spec.scope.timed);
    options.generations = spec.number("generations", 1..=u64::MAX)?.or(default);
    let evaluation = G::evaluation(spec)?;
    Ok(Maker::new(move || GeneticPlayer::new(evaluation.clone(), options)))
}
