//! `solve`: a position's value, that of each move, and the counts of what can follow.

use std::io::BufWriter;
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use plywood::{Context, Outcome, Progress, flags, grouped, stop_on_interrupt, warn};
use plywood_files::{OutputKind, check_output, write_atomic_with};
use plywood_tictactoe::{Board, Effort, Solution, Solver, is_proof};

use crate::setup::Setup;
use crate::solution::{describe, to_json};

const PROOF: OutputKind = OutputKind { name: "a proof", recognises: is_proof };

const PROGRESS_INTERVAL: Duration = Duration::from_secs(1);

/// Find the value of a position; on up to 25 cells that of every move, and up to 16 count all games
#[derive(Args)]
#[command(after_help = "Examples:
  ply-tictactoe solve --position .X..O.OXX
  ply-tictactoe solve --size 7x7 --k 5 --proof 7x7.proof
  ply-tictactoe solve --size 4x4x4 --seconds 60")]
pub struct Command {
    #[command(flatten)]
    setup: Setup,

    /// Value every move, with its distance, on a larger board too
    #[arg(long)]
    all_moves: bool,

    /// Stop searching after this long, with what has been proved
    #[arg(long, value_name = "S", value_parser = flags::seconds)]
    seconds: Option<Duration>,

    /// Write the strategy that proves the value, for verify
    #[arg(long, value_name = "FILE", conflicts_with = "misere")]
    proof: Option<PathBuf>,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let (game, board) = self.setup.read()?;
        if let Some(path) = &self.proof {
            ensure!(path != "-", "--proof needs a file, since the result goes to standard output");
            check_output(path, PROOF, None::<&Path>)?;
        }
        let stop = stop_on_interrupt("giving what has been proved");
        let effort = Effort { threads: context.threads, ..Effort::until(&stop) };
        let solver = Solver::new(&game);
        let all_moves = self.all_moves || Solver::is_quick(&game);
        let solve = || solver.solve(&board, all_moves, effort.within(self.seconds));
        let solution = with_progress(&solver, &board, solve);
        let output =
            if self.proof.is_some() { context.output.beside_a_file() } else { context.output };
        output.result(&to_json(&board, &solution), describe(&game, &board, &solution))?;
        if let Some(path) = &self.proof {
            write_proof(path, &solver, &board, &solution, effort)?;
        }
        Ok(Outcome::unless_stopped(&stop))
    }
}

fn write_proof(
    path: &Path,
    solver: &Solver,
    board: &Board,
    solution: &Solution,
    effort: Effort,
) -> Result<()> {
    let progress = Progress::open_ended();
    progress.describe("writing the proof");
    let written = solution.proved.value().map(|value| {
        write_atomic_with(path, |file| {
            let mut file = BufWriter::new(file);
            solver.write_proof(board, value, effort, &mut file)?;
            file.flush()
        })
    });
    match written {
        Some(written) if written.is_ok() || !effort.stop.is_requested() => written?,
        _ => warn(format_args!("{} is not written, as the proof is unfinished", path.display())),
    }
    Ok(())
}

/// Shows how far the solver has come while `solve` runs.
fn with_progress(solver: &Solver, board: &Board, solve: impl FnOnce() -> Solution) -> Solution {
    std::thread::scope(|scope| {
        // The sender is dropped when the work ends, which wakes the other thread.
        let (_solving, ended) = channel::<()>();
        scope.spawn(move || {
            let progress = Progress::open_ended();
            while progress.is_shown()
                && ended.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout)
            {
                let moves = solver.glance(board).moves;
                let refuted = moves.iter().filter(|(_, proved)| proved.upper < 1).count();
                let (nodes, all) = (grouped(solver.nodes()), moves.len());
                progress
                    .describe(format!("{nodes} positions; {refuted} of {all} moves do not win"));
            }
        });
        solve()
    })
}
