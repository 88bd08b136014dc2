//! Searches that work for any [`Game`](plywood_game::Game).
//!
//! | item | what it does |
//! |---|---|
//! | [`Random`] | plays any move |
//! | [`Minimax`] | visits every position to a depth: the definition that the others must match |
//! | [`AlphaBeta`] | finds minimax's value from far fewer positions |
//! | [`mcts`] | grows a tree by random games, or by a network |
//! | [`batched`] | alpha-beta for an evaluation that is best asked many positions at once |
//! | [`proof_number`] | proves who wins, by working where a proof looks cheapest |
//! | [`survey`] | solves and counts a whole game |
//! | [`genetic`] | evolves anything that has a fitness, lines of play included |

mod alphabeta;
pub mod batched;
mod exhaustive;
mod finding;
pub mod genetic;
mod limits;
pub mod mcts;
mod minimax;
pub mod proof_number;
mod random;
mod worth;

pub use alphabeta::{AlphaBeta, AlphaBetaOptions};
pub use exhaustive::{Survey, SurveyError, survey};
pub use finding::Finding;
pub use limits::Limits;
pub use minimax::Minimax;
pub use random::Random;
pub use worth::Worth;
