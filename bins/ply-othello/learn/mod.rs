//! The commands that tune, train and show evaluations.

mod eval;
mod explain;
mod export;
mod selection;
mod train;
mod tune;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Subcommand;
use plywood::{Context, Outcome};
use plywood_files::{OutputKind, check_output};
use plywood_othello_learn::Accuracy;

#[derive(Subcommand)]
pub enum Command {
    /// Evaluate positions, with no search
    Eval(eval::Eval),
    /// Show why a position has its value, or which of an evaluation's inputs matter most
    Explain(explain::Explain),
    /// Write samples as a table or as NumPy arrays
    Export(export::Export),
    /// Evolve the weights of the `features` evaluation
    Tune(tune::Tune),
    /// Fit the engine's network, its patterns or another model to samples
    #[command(subcommand)]
    Train(train::Train),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let writing = &Context { output: context.output.beside_a_file(), ..*context };
        match self {
            Self::Eval(eval) => eval.run(context),
            Self::Explain(explain) => explain.run(context),
            Self::Export(export) => export.run(context),
            Self::Tune(tune) => tune.run(writing),
            Self::Train(train) => train.run(writing),
        }
    }
}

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
