//! Othello and Tic-Tac-Toe on CodinGame, where a bot runs for one game and prints a move each turn.
//!
//! In Othello it first reads its side, where `0` is Black, and the board's size. Each turn it reads
//! the rows, of `.`, `0` and `1`, and then the number of its legal moves and each of them. Once it has
//! said `EXPERT`, the opponent's latest moves follow the rows. It is never asked to pass.
//!
//! In Tic-Tac-Toe it reads the opponent's last move as `row column`, and its legal moves likewise.

mod client;
mod dialect;
mod server;

pub use client::CodinGamePlayer;
pub use dialect::CodinGame;
pub use server::serve;
