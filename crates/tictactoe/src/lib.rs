//! Tic-Tac-Toe with k in a row, on boards of two or three dimensions: the rules, and perfect play.
//!
//! A [`Tablebase`] enumerates every position of a board of up to 16 cells. The [`Solver`] takes any
//! board, and writes proofs for [`verify_proof`]. [`Perfect`] and the [`Engine`] play by it. A
//! [`Tree`] draws what minimax and alpha-beta see.
//!
//! ```
//! use plywood_tictactoe::{Solution, TicTacToe};
//!
//! let game = TicTacToe::default();
//! let solution = Solution::of(&game, &game.parse_position(".X..O.OXX")?);
//! assert_eq!(solution.proved.to_string(), "wins in 1");
//! assert!(solution.best().map(|cell| cell.index()).eq([2]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod engine;
mod evaluator;
mod notation;
mod outcome;
mod perfect;
mod planes;
mod position;
mod proof;
mod proved;
mod rules;
mod size;
mod solution;
mod solver;
mod symmetry;
mod table;
mod tree;

pub use board::{Board, Cell, Cells};
pub use engine::Engine;
pub use evaluator::OpenLines;
pub use outcome::Outcome;
pub use perfect::Perfect;
pub use proof::{ProofError, Verified, is_proof, verify_proof};
pub use proved::Proved;
pub use rules::TicTacToe;
pub use size::Size;
pub use solution::Solution;
pub use solver::{Effort, Solver};
pub use table::{Census, Tablebase};
pub use tree::{Tree, TreeSize};

/// Why there is no such game or position, or why it is too large for what was asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);
