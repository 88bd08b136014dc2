//! `explain`: a position's value taken apart, or an evaluation's most important inputs.

use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Args};
use plywood::{Context, Outcome};
use plywood_othello::{Position, Problem, Square, read_scored_positions};
use plywood_othello_eval::{Effect, Explanation};
use serde_json::json;

use crate::engine::flags::{EvalFlag, position_after};

#[derive(Args)]
#[command(group = ArgGroup::new("input"))]
#[command(after_help = "Examples:
  ply-othello explain --moves f5d6c3d3c4 --eval features
  ply-othello explain --eval forest.model")]
pub struct Explain {
    /// Rank the inputs on these positions [default: on those of random games]
    #[arg(group = "input")]
    file: Option<PathBuf>,

    /// Explain this position: 64 cells from a1 to h8, then the side to move
    #[arg(long, value_name = "TEXT", group = "input", allow_hyphen_values = true)]
    position: Option<Problem>,

    /// Explain the position after these moves
    #[arg(long, group = "input", value_parser = position_after)]
    moves: Option<Position>,

    #[command(flatten)]
    eval: EvalFlag,

    /// How many inputs to show people
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,
}

impl Explain {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let evaluation = self.eval.load()?;
        if let Some(position) = self.moves.or(self.position.as_ref().map(|it| it.position)) {
            let explanation = evaluation.explain(position.board);
            return context.conclude(&explanation, self.describe(position, &explanation));
        }
        let inputs = match &self.file {
            Some(path) => {
                let boards = read_scored_positions(path)?.into_iter().map(|it| it.position.board);
                evaluation.importance(&Vec::from_iter(boards))
            }
            None => evaluation.usual_importance(context.seed),
        };
        let text =
            format!("The mean size of each input's effect, in discs:\n{}", self.list(&inputs));
        context.conclude(&json!({ "inputs": inputs }), text)
    }

    fn describe(&self, position: Position, explanation: &Explanation) -> String {
        let Explanation { score, features, squares, .. } = explanation;
        let mut text = format!("{score:+.2} for {:?}, who is to move\n", position.mover);
        if !features.is_empty() {
            text += &format!("\nWhat each feature adds:\n{}\n", self.list(features));
        }
        text += "\nWhat each disc adds:\n ";
        text.extend(('a'..='h').map(|column| format!("{column:>8}")));
        for (square, effect) in Square::all().zip(squares) {
            if square.column() == 0 {
                text += &format!("\n{}", square.row() + 1);
            }
            let cell = position.disc(square).zip(*effect);
            let cell = cell.map(|(side, discs)| format!("{}{discs:+.1}", ["X", "O"][side.index()]));
            text += &format!("{:>8}", cell.as_deref().unwrap_or("."));
        }
        text
    }

    fn list(&self, effects: &[Effect]) -> String {
        let rows = effects.iter().take(self.top).map(|it| format!("{:8.2}  {}", it.discs, it.name));
        rows.collect::<Vec<_>>().join("\n")
    }
}
