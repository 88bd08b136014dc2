//! `train network`: trains the engine's network, and reports its error phase by phase.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use clap::Args;
use plywood::{Context, Outcome, Progress, flags, stop_on_interrupt, warn};
use plywood_arena::Figures;
use plywood_files::write_atomic;
use plywood_game::Stop;
use plywood_othello_eval::Network;
use plywood_othello_learn::{
    NetworkFit, NetworkTraining, OnlineTraining, TrainingError, play_networks,
};
use serde_json::json;

use super::phases;
use crate::learn::selection::FirstGames;
use crate::learn::{beside, check_out};

const PROGRESS_STEPS: u64 = 1000;

#[derive(Args)]
#[group(id = "network")]
pub struct Job {
    /// Files that `selfplay` wrote, or lists or tables of scored positions
    #[arg(required_unless_present = "selfplay", value_name = "SAMPLES")]
    samples: Vec<PathBuf>,

    /// The network file to write; a chart of its errors is written beside it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    #[command(flatten)]
    online: Online,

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

#[derive(Args)]
#[command(next_help_heading = "Self-play")]
struct Online {
    /// Learn from the network's own games as it plays them, and not from files
    #[arg(long, requires = "seconds", conflicts_with_all = ["samples", "first", "epochs"])]
    selfplay: bool,

    /// How long to play and learn
    #[arg(long, value_name = "S", requires = "selfplay", conflicts_with = "samples")]
    #[arg(value_parser = flags::number_in::<f64>("a number of seconds", 1.0..=1e8))]
    seconds: Option<f64>,

    /// How many plies to search in the midgame [default: 2; with --from, 4]
    #[arg(long, value_name = "N", requires = "selfplay", conflicts_with = "samples")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=12))]
    depth: Option<u32>,

    /// Solve positions with this many empties or fewer [default: 10; with --from, 14]
    #[arg(long, value_name = "N", requires = "selfplay", conflicts_with = "samples")]
    #[arg(value_parser = clap::value_parser!(u8).range(0..=22))]
    exact: Option<u8>,
}

impl Job {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let Self { samples, out, .. } = &self;
        let rejected = beside(out, "rejected");
        for path in [out, &rejected] {
            check_out(path, Network::OUTPUT, samples.iter().chain(&self.from))?;
        }
        let start = self.from.as_deref().map(Network::named).transpose()?;
        let checkpoint = beside(out, "checkpoint");
        let stop = stop_on_interrupt("the same command goes on from here");
        let began = Instant::now();
        let fit = match self.train(start.clone(), context.seed, &checkpoint, &stop) {
            Err(TrainingError::Stopped) => return Ok(Outcome::Interrupted),
            fit => fit?,
        };
        let has_less_error = fit.has_less_error();
        let network = Arc::new(fit.network);
        let closing = match &start {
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

    fn train(
        &self,
        start: Option<Arc<Network>>,
        seed: u64,
        checkpoint: &Path,
        stop: &Stop,
    ) -> Result<NetworkFit, TrainingError> {
        let Self { epochs, rate, .. } = *self;
        let progress = Progress::percent(PROGRESS_STEPS);
        let mut show =
            |share: f32| progress.set((share * PROGRESS_STEPS as f32) as u64, PROGRESS_STEPS);
        if let Some(seconds) = self.online.seconds {
            let usual = OnlineTraining::new(Duration::from_secs_f64(seconds), start);
            let depth = self.online.depth.unwrap_or(usual.depth);
            let exact = self.online.exact.unwrap_or(usual.exact);
            return OnlineTraining { depth, exact, rate, seed, ..usual }
                .run(checkpoint, stop, &mut show);
        }
        let (samples, games) = (self.samples.clone(), self.games.limit());
        let tell = |shortfall: &str| progress.suspend(|| warn(shortfall));
        NetworkTraining { samples, games, start, epochs, rate, seed }
            .run(checkpoint, stop, show, tell)
    }
}
