//! `moves`: the value and the line of every move.

use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};
use plywood::{Context, Outcome, Progress, flags, marked, stop_on_interrupt};
use plywood_game::{Candidate, Player, Value};
use plywood_othello::{Move, Position};
use plywood_othello_engine::{Engine, EngineOptions, default_depth};
use serde_json::json;

use super::flags::{EvalFlag, Machine, Positions};

#[derive(Args)]
pub struct Moves {
    #[command(flatten)]
    positions: Positions,

    /// How many plies to search [default without --time: 14 with a network or patterns, or else 6]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=EngineOptions::MAX_DEPTH.into()))]
    depth: Option<u32>,

    /// The most seconds for a position
    #[arg(long, value_name = "S", value_parser = flags::seconds)]
    time: Option<Duration>,

    /// Solve positions with this many empties or fewer [default: up to 6 more than the depth]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(0..=EngineOptions::MAX_DEPTH.into()))]
    exact: Option<u32>,

    #[command(flatten)]
    eval: EvalFlag,

    #[command(flatten)]
    machine: Machine,
}

impl Moves {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let problems = self.positions.read()?;
        let evaluation = self.eval.load()?;
        let usual_depth = self.time.is_none().then(|| default_depth(&evaluation));
        let options = EngineOptions {
            depth: self.depth.or(usual_depth),
            time: self.time,
            exact: self.exact,
            resources: self.machine.resources(context.threads)?,
            ..EngineOptions::default()
        };
        let mut engine = Engine::new(evaluation, options);
        let stop = stop_on_interrupt("printing what is known so far");
        let progress = Progress::new(problems.len() as u64, "positions");

        for (number, (_, problem)) in (1..).zip(&problems) {
            let position = problem.position;
            let mut valued = Vec::new();
            if !position.board.is_over() {
                engine.new_game(context.seed)?;
                let mut keep = |latest: &[Candidate<Move>]| valued = latest.to_vec();
                engine.analyze(&position.record(), usize::MAX, &stop, &mut keep)?;
            }
            progress.suspend(|| print(number, position, &valued, context))?;
            if stop.is_requested() {
                return Ok(Outcome::Interrupted);
            }
            progress.advance(1);
        }
        Ok(Outcome::Done)
    }
}

fn print(
    number: usize,
    position: Position,
    valued: &[Candidate<Move>],
    context: &Context,
) -> Result<()> {
    let (depth, nodes) = valued.last().map_or((0, 0), |last| (last.depth, last.nodes));
    let Position { board, mover } = position;
    let mut text = match valued {
        _ if board.is_over() => format!("Position {number}: the game is over"),
        [] => format!("Position {number}: the search ended before any move had a value"),
        _ => format!(
            "Position {number}: {mover} to move, {} empties, depth {depth} (~ marks an estimate)",
            board.empties()
        ),
    };
    let mut moves = Vec::new();
    for candidate in valued {
        let (score, is_exact) = match candidate.value {
            Some(Value::Exact(score)) => (score, true),
            Some(Value::Estimate(score) | Value::Heuristic(score)) => (score, false),
            _ => unreachable!("the engine gives every move a score"),
        };
        let mv = candidate.mv.to_string();
        let line: Vec<_> = candidate.continuation.iter().map(Move::to_string).collect();
        let shown = marked(score, is_exact);
        text += format!("\n  {mv:<4} {shown:>7}  {}", line.join(" ")).trim_end();
        moves.push(json!({ "move": mv, "score": score, "exact": is_exact, "continuation": line }));
    }
    let json =
        json!({ "position": position.to_string(), "moves": moves, "depth": depth, "nodes": nodes });
    Ok(context.output.result(&json, text)?)
}
