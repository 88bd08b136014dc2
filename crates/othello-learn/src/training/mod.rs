//! Fitting evaluations to samples.

mod errors;
mod models;
mod network;
mod patterns;

use plywood_othello::Board;

use crate::samples::Sample;
pub use errors::PhaseError;
pub use models::{ModelOptions, Rows, View, train_model};
pub use network::{
    NetworkFit, NetworkTraining, OnlineTraining, TrainingError, calibrated, play_networks,
};
pub use patterns::{Fit, FitOptions, fit};

/// A sample in 20 bytes, since there may be a hundred million.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
struct Packed {
    board: Board,
    score: f32,
}

impl From<Sample> for Packed {
    fn from(Sample { board, score, .. }: Sample) -> Self {
        Self { board, score }
    }
}

/// One game in so many is held out: a tenth, up to a number that measures the error to 0.02 discs.
fn holding_stride(games: usize) -> usize {
    const HELD_OUT_SHARE: usize = 10;
    const MAX_HELD_OUT: usize = 10_000;
    HELD_OUT_SHARE.max(games / MAX_HELD_OUT)
}
