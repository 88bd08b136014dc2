//! Every Othello evaluation, from a count of discs to the engine's network.
//!
//! Each is an [`Evaluator`](plywood_game::Evaluator). An [`Evaluation`] holds any of them, and
//! [`Evaluation::named`] loads the one that an `eval=` names.
//!
//! ```
//! use plywood_othello::Board;
//! use plywood_othello_eval::Evaluation;
//!
//! assert_eq!(Evaluation::named("discs")?.discs(Board::START.play("f5".parse()?)), -3.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod evaluation;
mod explanation;
pub mod features;
mod loading;
pub mod models;
pub mod network;
pub mod patterns;
pub mod shapes;
mod sigmas;
mod simple;
mod units;

pub use evaluation::Evaluation;
pub use explanation::{Effect, Explanation};
pub use features::{Features, Weights};
pub use loading::EvaluationError;
pub use models::{Inputs, Learnt};
pub use network::Network;
pub use patterns::Patterns;
pub use sigmas::{Observation, Sigmas};
pub use simple::{Discs, Squares};
pub use units::{DISC, SURE_WIN, discs};
