//! The choice of evaluation, made at run time.

use std::fmt;
use std::sync::Arc;

use plywood_game::Evaluator;
use plywood_othello::Othello;

use crate::evaluation::Foreign;
use crate::{EngineOptions, Network, Patterns};

/// What the engine's search evaluates with. The default is the built-in [`Network`]. A clone
/// shares its weights.
///
/// ```
/// use plywood_game::ZeroEvaluator;
/// use plywood_othello_engine::{Engine, EngineOptions, Heuristic, Patterns};
///
/// let all = [Heuristic::default(), Patterns::builtin().into(), Heuristic::other(ZeroEvaluator)];
/// let engines = all.map(|heuristic| Engine::with_heuristic(heuristic, EngineOptions::default()));
/// ```
#[derive(Clone)]
pub struct Heuristic(Kind);

#[derive(Clone)]
pub(crate) enum Kind {
    Network(Arc<Network>),
    Patterns(Arc<Patterns>),
    Foreign(Foreign),
}

impl Heuristic {
    /// Any other evaluation. Nothing is known of its errors, so the search prunes nothing on a
    /// guess. If its values go far beyond 64 points, they are scaled down to pass for discs.
    pub fn other(evaluator: impl Evaluator<Othello> + 'static) -> Self {
        // They will guide its solving, and are better read now than on a move's time.
        Patterns::builtin();
        Self(Kind::Foreign(Foreign::new(Arc::new(evaluator))))
    }

    /// The depth of a search with it that has no limit of its own.
    pub fn default_depth(&self) -> u32 {
        /// What is quick with no pruning, even for a slow evaluation.
        const FULL_WIDTH_DEPTH: u32 = 6;
        if self.is_selective() { EngineOptions::DEFAULT_DEPTH } else { FULL_WIDTH_DEPTH }
    }

    pub(crate) fn kind(&self) -> &Kind {
        &self.0
    }

    /// Whether a search with it can use ProbCut.
    pub(crate) fn is_selective(&self) -> bool {
        !matches!(self.0, Kind::Foreign(_))
    }

    /// Whether its values predict the final margin.
    pub(crate) fn counts_discs(&self) -> bool {
        !matches!(&self.0, Kind::Foreign(foreign) if !foreign.counts_discs())
    }

    /// What guides an exact search in its place, which decides the speed but not the result.
    pub(crate) fn for_solving(&self) -> Self {
        if self.is_selective() { self.clone() } else { Patterns::builtin().into() }
    }

    /// A hash that tells this evaluation from others.
    pub(crate) fn fingerprint(&self) -> u64 {
        match &self.0 {
            Kind::Network(network) => network.checksum().into(),
            Kind::Patterns(patterns) => patterns.fingerprint(),
            Kind::Foreign(foreign) => foreign.fingerprint,
        }
    }
}

impl Default for Heuristic {
    fn default() -> Self {
        Network::builtin().into()
    }
}

impl From<Arc<Network>> for Heuristic {
    fn from(network: Arc<Network>) -> Self {
        Self(Kind::Network(network))
    }
}

impl From<Arc<Patterns>> for Heuristic {
    fn from(patterns: Arc<Patterns>) -> Self {
        Self(Kind::Patterns(patterns))
    }
}

impl fmt::Debug for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Heuristic").finish_non_exhaustive()
    }
}
