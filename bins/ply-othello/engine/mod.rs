//! The commands of the solver and the engine.

pub mod analyze;
pub mod bench;
pub mod flags;
mod losses;
pub mod moves;
pub mod openings;
pub mod perft;
pub mod samples;
pub mod solve;
