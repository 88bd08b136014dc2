//! Tic-Tac-Toe from outside the crate.

mod proofs;
mod rules;
mod solving;
