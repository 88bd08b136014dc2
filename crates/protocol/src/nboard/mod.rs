//! The NBoard protocol, version 2, for Othello.
//!
//! Each message is a line, and none is acknowledged: a GUI that needs to know where an engine has
//! got to sends `ping`, and takes all that comes before the `pong` to be out of date.

mod client;
mod server;
mod time;

pub use client::NboardPlayer;
pub use server::{BuildPlayer, serve};

/// A depth for those who have no wish, since the protocol demands one.
pub const DEFAULT_DEPTH: u32 = 8;
