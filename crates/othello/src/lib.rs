//! Othello on bitboards: the rules, symmetry, notation, position files and game records.
//!
//! ```
//! use plywood_game::Record;
//! use plywood_othello::Othello;
//!
//! let mut game = Record::new(Othello);
//! game.play_text("e6f4e3f6g5d6e7f5c5")?;
//! assert_eq!(game.margin(), Some(64));
//! # Ok::<(), plywood_game::IllegalMove>(())
//! ```

mod bitboard;
mod board;
pub mod kernel;
mod moves;
mod notation;
mod perft;
mod planes;
mod position;
mod problems;
mod random;
mod reading;
pub mod records;
mod rules;
mod square;
mod stability;

pub use bitboard::{Bitboard, Squares};
pub use board::Board;
pub use moves::{Move, Moves};
pub use perft::perft;
pub use position::{Position, PositionError};
pub use problems::{
    Problem, ScoredPosition, has_positions, number_games, read_problems, read_scored_positions,
};
pub use random::random_boards;
pub use rules::Othello;
pub use square::Square;
