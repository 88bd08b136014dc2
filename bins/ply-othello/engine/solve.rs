//! `solve`: exact endgames.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use plywood::{Context, Outcome, Progress, grouped, stop_on_interrupt, warn};
use plywood_othello::{Move, Problem};
use plywood_othello_engine::{Goal, Solution, Solver};
use serde_json::{Value, json};

use super::flags::{Machine, Positions, evaluation};

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    positions: Positions,

    /// Find the score of every move
    #[arg(long)]
    all_moves: bool,

    /// Find only whether it is a win, a draw or a loss, which is quicker
    #[arg(long, conflicts_with = "all_moves")]
    outcome: bool,

    /// What orders the moves: network, patterns or a file [default: both, each where it is quicker]
    #[arg(long, value_name = "E")]
    eval: Option<PathBuf>,

    #[command(flatten)]
    machine: Machine,
}

impl Solve {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let (problems, goal) = (self.positions.read()?, self.goal());
        let resources = self.machine.resources(context.threads)?;
        let mut solver = match &self.eval {
            Some(eval) => Solver::guided_by(&evaluation(eval)?, resources),
            None => Solver::new(resources),
        };
        let stop = stop_on_interrupt("printing what is known so far");
        let progress = match problems.len() {
            1 => Progress::open_ended(),
            count => Progress::new(count as u64, "positions"),
        };
        context.output.text(row(["#", "empties", "score", "nodes", "seconds"], "best line"))?;

        let mut found_wrong_score = false;
        for (number, (place, problem)) in (1..).zip(&problems) {
            let began = Instant::now();
            let describe = |so_far: &Solution| progress.describe(outlook(so_far));
            let solution = solver.solve(problem.position.board, goal, &stop, describe);
            let seconds = began.elapsed().as_secs_f64();
            // Before printing, so that a later Ctrl-C still shows the next position's bounds.
            let was_stopped = stop.is_requested();
            let solved = Solved { number, problem, goal, solution: &solution, seconds };
            progress.suspend(|| context.output.result(&solved.json(), solved.text()))?;
            for contradiction in solution.contradictions(problem) {
                progress.suspend(|| warn(format_args!("{place}: {contradiction}")));
                found_wrong_score = true;
            }
            if was_stopped {
                return Ok(Outcome::Interrupted);
            }
            progress.advance(1);
        }
        Ok(Outcome::failed_if(found_wrong_score))
    }

    fn goal(&self) -> Goal {
        match (self.all_moves, self.outcome) {
            (true, _) => Goal::AllMoves,
            (_, true) => Goal::Outcome,
            _ => Goal::Score,
        }
    }
}

struct Solved<'a> {
    number: usize,
    problem: &'a Problem,
    goal: Goal,
    solution: &'a Solution,
    seconds: f64,
}

impl Solved<'_> {
    fn json(&self) -> Value {
        let Solution { bounds, estimate, moves, line, is_complete, nodes, .. } = self.solution;
        let line: Vec<_> = line.iter().map(Move::to_string).collect();
        let mut json = json!({
            "position": self.problem.position.to_string(),
            "score": bounds.exact(),
            "move": line.first(),
            "line": line,
            "outcome": self.outcome(),
            "lower": bounds.lower,
            "upper": bounds.upper,
            "estimate": estimate,
            "complete": is_complete,
            "nodes": nodes,
            "seconds": self.seconds,
        });
        if self.goal == Goal::AllMoves {
            let moves = moves.iter().map(|(mv, it)| {
                json!({
                    "move": mv.to_string(),
                    "score": it.exact(),
                    "lower": it.lower,
                    "upper": it.upper,
                })
            });
            json["moves"] = moves.collect();
        }
        json
    }

    fn text(&self) -> String {
        let solution = self.solution;
        let score = match self.outcome() {
            Some(outcome) if self.goal == Goal::Outcome => outcome.to_owned(),
            _ => solution.bounds.exact().map_or("?".to_owned(), |score| format!("{score:+}")),
        };
        let line = match &solution.line[..] {
            _ if !solution.is_complete => format!("unfinished: {}", outlook(solution)),
            [] => "the game is over".to_owned(),
            line => line.iter().map(Move::to_string).collect::<Vec<_>>().join(" "),
        };
        let (number, empties) = (self.number.to_string(), self.problem.position.board.empties());
        let (nodes, seconds) = (grouped(solution.nodes), format!("{:.3}", self.seconds));
        let mut text = row([&number, &empties.to_string(), &score, &nodes, &seconds], &line);
        if self.goal == Goal::AllMoves {
            text.extend(
                solution
                    .moves
                    .iter()
                    .map(|(mv, it)| format!("\n{:>13} {:>6}", mv.to_string(), it.to_string())),
            );
        }
        text
    }

    fn outcome(&self) -> Option<&'static str> {
        let bounds = self.solution.bounds;
        let outcome = match bounds.lower.signum() {
            1 => "win",
            0 => "draw",
            _ => "loss",
        };
        (bounds.lower.signum() == bounds.upper.signum()).then_some(outcome)
    }
}

fn row([number, empties, score, nodes, seconds]: [&str; 5], line: &str) -> String {
    format!("{number:>5} {empties:>7} {score:>6} {nodes:>15} {seconds:>9}  {line}")
}

fn outlook(so_far: &Solution) -> String {
    let best = so_far.line.first().map(Move::to_string).unwrap_or_default();
    format!("{best} looks best at about {:+.0}; proved {}", so_far.estimate, so_far.bounds)
}
