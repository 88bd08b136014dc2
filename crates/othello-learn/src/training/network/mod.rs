//! Training the network: stochastic gradient descent with a rate that falls to zero, on files of
//! samples ([`offline`]) or on its own games as it plays them ([`online`]).

mod adam;
mod calibration;
mod checkpoint;
mod descent;
mod duel;
mod fit;
mod model;
mod offline;
mod online;
mod rate;
mod stream;
#[cfg(test)]
mod tests;

use std::time::Duration;

use plywood_files::FileError;

pub use self::duel::play_networks;
pub use self::fit::NetworkFit;
pub use self::offline::NetworkTraining;
pub use self::online::{OnlineTraining, calibrated};
use crate::TooFewGames;

/// With the round that is then under way, a kill loses under a minute.
const SAVE_INTERVAL: Duration = Duration::from_secs(45);
/// The share of a training over which the learning rate rises at first.
const WARM_UP: f32 = 0.005;

/// Why a training gave no network.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TrainingError {
    /// A sample file or the checkpoint cannot be used.
    #[error(transparent)]
    File(#[from] FileError),
    /// There is too little to train on.
    #[error(transparent)]
    TooFewGames(#[from] TooFewGames),
    /// A stop was requested. The checkpoint has all that was done.
    #[error("the training was stopped")]
    Stopped,
}

/// The share of the highest learning rates, when this share of a descent is `done`.
fn schedule(done: f32) -> f32 {
    (done / WARM_UP).min(1.0 - done)
}
