//! Varying the engine's play at little cost.
//!
//! Each move gets a random bonus. So moves that are as good as equal take turns, one that is a
//! little worse is seldom played, and one that is worse by more than the variety never is.

use plywood_game::{Rng, Score};
use plywood_othello_eval::DISC;
use rand::Rng as _;

/// From 0 to `variety` discs, and even, as all values are.
pub(crate) fn bonus(variety: f64, rng: &mut Rng) -> Score {
    (rng.random::<f64>() * variety.clamp(0.0, 64.0) * f64::from(DISC)) as Score & !1
}
