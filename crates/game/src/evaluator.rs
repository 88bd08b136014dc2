use std::sync::Arc;

use crate::{Game, Score};

/// The largest size of an evaluation, which leaves a search room to rank finished games above it.
pub const EVALUATION_LIMIT: Score = 1 << 28;

/// A guess at the value of an unfinished position.
pub trait Evaluator<G: Game>: Send + Sync {
    /// How good `state` is for the side to move, within ±[`EVALUATION_LIMIT`].
    fn evaluate(&self, game: &G, state: &G::State) -> Score;

    /// How many units of an evaluation are shown as one point of the final margin.
    fn units_per_point(&self) -> Score {
        G::UNITS_PER_POINT
    }

    /// Whether its values count the game's points, and are not on a scale of their own. Only then
    /// may a referee end a game by them.
    fn counts_points(&self) -> bool {
        false
    }
}

/// Calls every position even, which leaves a search only the finished games to go by.
#[derive(Clone, Copy, Debug, Default)]
pub struct ZeroEvaluator;

impl<G: Game> Evaluator<G> for ZeroEvaluator {
    fn evaluate(&self, _: &G, _: &G::State) -> Score {
        0
    }
}

impl<G: Game, E: Evaluator<G> + ?Sized> Evaluator<G> for Arc<E> {
    #[inline]
    fn evaluate(&self, game: &G, state: &G::State) -> Score {
        E::evaluate(self, game, state)
    }

    fn units_per_point(&self) -> Score {
        E::units_per_point(self)
    }

    fn counts_points(&self) -> bool {
        E::counts_points(self)
    }
}
