//! Go rules, scoring, playouts, SGF and ladders.
//!
//! [`Go`] is a [`Size`] and its [`Rules`], and implements [`Game`](plywood_game::Game). Two passes in a
//! row end the game, whose margin then counts every stone as alive. Under a [`RuleSet`] that takes
//! dead stones off, [`Go::count`] has the last word.
//!
//! ```
//! use plywood_game::Record;
//! use plywood_go::{Go, Rules};
//!
//! let mut game = Record::new(Go::new("3".parse()?, Rules::default()));
//! game.play_text("B2 pass pass")?;
//! assert_eq!(game.margin(), Some(18)); // nine points, counted in halves
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Replay`] follows games that break the rules, as real records do. [`Grid`] has the bitboard
//! operations beneath it all, for searches that know their board to be small.

mod benson;
mod board;
mod by_area;
mod count;
mod diagram;
mod evaluation;
mod game;
mod grid;
mod handicap;
mod history;
pub mod ladder;
mod notation;
mod planes;
pub mod playout;
mod point_set;
mod position;
mod replay;
mod rule_set;
mod rules;
pub mod sgf;
mod size;

pub use benson::SafeArea;
pub use board::Board;
pub use count::Count;
pub use diagram::{Diagram, DiagramError};
pub use evaluation::Influence;
pub use game::{Go, Illegal};
pub use grid::Grid;
pub use history::History;
pub use point_set::PointSet;
pub use position::{Move, Moves, Position};
pub use replay::Replay;
pub use rule_set::RuleSet;
pub use rules::{KoRule, Komi, Rules};
pub use size::{Point, Size};
