//! The commands that read out a position.

pub mod endgame;
mod figure;
pub mod ladder;
pub mod life;
mod source;
