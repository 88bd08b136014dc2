//! Turns text into a game, a position, a record or a match, for any of Plywood's games.
//!
//! A program that takes its game from its user needs to know none of them. [`GAMES`] lists them,
//! with their rules. [`replay`] turns a [`GameText`] into an [`AnyRecord`], to draw, play on,
//! analyse or write down, and [`import`] finds the games in a file of any format.
//! [`play_match`] and [`export_match`] do the same for matches.
//!
//! ```
//! use plywood_game::Stop;
//! use plywood_players::Scope;
//! use plywood_registry::{GameText, replay};
//!
//! let game = replay(&GameText { moves: vec!["c3".into()], ..GameText::new("go") })?;
//! let reply = game.choose("uct:playouts=50", Scope::default(), 1, &Stop::new())?;
//! assert!(game.snapshot().legal.contains(&reply.unwrap()));
//! assert!(game.write("sgf", ["Ann", "Bob"], Default::default())?.contains("SZ[9]KM[7.5]"));
//! # Ok::<(), plywood_registry::Error>(())
//! ```

// A new game is a module in `games` that implements `Registered` and the traits that `GameKind::of`
// asks for, whose methods all have defaults; and a line in its list.

mod any_record;
mod batch;
mod blunders;
mod details;
mod error;
mod export;
mod formats;
mod games;
mod guest;
mod import;
mod kind;
mod match_setup;
mod matches;
mod observation;
mod openings;
mod protocol_log;
mod ratings;
mod registered;
mod review;
mod rules;
mod snapshot;
#[cfg(test)]
mod tests;
mod text;
mod tuning;
mod valued_move;

pub use any_record::AnyRecord;
pub use batch::{AnyBatch, Step};
pub use blunders::{Blunder, BlunderSearch, Blunders, PhaseLoss};
pub use details::{Details, RecordedResult};
pub use error::Error;
pub use export::{export_game, export_match, othello_games};
pub use formats::{Imported, NamedGame};
pub use games::{GAMES, find, play_match, replay, replay_othello};
pub use guest::{Guest, GuestEvaluation, GuestKind, GuestSearch};
pub use import::{import, import_each, import_files};
pub use kind::GameKind;
pub use matches::MatchOptions;
pub use observation::Observations;
pub use ratings::rating_list;
pub use registered::Level;
pub use review::{Judgement, ReviewOptions, Reviewer};
pub use rules::{Control, Preset, Rule, RuleValues};
pub use snapshot::{Cell, Snapshot, Totals, View};
pub use text::GameText;
pub use tuning::tune;
pub use valued_move::{ValueKind, ValuedMove};
