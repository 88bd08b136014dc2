//! The commands that tune, train and show evaluations.

pub mod eval;
pub mod explain;
pub mod export;
mod selection;
pub mod train;
pub mod tune;
pub mod weights;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use plywood_files::{OutputKind, check_output};
use plywood_othello_learn::Accuracy;

/// Fails before the work if its result could not be kept, or would replace what must stay.
fn check_out<'a>(
    out: &Path,
    kind: OutputKind,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    ensure!(out.as_os_str() != "-", "--out must be a file, since others are written beside it");
    Ok(check_output(out, kind, inputs)?)
}

/// The file that goes with `out`: its whole name, a dot, and `suffix`.
fn beside(out: &Path, suffix: &str) -> PathBuf {
    out.with_added_extension(suffix)
}

fn describe(accuracy: &Accuracy) -> String {
    let bar = accuracy.mae_error.map(|error| format!(" ± {error:.2}")).unwrap_or_default();
    let winners = 100.0 * accuracy.winner_accuracy;
    format!("{:.2}{bar} discs of error, {winners:.1}% of winners", accuracy.mae)
}
