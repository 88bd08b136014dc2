//! The commands that judge a game.

pub mod analyze;
pub mod score;
pub mod sheet;
