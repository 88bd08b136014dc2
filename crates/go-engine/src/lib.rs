//! Plywood's Go player, judge of dead stones, small-board solver and endgame analysis.

pub mod endgame;
mod judge;
pub mod life;
mod player;
mod playout;
mod review;
pub mod solver;

pub use judge::{Assessment, Tally};
pub use player::{Engine, EngineOptions, Guide};
pub use review::{Review, Verdict};
