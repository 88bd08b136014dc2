//! The number of games under positional superko.
//!
//! Passes change nothing on the board, so either side can make any move, and a game is a path
//! from the empty board through the [`graph`] of legal positions that visits none twice. Those
//! [`paths`] can be counted only on the very smallest boards.

mod graph;
mod paths;
mod perft;

pub use graph::GameGraph;
pub use perft::count_games;
