//! The searches against plain ones.

mod endgame;
mod midgame;
