//! `train network`: trains the engine's network, and reports its error phase by phase.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context as _, Result};
use clap::Args;
use plywood::{Context, Outcome, Progress, flags, stop_on_interrupt};
use plywood_files::write_atomic;
use plywood_othello_engine::{Network, NetworkTraining, TrainingError};

use super::{Files, phases};
use crate::learn::selection::FirstGames;
use crate::learn::{beside, check_out};

const PROGRESS_STEPS: u64 = 1000;

#[derive(Args)]
#[group(id = "network")]
pub struct Job {
    #[command(flatten)]
    files: Files,

    #[command(flatten)]
    games: FirstGames,

    /// Go on from this network file, or from the built-in `network`, and not from random weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    /// The passes over the samples
    #[arg(long, value_name = "N", default_value_t = NetworkTraining::DEFAULT_EPOCHS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1000))]
    epochs: u32,

    /// What the usual learning rates are multiplied by
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0)]
    #[arg(value_parser = flags::number_in::<f32>("a factor", 0.001..=10.0))]
    rate: f32,
}

impl Job {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let Files { samples, out } = &self.files;
        check_out(out, samples.iter().chain(&self.from))?;
        let training = NetworkTraining::new(samples.clone())
            .with_games(self.games.limit())
            .with_start(self.start()?)
            .with_epochs(self.epochs)
            .with_rate(self.rate)
            .with_seed(context.seed);

        let checkpoint = beside(out, "checkpoint");
        let stop = stop_on_interrupt("the same command goes on from here")?;
        let began = Instant::now();
        let progress = Progress::percent(PROGRESS_STEPS);
        let show =
            |share: f32| progress.set((share * PROGRESS_STEPS as f32) as u64, PROGRESS_STEPS);
        let fit = match training.run(&checkpoint, &stop, show) {
            Err(TrainingError::Stopped) => return Ok(Outcome::Interrupted),
            fit => fit?,
        };
        drop(progress);
        write_atomic(out, fit.network.to_bytes())?;
        std::fs::remove_file(&checkpoint)
            .with_context(|| format!("{}: cannot be removed", checkpoint.display()))?;
        phases::report(&fit.phases, &fit.overall, began.elapsed().as_secs_f64(), out, context)?;
        Ok(Outcome::Done)
    }

    fn start(&self) -> Result<Option<Arc<Network>>> {
        Ok(match &self.from {
            Some(name) if name == "network" => Some(Network::builtin()),
            Some(path) => Some(Arc::new(Network::load(path)?)),
            None => None,
        })
    }
}
