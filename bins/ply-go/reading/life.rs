use std::time::Duration;

use anyhow::{Context as _, Result};
use clap::Args;
use plywood::{Context, Outcome, flags, stop_on_interrupt};
use plywood_game::{NodeBudget, Notation};
use plywood_go::{Move, Point, Position};
use plywood_go_engine::life::{self, Reading, Status};
use serde_json::json;

use super::figure::numbered;
use super::source::Source;
use crate::wording::name;

/// Read whether an enclosed group lives, with the side to move going first
///
/// A problem that marks its group with a cross (MA) is read before its moves, which are its solution.
#[derive(Args)]
#[command(after_help = "Example:\n  ply-go life problem.sgf --at C3")]
pub struct Life {
    #[command(flatten)]
    source: Source,

    /// A stone of the group [default: the one that a problem marks]
    #[arg(long, value_name = "POINT")]
    at: Option<String>,

    /// Give the most promising move, with no proof, after so long
    #[arg(long, value_name = "S", default_value = "9", value_parser = flags::seconds)]
    seconds: Duration,
}

impl Life {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let (replay, marked) = self.source.load_problem()?;
        let (go, position) = (replay.record().game(), replay.position());
        let (size, file) = (go.size(), self.source.name());
        let stone = match &self.at {
            Some(text) => size.parse_point(text).context("--at")?,
            None => marked.with_context(|| format!("{file} marks no stone; --at names one"))?,
        };
        let stop = stop_on_interrupt("giving the most promising move");
        let budget = &mut NodeBudget::new(Some(self.seconds), &stop);
        let reading = life::read(go, position, stone, budget)
            .with_context(|| format!("{file}: cannot read {}", name(size, stone)))?;
        let json = json!({
            "status": reading.status.map(|status| status.to_string()),
            "move": reading.mv.map(|mv| go.write_move(mv)),
            "line": Vec::from_iter(reading.line.iter().map(|&mv| go.write_move(mv))),
            "first": position.mover,
            "zone": Vec::from_iter(reading.zone.map(|point| size.write_point(point))),
            "nodes": budget.nodes(),
        });
        let figure = numbered(&position.board, &reading.line);
        context.conclude(&json, format!("{figure}\n\n{}", describe(position, stone, &reading)))
    }
}

fn describe(position: &Position, stone: Point, reading: &Reading) -> String {
    let (size, mover) = (position.board.size(), position.mover);
    let fate = match reading.status {
        Some(Status::Alive) => "lives",
        Some(Status::Seki) => "lives in seki",
        Some(Status::Ko) => "depends on a ko",
        Some(Status::Dead) => "dies",
        None => "has a fate that was not proved in the time",
    };
    let advice = match (reading.status, reading.mv) {
        (None, Some(Move::Place(point))) => format!(" {} looks best.", name(size, point)),
        (_, Some(Move::Place(point))) => format!(" {mover} plays {}.", name(size, point)),
        (Some(_), Some(Move::Pass)) => format!(" {mover} needs no move."),
        _ => String::new(),
    };
    format!("With {mover} to move, {} {fate}.{advice}", name(size, stone))
}
