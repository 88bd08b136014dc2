//! `count` and `merge`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::{ArgGroup, Args};
use plywood::{Context, Outcome, Output, Progress, flags, grouped, stop_on_interrupt};
use plywood_files::{Shard, check_output};
use plywood_game::Stop;
use plywood_go_count::{
    Checkpoint, CountError, Plan, Rectangle, Residues, approximate_count, count_by_stones,
    count_every_length, count_up_to_symmetry, merge,
};
use serde_json::json;

use super::count_output::{print_b_file, print_by_stones, print_classes, print_count, print_table};
use super::graph::{self, GraphFlags};
use super::{MemoryFlag, Sides, percent};

/// Count the legal positions of a board exactly
#[derive(Args)]
#[command(group = ArgGroup::new("list").args(["table", "by_stones"]))]
#[command(mut_arg("m", |m| m.required(false).required_unless_present_any(["edges", "given"])))]
#[command(after_help = "Examples:
  ply-go count 9 9
  ply-go count 5 5 --wrap both
  ply-go count 6 6 --table
  ply-go count 5 5 --by-stones
  ply-go count 14 14 --memory 8G --checkpoint 14.checkpoint
  ply-go count 10 10 --shard 0/4 --out 0.count")]
pub struct Count {
    #[command(flatten)]
    sides: Option<Sides>,

    #[command(flatten)]
    graph: GraphFlags,

    /// Count every board that fits in this one
    #[arg(long, conflicts_with_all = ["shard", "out", "checkpoint", "checkpoint_every"])]
    table: bool,

    /// Print an OEIS b-file: of the counts --by-stones; or of the --table's squares for a square, and
    /// else of its boards of this width
    #[arg(long, requires = "list", conflicts_with = "json")]
    b_file: bool,

    /// Count the positions with each number of stones
    #[arg(long, conflicts_with_all = ["table", "shard", "out", "checkpoint", "checkpoint_every"])]
    by_stones: bool,

    /// Count as one the positions that turn or reflect into each other; then those in swapped colours too
    #[arg(long, conflicts_with_all = ["by_stones", "table", "b_file", "shard", "out", "checkpoint"])]
    #[arg(conflicts_with_all = ["checkpoint_every", "memory"])]
    up_to_symmetry: bool,

    #[command(flatten)]
    memory: MemoryFlag,

    /// Count only part I of N, from 0. Shards divide the time but not the memory
    #[arg(long, value_name = "I/N", requires = "out")]
    shard: Option<Shard>,

    /// Write the residues here, for `merge`
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Save the state here now and then and on Ctrl-C, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    /// The time between checkpoints
    #[arg(long, value_name = "SECONDS", default_value = "300", requires = "checkpoint")]
    #[arg(value_parser = flags::seconds)]
    checkpoint_every: Duration,
}

impl Count {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        if let Some(graph) = self.graph.read(self.sides.map(Sides::both).transpose()?)? {
            return graph::count(&graph, self.memory.limit(), context);
        }
        let board = self.sides.expect("clap asks for the sides of a rectangle").board()?;
        if self.by_stones || self.up_to_symmetry {
            return self.classify(board, context.output).map(|()| Outcome::Done);
        }
        let shard = self.shard.unwrap_or_default();
        let plan = Plan::new(board, shard, self.memory.limit())
            .map_err(|error| with_alternative(error, board))?;
        if let Some(out) = &self.out {
            check_output(out, Residues::FILE, &self.checkpoint)?;
        }
        announce(board, &plan);
        if self.table {
            return self.tabulate(board, context.output).map(|()| Outcome::Done);
        }

        let interval = self.checkpoint_every;
        let checkpoint = self.checkpoint.clone().map(|path| Checkpoint { path, interval });
        let notice = "saving a checkpoint for the same command to resume";
        let stop = if checkpoint.is_some() { stop_on_interrupt(notice) } else { Stop::new() };
        let residues = match plan.run(checkpoint.as_ref(), &stop, Progress::counter("points")) {
            Err(CountError::Interrupted) => return Ok(Outcome::Interrupted),
            residues => residues?,
        };
        if let Some(out) = &self.out {
            residues.save(out)?;
        }
        match residues.legal() {
            _ if self.out.as_ref().is_some_and(|path| path.as_os_str() == "-") => {}
            Some(legal) => print_count(context.output, board, &legal)?,
            None => context.output.result(
                &json!({ "shard": shard, "primes": plan.primes() }),
                format_args!("shard {shard} of {board} is done"),
            )?,
        }
        if let Some(checkpoint) = checkpoint {
            checkpoint.discard()?;
        }
        Ok(Outcome::Done)
    }

    fn tabulate(&self, largest: Rectangle, output: Output) -> Result<()> {
        let board = |width, length| Rectangle::new(width, length).expect("no side is 0");
        // The widest first, so that nothing is counted before a refusal.
        let count_width = |width| {
            let report = Progress::counter(&format!("points at width {width}"));
            count_every_length(board(width, largest.length()), self.memory.limit(), report)
        };
        let is_square = largest.width() == largest.length();
        if self.b_file && !is_square {
            return Ok(print_b_file(output, 1, &count_width(largest.width())?)?);
        }
        let mut widths =
            (1..=largest.width()).rev().map(count_width).collect::<Result<Vec<_>, _>>()?;
        widths.reverse();
        let squares = widths.iter().enumerate().map(|(index, counts)| &counts[index]);
        Ok(if self.b_file {
            print_b_file(output, 1, squares)
        } else {
            print_table(output, &widths)
        }?)
    }

    fn classify(&self, board: Rectangle, output: Output) -> Result<()> {
        if self.up_to_symmetry {
            let classes = Progress::during(|| count_up_to_symmetry(board))?;
            return Ok(print_classes(output, board, classes)?);
        }
        let counts = count_by_stones(board, self.memory.limit(), Progress::counter("sweeps"))?;
        Ok(if self.b_file {
            print_b_file(output, 0, &counts)
        } else {
            print_by_stones(output, board, &counts)
        }?)
    }
}

/// Join the shards of a count
#[derive(Args)]
#[command(after_help = "Example:\n  ply-go merge 0.count 1.count 2.count 3.count")]
pub struct Merge {
    /// What `count --shard` wrote, in any order
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Merge {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let (board, legal) = merge(&self.files)?;
        print_count(context.output, board, &legal)?;
        Ok(Outcome::Done)
    }
}

/// Says what the count will take. That is no result, so it goes to standard error.
fn announce(board: Rectangle, plan: &Plan) {
    let work = match plan.primes() {
        0 => "no prime falls to this shard".to_owned(),
        primes => format!(
            "memory {}, border states {}, primes {primes}, passes {}",
            plan.memory(),
            grouped(plan.borders),
            plan.passes()
        ),
    };
    // A closed standard error is no reason not to count.
    let _ = writeln!(io::stderr(), "counting {board}: {work}");
}

/// Adds what can be said of a board that is out of reach.
fn with_alternative(error: CountError, board: Rectangle) -> anyhow::Error {
    let Ok(legal) = approximate_count(board) else { return error.into() };
    let command = format!("; `ply-go estimate {} {}` samples them", board.width(), board.length());
    anyhow!(
        "{error}. Smaller boards put its legal positions at about {legal:.3}, or {} of all{}",
        percent(board.share(legal)),
        if board.size().is_some() { &command } else { "" }
    )
}
