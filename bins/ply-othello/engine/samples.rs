//! `selfplay` and `merge`: the samples that evaluations learn from.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use plywood::{Context, Outcome, Progress, flags, grouped, stop_on_interrupt, warn_of_problems};
use plywood_files::Shard;
use plywood_game::Record;
use plywood_othello::{Othello, records};
use plywood_othello_eval::{Evaluation, Patterns};
use plywood_othello_learn::samples::{self, SelfPlay, Summary};

use super::flags::EvalFlag;

#[derive(Args)]
pub struct Selfplay {
    /// How many games the whole job has [default with --from: as many as those files have]
    #[arg(long, value_name = "N", required_unless_present = "from")]
    #[arg(value_parser = value_parser!(u64).range(1..=SelfPlay::MAX_GAMES))]
    games: Option<u64>,

    /// The sample file. If it holds the start of this job, the job goes on from there
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Play only shard I of N, counted from 0
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,

    /// How many plies to search in the midgame
    #[arg(long, value_name = "N", default_value_t = SelfPlay::DEFAULT_DEPTH)]
    #[arg(value_parser = value_parser!(u32).range(1..=24))]
    depth: u32,

    /// Solve positions with this many empties or fewer
    #[arg(long, value_name = "N", default_value_t = SelfPlay::DEFAULT_EXACT)]
    #[arg(value_parser = value_parser!(u8).range(0..=30))]
    exact: u8,

    /// How much of a label comes from the next position's, and not from its own search
    #[arg(long, value_name = "SHARE", default_value_t = SelfPlay::DEFAULT_LAMBDA)]
    #[arg(value_parser = flags::number_in::<f32>("a share", 0.0..=1.0))]
    lambda: f32,

    /// Also label the positions after this many of the moves not played, at each turn
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(value_parser = value_parser!(u8).range(0..=SelfPlay::MAX_SIBLINGS.into()))]
    siblings: u8,

    /// Label the games in these files, before playing any more
    #[arg(long, value_name = "FILE", num_args = 1..)]
    from: Vec<PathBuf>,

    #[command(flatten)]
    eval: EvalFlag,
}

#[derive(Args)]
pub struct Merge {
    /// The sample files of all the job's shards, in any order
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The sample file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Selfplay {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let records = self.records()?;
        let games = self.games.unwrap_or(records.len() as u64);
        ensure!(games > 0, "the files after --from have no game that can be used");
        let job = SelfPlay {
            shard: self.shard,
            depth: self.depth,
            exact: self.exact,
            lambda: self.lambda,
            siblings: self.siblings,
            seed: context.seed,
            records,
            ..SelfPlay::new(self.evaluation()?, games)
        };

        let stop = stop_on_interrupt("saving the games that are finished");
        let summary = job.run(&self.out, &stop, Progress::counter("games"))?;
        print(summary, &self.out, context)?;
        Ok(if summary.unplayed > 0 { Outcome::Interrupted } else { Outcome::Done })
    }

    /// A job that began when the patterns were the default goes on with them.
    fn evaluation(&self) -> Result<Evaluation> {
        if !self.eval.is_given() {
            let patterns = Patterns::builtin().into();
            if SelfPlay::was_played_by(&self.out, &patterns) {
                return Ok(patterns);
            }
        }
        self.eval.load()
    }

    fn records(&self) -> Result<Vec<Record<Othello>>> {
        let mut all = Vec::new();
        for path in &self.from {
            let collection = records::load(path)?;
            warn_of_problems(path, &collection);
            all.extend(collection.games.iter().map(|game| game.record()));
        }
        Ok(all)
    }
}

impl Merge {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        print(samples::merge(&self.files, &self.out)?, &self.out, context)?;
        Ok(Outcome::Done)
    }
}

fn print(summary: Summary, out: &Path, context: &Context) -> Result<()> {
    // The samples themselves have gone to standard output.
    if out == "-" {
        return Ok(());
    }
    let (games, samples) = (grouped(summary.games), grouped(summary.samples));
    let mut text = format!("{}: {games} games, {samples} samples", out.display());
    if summary.unplayed > 0 {
        text += &format!("; the same command plays the other {}", grouped(summary.unplayed));
    }
    Ok(context.output.result(&summary, text)?)
}
