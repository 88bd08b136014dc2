//! The traits that Plywood's games, searches and players share.
//!
//! A game is its rules: a value that implements [`Game`]. Everything else about it is a small
//! trait of its own ([`Notation`], [`Symmetry`], [`Playout`], [`Evaluator`], [`Planes`]), so that each
//! search asks only for what it needs. A [`Record`] is one game being played, and a [`Player`] chooses
//! its next move. The [`conformance`] suite checks that an implementation keeps the contracts.

mod budget;
mod capabilities;
pub mod conformance;
mod evaluator;
mod notation;
mod perft;
mod planes;
mod player;
mod playout;
mod random;
mod record;
mod rules;
mod seconds;
mod side;
mod symmetry;

pub use budget::{NodeBudget, Spent};
pub use capabilities::{BookPlayer, CountingPlayer, ProgramPlayer};
pub use evaluator::{EVALUATION_LIMIT, Evaluator, ZeroEvaluator};
pub use notation::{Notation, NotationError};
pub use perft::perft;
pub use planes::{Planes, cell_image};
pub use player::{Answer, Candidate, Clock, Decision, Player, PlayerError, Report, Value};
pub use playout::Playout;
pub use plywood_machine::Stop;
pub use random::{Rng, mix, rng, substream};
pub use record::{EndedBy, IllegalMove, Record};
pub use rules::{Game, Score, Turn};
pub use seconds::parse_seconds;
pub use side::Side;
pub use symmetry::Symmetry;
