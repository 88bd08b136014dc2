//! What Plywood's binaries share: the common flags, output, progress bars and exit codes.
//!
//! This library serves the binaries alone. Programs build on the `plywood-*` crates instead.

mod destination;
mod each_file;
pub mod flags;
mod in_order;
mod interrupt;
mod othello_files;
mod output;
pub mod play;
mod player;
mod progress;
mod run;

pub use destination::Destination;
pub use each_file::for_each_file;
pub use in_order::write_lines;
pub use interrupt::{request_on_interrupt, stop_on_interrupt};
pub use othello_files::{ExplorerFlags, NamesFlag, warn_of_problems};
pub use output::{Output, grouped, marked, review_json, warn};
pub use player::PlayerFlag;
pub use progress::Progress;
pub use run::{Context, Outcome, run};
