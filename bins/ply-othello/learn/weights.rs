//! `weights`: tuned weights for another program.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueEnum};
use plywood::{Context, Outcome};
use plywood_othello_eval::Weights;
use plywood_othello_eval::features::{GivenWeights, Language};

#[derive(Args)]
#[command(after_help = "Examples:
  ply-othello weights tuned.toml --to python > evaluation.py
  ply-othello weights bot.cpp --to toml > start.toml")]
pub struct PrintWeights {
    /// A weights file, an 8x8 table, or `features` for the built-in weights
    file: PathBuf,

    /// What to print them as
    #[arg(long, value_name = "LANGUAGE", ignore_case = true)]
    to: Target,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// The function evaluate(own, other), on bitboards with a1 as bit 0
    Python,
    /// The same, which is also C++
    C,
    /// A weights file
    Toml,
}

impl PrintWeights {
    pub fn run(self, _: &Context) -> Result<Outcome> {
        let given = read(&self.file)?;
        let text = match self.to {
            Target::Python => given.weights().source(Language::Python),
            Target::C => given.weights().source(Language::C),
            Target::Toml => given.to_string(),
        };
        io::stdout().write_all(text.as_bytes())?;
        Ok(Outcome::Done)
    }
}

/// The weights in a file, or the built-in ones for `features`.
pub fn read(path: &Path) -> Result<GivenWeights> {
    Ok(match path.to_str() {
        Some("features") => GivenWeights::from(&Weights::builtin()),
        _ => GivenWeights::read(path)?,
    })
}
