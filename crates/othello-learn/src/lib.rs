//! How Othello evaluations are made: self-play, fitting and tuning.
//!
//! - [`samples`] are games of self-play whose positions have labels.
//! - [`NetworkTraining`] and [`fit`] learn the engine's network and its patterns from them.
//! - [`OnlineTraining`] learns the network while it plays.
//! - [`train_model`] fits a tree, a forest or a small network to a [`Dataset`].
//! - [`tune`] evolves the weights of the features.

mod dataset;
pub mod samples;
mod training;
pub mod tune;

pub use dataset::{Accuracy, Dataset, Split, TooFewGames, TooManySamples};
pub use training::{
    Fit, FitOptions, ModelOptions, NetworkFit, NetworkTraining, OnlineTraining, PhaseError, Rows,
    TrainingError, View, calibrated, fit, play_networks, train_model,
};
