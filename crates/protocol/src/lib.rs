//! GTP, NBoard, Botzone and CodinGame from both ends, and a game with a person in a [`terminal`].
//!
//! Each protocol's module has a player, such as [`GtpPlayer`], which makes another [`Program`] into a
//! [`Player`](plywood_game::Player). And each puts any player behind a pair of streams:
//!
//! ```
//! let mut player = plywood_search::Random::default();
//! let commands = "play b f5\n7 play w a1\n";
//! let mut replies = Vec::new();
//! plywood_protocol::gtp::serve_othello(&mut player, 1, commands.as_bytes(), &mut replies)?;
//! assert_eq!(replies, b"= \n\n?7 illegal move\n\n");
//! # Ok::<(), std::io::Error>(())
//! ```

mod bot;
pub mod botzone;
pub mod codingame;
mod exact_clock;
pub mod gtp;
mod input;
pub mod nboard;
mod program;
mod seeds;
pub mod terminal;

pub use bot::BotError;
pub use gtp::GtpPlayer;
pub use nboard::NboardPlayer;
pub use program::{CommandError, Oversight, Program};
