//! The Go Text Protocol, version 2, for Go and for Othello.
//!
//! A command is a line, `[id] name arguments`. Its reply is `=` or `?`, the id, some text and an
//! empty line.

mod analysis;
mod client;
mod dialect;
mod evaluation;
mod go;
mod othello;
mod server;
mod time;
mod words;

pub use client::GtpPlayer;
pub use dialect::GtpGame;
pub use go::{GoSession, Judge};
pub use othello::serve_othello;
