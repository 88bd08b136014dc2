//! `perft`: counts the leaves of the game tree.

use std::time::Instant;

use anyhow::Result;
use clap::{Args, value_parser};
use plywood::{Context, Outcome, Progress, grouped};
use plywood_othello::{Position, perft};
use serde_json::json;

use super::flags::{Instructions, position_after};

/// From the start, any deeper count would take months.
const MAX_DEPTH: i64 = 20;
/// Fine enough for the smallest share of the work that is reported.
const PROGRESS_STEPS: u64 = 1 << 50;

#[derive(Args)]
pub struct Perft {
    /// How many plies, up to 20; a pass is a ply, and a finished game a leaf
    #[arg(value_parser = value_parser!(u32).range(0..=MAX_DEPTH))]
    depth: u32,

    /// Start after these moves
    #[arg(long, value_parser = position_after)]
    moves: Option<Position>,

    #[command(flatten)]
    instructions: Instructions,
}

impl Perft {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let (board, path) = (self.moves.unwrap_or(Position::START).board, self.instructions.path);
        let (progress, began) = (Progress::percent(PROGRESS_STEPS), Instant::now());
        let advance = |share: f64| progress.advance((share * PROGRESS_STEPS as f64) as u64);
        let nodes = perft(board, self.depth, path, &advance);
        let seconds = began.elapsed().as_secs_f64();
        drop(progress);
        let path = path.to_string();
        context.conclude(
            &json!({ "depth": self.depth, "nodes": nodes, "seconds": seconds, "path": path }),
            format_args!("{} nodes in {seconds:.3} s ({path})", grouped(nodes)),
        )
    }
}
