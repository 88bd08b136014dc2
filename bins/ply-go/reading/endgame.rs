use std::io;

use anyhow::{Context as _, Result, ensure};
use clap::Args;
use plywood::{Context, Outcome, Output};
use plywood_chart::TextTable;
use plywood_game::Side;
use plywood_go::{Board, Komi, PointSet, Replay, Size};
use plywood_go_engine::endgame::{self, Assumptions, Obstacle, Region, Solution, chilled};
use serde_json::json;

use super::source::Source;
use crate::wording::name;

/// Values are cut short at so many characters, since their text can grow without bound.
const TEXT_LENGTH: usize = 60;
const JSON_LENGTH: usize = 10_000;

/// Split a late position into regions, and give their exact values, the result and a best move
///
/// The score is territory plus prisoners. Regions are walled off by the stones that provably
/// live, and by those that the options below assume to.
#[derive(Args)]
#[command(after_help = "Examples:
  ply-go endgame examples/go/corridors.sgf
  ply-go endgame game.sgf --after 52 --estimate")]
pub struct Endgame {
    #[command(flatten)]
    source: Source,

    /// Assume that the strings of these stones live, such as C3,G7
    #[arg(long, value_name = "POINTS", value_delimiter = ',')]
    alive: Vec<String>,

    /// Assume that nothing can live in the regions of these points, if one side walls them in
    #[arg(long, value_name = "POINTS", value_delimiter = ',')]
    territory: Vec<String>,

    /// Make both assumptions wherever playouts nearly always bear them out
    #[arg(long)]
    estimate: bool,

    /// The points added to White's score [default: the record's, or 0]
    #[arg(long, allow_negative_numbers = true)]
    komi: Option<Komi>,
}

impl Endgame {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let (replay, output) = (self.source.load()?, context.output);
        let assumptions = self.assumptions(&replay, context.seed)?;
        let endgame = endgame::Endgame::new(replay.position(), &assumptions);
        print_regions(output, &replay.position().board, &endgame.regions)?;

        let komi = self.komi.unwrap_or(replay.record().game().rules().komi);
        let is_proved = assumptions == Assumptions::default();
        match endgame.solve() {
            Ok(solution) => print_solution(output, &replay, komi, &solution, is_proved)?,
            Err(obstacle) => print_failure(output, &endgame.regions, obstacle, is_proved)?,
        }
        Ok(Outcome::Done)
    }

    fn assumptions(&self, replay: &Replay, seed: u64) -> Result<Assumptions> {
        let (go, position) = (replay.record().game(), replay.position());
        let mut assumptions = if self.estimate {
            Assumptions::estimate(go, position, seed)
        } else {
            Assumptions::default()
        };
        for text in &self.alive {
            let stone = go.size().parse_point(text.trim()).context("--alive")?;
            ensure!(position.board.get(stone).is_some(), "--alive: there is no stone on {text}");
            assumptions.alive |= PointSet::single(stone);
        }
        for text in &self.territory {
            let point = go.size().parse_point(text.trim()).context("--territory")?;
            assumptions.territory |= PointSet::single(point);
        }
        Ok(assumptions)
    }
}

/// Letters the regions in which something is left to play, and tallies the others.
fn print_regions(output: Output, board: &Board, regions: &[Region]) -> io::Result<()> {
    let score = |region: &Region| Some(region.value().ok()?.as_number()?.to_f64());
    let open: Vec<_> = regions.iter().filter(|region| score(region).is_none()).collect();
    let letter = |index: usize| char::from(b'a' + (index % 26) as u8).to_string();
    let label = |point| {
        let index = open.iter().position(|region| region.points.contains(point));
        index.filter(|_| board.get(point).is_none()).map(letter)
    };
    output.text(board.diagram(label) + "\n")?;
    let mut table =
        TextTable::new("lrrrl", ["region", "points", "mean", "temperature", "chilled value"]);
    for (index, region) in open.iter().enumerate() {
        let first = region.points.first().map(|point| name(board.size(), point));
        let (place, points) =
            (format!("{} {}", letter(index), first.unwrap_or_default()), region.points.len());
        match region.value() {
            Ok(value) => {
                let chilled = format!("{:.TEXT_LENGTH$}", chilled(value));
                table.row(&[&place, &points, &value.mean(), &value.temperature(), &chilled]);
            }
            Err(obstacle) => table.row(&[&place, &points, &"?", &"?", &obstacle]),
        }
    }
    if !open.is_empty() {
        output.text(table)?;
    }
    if output.is_json() {
        return regions.iter().try_for_each(|it| output.result(&region_json(board.size(), it), ""));
    }
    let [black, white] = Side::BOTH.map(|side| {
        let scores = regions.iter().filter_map(score).map(|score| side.signed(score));
        scores.filter(|&score| score > 0.0).fold(0.0, |sum, score| sum + score)
    });
    let gap = if open.is_empty() { "" } else { "\n" };
    output.text(format!("{gap}Settled territory: Black {black}, White {white}"))
}

fn region_json(size: Size, region: &Region) -> serde_json::Value {
    let value = region.value().ok();
    json!({
        "points": Vec::from_iter(region.points.map(|point| size.write_point(point))),
        "chilled": value.map(|value| format!("{:.JSON_LENGTH$}", chilled(value))),
        "mean": value.map(|value| value.mean().to_f64()),
        "temperature": value.map(|value| value.temperature().to_f64()),
        "obstacle": region.value().err().map(|obstacle| obstacle.to_string()),
    })
}

fn print_solution(
    output: Output,
    replay: &Replay,
    komi: Komi,
    solution: &Solution,
    is_proved: bool,
) -> io::Result<()> {
    let (size, mover) = (replay.position().board.size(), replay.position().mover);
    let [black, white] = replay.prisoners;
    let score = |first| solution.margin(first) + black as f64 - white as f64 - komi.points();
    let sum = chilled(&solution.value);
    let outcome = |first| {
        let best = solution.best_move(first).map(|point| size.write_point(point));
        json!({ "score": score(first), "move": best.as_deref().unwrap_or("pass") })
    };
    let json = json!({
        "sum": format!("{sum:.JSON_LENGTH$}"),
        "mover": mover,
        "black": outcome(Side::Black),
        "white": outcome(Side::White),
        "proved": is_proved,
    });
    let sentence = |first| {
        let best = solution.best_move(first).map(|point| format!("plays {}", name(size, point)));
        let result = match score(first) {
            0.0 => "it is a draw".to_owned(),
            lead @ 0.0.. => format!("Black wins by {lead}"),
            lead => format!("White wins by {}", -lead),
        };
        format!("{first} {}, and {result}", best.as_deref().unwrap_or("passes"))
    };
    output.text(format!("Prisoners taken: Black {black}, White {white}; komi {komi}"))?;
    output.text(format!("Chilled sum of all regions: {sum:.TEXT_LENGTH$}\n"))?;
    let proviso = if is_proved { "" } else { "\nThis holds if the assumptions do." };
    let (now, otherwise) = (sentence(mover), sentence(!mover));
    output.result(&json, format!("{now}.\nWith the other side to move, {otherwise}.{proviso}"))
}

fn print_failure(
    output: Output,
    regions: &[Region],
    obstacle: Obstacle,
    is_proved: bool,
) -> io::Result<()> {
    let reason = match obstacle {
        Obstacle::Ko => "a region depends on a ko",
        _ if regions.iter().all(|region| region.value().is_ok()) => "the sum is too large",
        _ if is_proved => {
            "a region is too large.\nOnly stones that provably live are walls; \
             add others with --estimate or --alive"
        }
        _ => "a region is too large",
    };
    let json = json!({ "sum": null, "obstacle": obstacle.to_string() });
    output.result(&json, format!("\nNo result: {reason}."))
}
