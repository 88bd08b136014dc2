use std::fmt::Display;

use anyhow::Result;
use clap::Args;
use plywood::{Context, Outcome, grouped};
use plywood_go_count::Sequences;
use serde_json::{Map, json};

use super::Sides;

/// Bound the number of games on a board of any size
#[derive(Args)]
#[command(after_help = "Example:\n  ply-go bounds 19 --moves 200")]
pub struct Bounds {
    #[command(flatten)]
    sides: Sides,

    /// Also give the figures for games of this many moves
    #[arg(long, value_name = "L")]
    moves: Option<u64>,
}

impl Bounds {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let board = self.sides.board()?;
        let bounds = plywood_go_count::Bounds::of(board)?;
        let mut json = Map::from_iter([("points".to_owned(), json!(board.area()))]);
        let mut text = format!("{board} has N = {} points", grouped(board.area()));
        let mut row = |key: &str, meaning: &str, value: &dyn Display| {
            json.insert(key.to_owned(), json!(value.to_string()));
            text += &format!("\n{:>14}  {meaning}", value.to_string());
        };

        row("factorial", "N!, the orders in which to fill the board", &bounds.factorial);
        if let Some(moves) = self.moves {
            let Sequences { falling_factorial, power, .. } = Sequences::of(board, moves);
            let distinct = format!("(N)_{moves}, the sequences of different points");
            row("falling_factorial", &distinct, &falling_factorial);
            row("power", &format!("N^{moves}, the sequences of any points"), &power);
        }
        let typical = format!("{}^{}, the games of typical length", bounds.branching, bounds.depth);
        row("typical", &typical, &bounds.typical);
        row("positions", "legal positions, about", &bounds.legal);
        row("lower", "games at least", &bounds.lower);
        row("upper", "games at most", &bounds.upper);
        context.conclude(&json, text)
    }
}
