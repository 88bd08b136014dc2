//! The commands that read out a position.

pub mod endgame;
pub mod ladder;
mod source;
