use anyhow::{Context as _, Result};
use clap::Args;
use plywood::{Context, Outcome, grouped};
use plywood_go::{Board, Move, Point, ladder};
use serde_json::json;

use super::figure::numbered;
use super::source::Source;
use crate::wording::name;

/// Read whether a string with one or two liberties dies in a ladder
///
/// Against two liberties the attacker moves first, and with one the defender does.
#[derive(Args)]
#[command(after_help = "Example:\n  ply-go ladder game.sgf --after 40 --at C3")]
pub struct Ladder {
    #[command(flatten)]
    source: Source,

    /// A stone of the string
    #[arg(long, value_name = "POINT")]
    at: String,

    /// Answer "unknown" after this many positions
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
}

impl Ladder {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let position = *self.source.load()?.position();
        let (board, size) = (&position.board, position.board.size());
        let stone = size.parse_point(&self.at).context("--at")?;
        let ladder = ladder::read(&position, stone, self.nodes).with_context(|| {
            format!("{}: no ladder at {}", self.source.name(), name(size, stone))
        })?;
        let moves: Vec<_> = ladder.moves.iter().map(|&point| size.write_point(point)).collect();
        let json = json!({
            "captured": ladder.captured,
            "moves": moves,
            "first": ladder.first_mover,
            "ko": ladder.ko,
            "nodes": ladder.nodes,
        });
        context.conclude(&json, describe(board, stone, &ladder))
    }
}

fn describe(board: &Board, stone: Point, ladder: &ladder::Ladder) -> String {
    let size = board.size();
    let subject = format!("With {} to move, {}", ladder.first_mover, name(size, stone));
    let Some(captured) = ladder.captured else {
        return format!("{subject} has an unknown fate after {} positions.", grouped(ladder.nodes));
    };
    let fate = if captured { "is captured" } else { "escapes" };
    let proviso = if ladder.ko { ", unless the other side has ko threats" } else { "" };
    let moves = Vec::from_iter(ladder.moves.iter().copied().map(Move::Place));
    format!("{}\n\n{subject} {fate}{proviso}.", numbered(board, &moves))
}
