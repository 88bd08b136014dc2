//! Othello's openings, and practice.
//!
//! - [`OpeningNames`] says what a position is called.
//! - An [`Archive`] finds the games that came to a position, by any route and in any orientation.
//! - An [`Explorer`] sets those two beside a book, for each move.
//! - [`practice`] finds positions to learn from.

mod archive;
mod explorer;
mod filter;
mod names;
pub mod practice;
#[cfg(test)]
mod tests;

pub use archive::{Archive, Visit};
pub use explorer::{Exploration, ExploredMove, Explorer, Results};
pub use filter::{Filter, Years};
pub use names::OpeningNames;
