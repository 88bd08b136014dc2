//! `train patterns`: fits the engine's weights, and reports their error phase by phase.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use plywood::{Context, Outcome, Progress, stop_on_interrupt, warn};
use plywood_files::{OutputKind, write_atomic};
use plywood_othello_eval::Patterns;
use plywood_othello_learn::{FitOptions, fit, samples};
use serde_json::json;

use super::{Files, phases};
use crate::learn::check_out;
use crate::learn::selection::FirstGames;

const PATTERNS: OutputKind =
    OutputKind { name: "pattern weights", recognises: |start| Patterns::FORMAT.matches(start) };

#[derive(Args)]
#[group(id = "patterns")]
pub struct Job {
    #[command(flatten)]
    files: Files,

    #[command(flatten)]
    games: FirstGames,

    /// Scale each phase to fit this sample file, which needs good labels but only a few games
    #[arg(long, value_name = "FILE")]
    calibrate: Option<PathBuf>,

    /// The passes over the samples
    #[arg(long, value_name = "N", default_value_t = FitOptions::default().epochs)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1000))]
    epochs: u32,
}

impl Job {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let Files { samples, out } = &self.files;
        check_out(out, PATTERNS, samples.iter().chain(&self.calibrate))?;
        let games = self.games.read(samples)?;
        let calibration = samples::read(self.calibrate.as_slice(), |it| warn(it))?;
        let stop = stop_on_interrupt("keeping the weights so far");
        let options = FitOptions {
            epochs: self.epochs,
            seed: context.seed,
            calibration: &calibration,
            stop: Some(&stop),
        };

        let start = Instant::now();
        let progress = Progress::new(1, "steps");
        let mut has_begun = false;
        let fit = fit(&games, options, |done, total| {
            has_begun = done > 0;
            progress.set(done, total);
        })?;
        drop(progress);
        if stop.is_requested() && !has_begun {
            return Ok(Outcome::Interrupted);
        }
        let seconds = start.elapsed().as_secs_f64();
        write_atomic(out, fit.patterns.to_bytes())?;
        phases::report(
            &fit.phases,
            &fit.overall,
            None,
            json!({ "seconds": seconds }),
            out,
            context,
        )?;
        Ok(Outcome::unless_stopped(&stop))
    }
}
