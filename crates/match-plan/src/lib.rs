//! The settings of a match, described once: as the flags of `ply-match run`, as the keys of its
//! TOML file, and as the keywords of Python's `match`.
//!
//! ```
//! use plywood_match_plan::{Plan, Setting};
//!
//! let settings = [("game", "go"), ("sprt", "0,5")].map(|(key, it)| (key.into(), Setting::from(it)));
//! let plan = Plan::from_settings(&settings.into())?;
//! assert!(plan.settings(1)?.is_open_ended());
//! # Ok::<(), anyhow::Error>(())
//! ```

mod adjudication;
mod conditions;
mod plan;
mod rules;
mod sprt;

pub use conditions::Conditions;
pub use plan::{Plan, game_names};
pub use rules::as_flags;
pub use sprt::{TestFlags, number_list};

/// The value of one setting. A text is read as it would be after the setting's flag.
pub use toml::Value as Setting;
