//! `tune`: evolves the weights of the `features` evaluation.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use plywood::{Context, Outcome, Progress, flags, stop_on_interrupt, warn};
use plywood_arena::Results;
use plywood_files::{MIB, is_same_file, read_bytes, write_atomic};
use plywood_game::Stop;
use plywood_othello_eval::features::GivenWeights;
use plywood_othello_eval::{Evaluation, Weights};
use plywood_othello_learn::tune::{Goal, MAX_DEPTH, MAX_PAIRS, Settings, Summary, Tuning};
use serde::Serialize;

use super::selection::Selection;
use super::{beside, check_out, weights};

const DEFAULT_TIME: Duration = Duration::from_secs(60);

const MAX_CHECKPOINT_SIZE: u64 = 64 * MIB;

#[derive(Args)]
#[command(after_help = "Examples:
  ply-othello tune --out weights.toml --seconds 120
  ply-othello tune --out fitted.toml --from weights.toml --samples games.samples --generations 500

The same command resumes a run that was stopped, and one with a higher limit extends it.")]
pub struct Tune {
    /// The weights file to write; its checkpoint and charts are written beside it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Stop after this long in all [default: 60, unless --generations is given]
    #[arg(long, value_name = "S", value_parser = flags::seconds)]
    seconds: Option<Duration>,

    /// Stop after this many generations in all
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    generations: Option<u64>,

    /// Start from a weights file, an 8x8 table, or `features` for the built-in weights, not at
    /// random; a feature that it leaves out stays at 0
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    /// Keep the weights of these features as --from has them, or else at 0
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    freeze: Vec<String>,

    /// Judge by the error on these samples or scored positions, not by games
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["pairs", "depth"])]
    samples: Vec<PathBuf>,

    #[command(flatten)]
    selection: Selection,

    /// The sets of weights in a generation
    #[arg(long, value_name = "N", default_value_t = Settings::default().population)]
    population: usize,

    /// The pairs of games that each plays in a generation
    #[arg(long, value_name = "N", default_value_t = Settings::default().pairs)]
    pairs: usize,

    /// The plies searched in those games
    #[arg(long, value_name = "N", default_value_t = Settings::default().depth)]
    depth: u32,

    /// Discard the checkpoint and begin again
    #[arg(long)]
    restart: bool,

    /// The evaluation to play in the closing match
    #[arg(long, value_name = "E", default_value = "squares")]
    baseline: String,

    /// The games in the closing match, rounded up to whole pairs; 0 for none
    #[arg(long, value_name = "N", default_value_t = 400)]
    #[arg(value_parser = clap::value_parser!(u16).range(..=2 * MAX_PAIRS as i64))]
    match_games: u16,

    /// The plies searched in the closing match
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    match_depth: u32,
}

/// A generation's line. The last also has the closing match.
#[derive(Serialize)]
struct Line {
    #[serde(flatten)]
    summary: Summary,
    seconds: f64,
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    closing: Option<Results>,
}

impl Tune {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        check_out(
            &self.out,
            Weights::FILE,
            self.samples.iter().chain([&PathBuf::from(&self.baseline)]),
        )?;
        let baseline = Evaluation::named(&self.baseline)?;
        let samples = (!self.samples.is_empty()).then(|| self.selection.read(&self.samples));
        let samples = samples.transpose()?;
        let given = self.from.as_deref().map(weights::read).transpose()?;
        let given = given.as_ref();
        let mut tuning = Tuning::new(self.settings(given, context), samples.as_ref())?;
        self.resume(&mut tuning)?;
        let stop = stop_on_interrupt("the same command resumes");
        self.evolve(&mut tuning, &stop, context)?;
        if !tuning.has_reached(&self.goal()) {
            // To resume, it needs its starting weights as they were.
            let is_in_place = self.from.as_ref().is_some_and(|from| is_same_file(from, &self.out));
            if tuning.generations() > 0 && !is_in_place {
                self.write_results(&tuning, given)?;
            }
            return Ok(Outcome::Interrupted);
        }

        ensure!(
            tuning.generations() > 0,
            "--seconds is too short for one generation; raise it, or lower --depth, --pairs or --population"
        );
        self.write_results(&tuning, given)?;
        let pairs = usize::from(self.match_games.div_ceil(2));
        let closing = tuning.test(&baseline, pairs, self.match_depth, &stop).filter(|_| pairs > 0);
        tuning.finished = true;
        write_atomic(&self.checkpoint(), tuning.checkpoint())?;
        print_line(&tuning, closing, context)?;
        Ok(Outcome::unless_stopped(&stop))
    }

    fn settings(&self, given: Option<&GivenWeights>, context: &Context) -> Settings {
        let named = self.freeze.iter().map(|name| name.trim().to_lowercase());
        let left_out = given.into_iter().flat_map(GivenWeights::left_out).map(str::to_owned);
        Settings {
            ancestor: given.map(GivenWeights::weights),
            frozen: named.chain(left_out).collect(),
            population: self.population,
            pairs: self.pairs,
            depth: self.depth,
            seed: context.seed,
        }
    }

    fn goal(&self) -> Goal {
        let time = self.seconds.or(self.generations.is_none().then_some(DEFAULT_TIME));
        Goal { generations: self.generations, time }
    }

    fn checkpoint(&self) -> PathBuf {
        beside(&self.out, "checkpoint")
    }

    fn resume(&self, tuning: &mut Tuning) -> Result<()> {
        let path = self.checkpoint();
        if self.restart || !path.exists() {
            return Ok(());
        }
        let checkpoint = read_bytes(&path, MAX_CHECKPOINT_SIZE)?;
        let refusal = |cause| anyhow!("{}: {cause}; --restart discards it", path.display());
        if tuning.resume(&checkpoint, &self.goal()).map_err(refusal)? {
            warn(format_args!("resuming after generation {}", tuning.generations()));
        }
        Ok(())
    }

    /// Runs the generations, printing all but the last, until the goal or the stop.
    fn evolve(&self, tuning: &mut Tuning, stop: &Stop, context: &Context) -> Result<()> {
        let (goal, progress) = (self.goal(), Progress::new(100, "percent"));
        context.output.text("generation  best fitness  mean fitness  seconds")?;
        while !tuning.has_reached(&goal) && !stop.is_requested() {
            if tuning.step(&goal, stop).is_none() {
                break;
            }
            let start = Instant::now();
            write_atomic(&self.checkpoint(), tuning.checkpoint())?;
            tuning.elapsed = tuning.elapsed.saturating_add(start.elapsed());
            if !tuning.has_reached(&goal) {
                progress.suspend(|| print_line(tuning, None, context))?;
            }
            let by_count = goal.generations.map(|all| tuning.generations() as f64 / all as f64);
            let by_time = goal.time.map(|all| tuning.elapsed.div_duration_f64(all));
            let share = by_count.into_iter().chain(by_time).fold(0.0, f64::max);
            progress.set((100.0 * share) as u64, 100);
        }
        Ok(())
    }

    fn write_results(&self, tuning: &Tuning, given: Option<&GivenWeights>) -> Result<()> {
        let champion = &tuning.champion;
        let tuned = given.map_or_else(|| champion.into(), |given| given.replaced_by(champion));
        write_atomic(&self.out, tuned.to_string())?;
        write_atomic(&beside(&self.out, "fitness.svg"), tuning.chart())?;
        write_atomic(&beside(&self.out, "squares.svg"), tuning.heat_map())?;
        Ok(())
    }
}

fn print_line(tuning: &Tuning, closing: Option<Results>, context: &Context) -> Result<()> {
    let Some(summary) = tuning.latest else { return Ok(()) };
    let Summary { generation, best, mean, .. } = summary;
    let seconds = tuning.elapsed.as_secs_f64();
    let mut text = format!("{generation:10}  {best:12.3}  {mean:12.3}  {seconds:7.1}");
    if let Some(Results { games, wins, draws, losses, figures, .. }) = &closing {
        let (score, elo) = (100.0 * figures.score.unwrap_or(0.0), figures.elo_text());
        text += &format!("\n\nAgainst the baseline, in {games} games from unseen openings:\n");
        text += &format!("{wins} won, {draws} drawn, {losses} lost: {score:.1}%, Elo {elo}");
    }
    Ok(context.output.result(&Line { summary, seconds, closing }, text)?)
}
