//! Plywood's Othello engine, its exact solver, and the self-play that it learns from.
//!
//! - [`Solver`] proves the values of endgames.
//! - [`Engine`] is the [`Player`](plywood_game::Player), and a [`Reviewer`] judges a game's moves.
//! - They search with a [`Heuristic`]: the [`Network`], the quicker [`Patterns`], or any other.
//! - [`NetworkTraining`] and [`fit`] learn those two from [`samples`].
//! - A [`Book`] has the values of openings, and a [`Growth`] extends it.
//! - [`balanced_openings_with`] makes the openings for matches.

mod book;
mod engine;
mod evaluation;
mod heuristic;
mod network;
mod openings;
mod options;
mod patterns;
mod review;
mod root;
pub mod samples;
mod search;
mod solution;
mod solver;
mod stages;
#[cfg(test)]
mod tests;
mod time;
mod training;
mod variety;

pub use book::{Book, BookMove, Growth, Repertoire};
pub use engine::Engine;
pub use heuristic::Heuristic;
pub use network::{Network, NetworkError};
pub use openings::{OpeningOptions, balanced_openings, balanced_openings_with};
pub use options::EngineOptions;
pub use patterns::Patterns;
pub use review::{MoveReview, Reviewer, review, review_with};
pub use search::Resources;
pub use solution::{Bounds, Solution};
pub use solver::{Goal, Solver};
pub use training::{
    Fit, FitOptions, NetworkFit, NetworkTraining, PhaseError, TooFewGames, TrainingError, fit,
};

/// The first name of [`MoveReview`].
#[deprecated(note = "renamed to `MoveReview`")]
pub type Verdict = MoveReview;
