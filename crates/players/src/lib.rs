//! Turns the text of a player specification, `KIND[:key=value,...]`, into a player.
//!
//! ```
//! use plywood_game::{Clock, Decision, Record, Stop};
//! use plywood_othello::Othello;
//!
//! let mut player = plywood_players::player(&Othello, "alphabeta:depth=3,eval=squares")?;
//! let answer = player.choose(&Record::new(Othello), &Clock::UNLIMITED, &Stop::new())?;
//! assert!(matches!(answer, Decision::Play(_)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Recipe`] checks the text and reads its files once, and then builds any number of players.
//! A game joins in by implementing [`Roster`], which brings it all the generic searches.

mod external;
mod generic;
mod go;
mod identity;
mod maker;
mod othello;
mod puct;
mod recipe;
mod roster;
mod scope;
mod small_games;
mod spec;

pub use identity::Identity;
pub use maker::Maker;
pub use plywood_protocol::Oversight;
pub use puct::Puct;
pub use recipe::{Recipe, player};
pub use roster::Roster;
pub use scope::Scope;
pub use spec::{Spec, SpecError};
