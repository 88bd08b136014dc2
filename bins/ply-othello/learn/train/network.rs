//! `train network`: trains the engine's network, and reports its error phase by phase.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context as _, Result};
use clap::Args;
use plywood::{Context, Outcome, Progress, flags, stop_on_interrupt, warn};
use plywood_arena::Figures;
use plywood_files::{OutputKind, write_atomic};
use plywood_othello_eval::Network;
use plywood_othello_learn::{NetworkTraining, TrainingError, play_networks};
use serde_json::json;

use super::{Files, phases};
use crate::learn::selection::FirstGames;
use crate::learn::{beside, check_out};

const NETWORK: OutputKind = OutputKind { name: "a network", recognises: Network::begins };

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

    /// What the full learning rates are multiplied by [default: 1; with --from, what suits the
    /// samples and that network]
    #[arg(long, value_name = "FACTOR")]
    #[arg(value_parser = flags::number_in::<f32>("a factor", 0.001..=10.0))]
    rate: Option<f32>,
}

impl Job {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let Files { samples, out } = &self.files;
        let rejected = beside(out, "rejected");
        for path in [out, &rejected] {
            check_out(path, NETWORK, samples.iter().chain(&self.from))?;
        }
        let training = NetworkTraining {
            games: self.games.limit(),
            start: self.start()?,
            epochs: self.epochs,
            rate: self.rate,
            seed: context.seed,
            ..NetworkTraining::new(samples.clone())
        };

        let checkpoint = beside(out, "checkpoint");
        let stop = stop_on_interrupt("the same command goes on from here");
        let began = Instant::now();
        let progress = Progress::percent(PROGRESS_STEPS);
        let show =
            |share: f32| progress.set((share * PROGRESS_STEPS as f32) as u64, PROGRESS_STEPS);
        let tell = |shortfall: &str| progress.suspend(|| warn(shortfall));
        let fit = match training.run(&checkpoint, &stop, show, tell) {
            Err(TrainingError::Stopped) => return Ok(Outcome::Interrupted),
            fit => fit?,
        };
        drop(progress);
        let has_less_error = fit.has_less_error();
        let (network, start) = (Arc::new(fit.network), &training.start);
        let closing = match start {
            Some(start) => match play_networks([&network, start], context.seed, &stop) {
                Some(tally) => Some(Figures::of_tally(&tally)),
                None => return Ok(Outcome::Interrupted),
            },
            None => None,
        };
        let is_better =
            has_less_error && closing.as_ref().is_none_or(|figures| figures.score >= Some(0.5));
        if let Some(start) = start.as_ref().filter(|_| !is_better) {
            write_atomic(&rejected, network.to_bytes())?;
            write_atomic(out, start.to_bytes())?;
        } else {
            write_atomic(out, network.to_bytes())?;
        }
        std::fs::remove_file(&checkpoint)
            .with_context(|| format!("{}: cannot be removed", checkpoint.display()))?;

        let mut facts = json!({ "seconds": began.elapsed().as_secs_f64(), "rate": fit.rate });
        if let Some(figures) = &closing {
            facts["elo"] = figures.elo.into();
            facts["elo_error"] = figures.elo_error.into();
            facts["kept"] = if is_better { "trained" } else { "start" }.into();
        }
        phases::report(
            &fit.phases,
            &fit.overall,
            fit.start_errors.as_deref(),
            facts,
            out,
            context,
        )?;
        if let Some(figures) = closing {
            let (rate, elo) = (fit.rate, figures.elo_text());
            context
                .output
                .text(format_args!("\nAt a rate of {rate:.4}, Elo against the start: {elo}"))?;
        }
        if !is_better {
            let [out, rejected] = [out, &rejected].map(|path| path.display());
            warn(format_args!(
                "the new network is no better, so {out} is the start and {rejected} the new one"
            ));
        }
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
