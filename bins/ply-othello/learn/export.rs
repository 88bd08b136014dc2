//! `export`: samples in forms that other programs read.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueEnum};
use plywood::{Context, Outcome, grouped};
use plywood_othello_learn::samples::{EXPORTED, SampleGame, write_csv, write_npz};
use serde_json::json;

use super::selection::FirstGames;

#[derive(Args)]
#[command(after_help = "Examples:
  ply-othello export games.samples --to csv > samples.csv
  ply-othello export games.samples --to npz --out samples.npz")]
pub struct Export {
    /// Files that `selfplay` wrote
    #[arg(required = true, value_name = "SAMPLES")]
    samples: Vec<PathBuf>,

    /// The format [default: npz if FILE ends so, or else csv]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Form>,

    /// Where to write them [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    games: FirstGames,
}

#[derive(Clone, Copy, ValueEnum)]
enum Form {
    /// A row each: position, score, exact, game
    Csv,
    /// The arrays boards, score, exact and game
    Npz,
}

impl Export {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let destination = context.output.to(self.out.as_deref(), EXPORTED, &self.samples)?;
        let games = self.games.read(&self.samples)?;
        let ending = self.out.as_deref().and_then(Path::extension).unwrap_or_default();
        let ends_in_npz = ending.eq_ignore_ascii_case("npz");
        match self.to.unwrap_or(if ends_in_npz { Form::Npz } else { Form::Csv }) {
            Form::Csv => destination.write(|out| write_csv(&games, out))?,
            Form::Npz => destination.write(|out| write_npz(&games, out))?,
        }
        let count: usize = games.iter().map(SampleGame::len).sum();
        destination
            .report(&json!({ "samples": count }), format_args!("{} samples", grouped(count)))?;
        Ok(Outcome::Done)
    }
}
