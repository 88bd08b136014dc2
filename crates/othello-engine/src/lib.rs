//! Plywood's Othello engine, its exact solver and its book.
//!
//! - [`Solver`] proves the values of endgames.
//! - [`Engine`] is the [`Player`](plywood_game::Player), and a [`Reviewer`] judges a game's moves.
//!   They search with any [`Evaluation`](plywood_othello_eval::Evaluation).
//! - A [`Book`] has the values of openings, and a [`Growth`] extends it.
//! - [`balanced_openings`] makes the openings for matches.
//! - [`FixedDepth`] and [`measure_sigmas`] are the searches that training needs.

mod book;
mod calibration;
mod engine;
mod fixed_depth;
mod openings;
mod options;
mod review;
mod root;
mod search;
mod solution;
mod solver;
mod stages;
#[cfg(test)]
mod tests;
mod time;
mod variety;

pub use book::{Book, BookMove, Growth, Repertoire};
pub use calibration::{Reach, measure_sigmas};
pub use engine::Engine;
pub use fixed_depth::FixedDepth;
pub use openings::{OpeningOptions, balanced_openings};
pub use options::{EngineOptions, default_depth};
pub use review::{MoveReview, Reviewer, review};
pub use search::Resources;
pub use solution::{Bounds, Solution};
pub use solver::{Goal, Solver};
