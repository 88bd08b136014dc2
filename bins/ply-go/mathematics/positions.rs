//! `positions`: the legal positions themselves.

use std::io::Write as _;
use std::path::PathBuf;

use anyhow::{Context as _, Result};
use clap::{Args, ValueEnum};
use plywood::{Context, Outcome, grouped, write_lines};
use plywood_files::OutputKind;
use plywood_game::{Record, Side};
use plywood_go::sgf::{self, Info};
use plywood_go::{Board, Go, Position, Rules, Size};
use plywood_go_count::{legal_positions, random_positions};
use serde_json::json;

use super::Sides;

const POSITIONS: OutputKind = OutputKind {
    name: "a list of positions",
    recognises: |start| {
        start.iter().all(|byte| b"XO- \n".contains(byte)) || start.starts_with(b"(;")
    },
};

/// List every legal position of a board of up to 20 points, or draw random ones on up to 19x19
#[derive(Args)]
#[command(after_help = "Examples:
  ply-go positions 2 2
  ply-go positions 19 19 --sample 10 --to sgf --out random.sgf")]
pub struct Positions {
    #[command(flatten)]
    sides: Sides,

    /// Draw so many, each position being as likely as any other
    #[arg(long, value_name = "K")]
    sample: Option<usize>,

    /// The form of a position: its points by rows from the top, or a game with no moves
    #[arg(long, value_name = "FORMAT", default_value = "text", ignore_case = true)]
    to: Form,

    /// Where to write them [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Form {
    Text,
    Sgf,
}

impl Positions {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let [m, n] = self.sides.both()?;
        let size = Size::new(m as usize, n as usize).with_context(|| {
            format!("{m}x{n} is too large: a position has up to 19 points a side")
        })?;
        let destination = context.output.to(self.out.as_deref(), POSITIONS, None)?;
        let boards: Box<dyn Iterator<Item = Board>> = match self.sample {
            Some(count) => Box::new(random_positions(size, context.seed).take(count)),
            None => Box::new(legal_positions(size).with_context(|| {
                let area = size.area();
                format!("listing {size} would try 3^{area} boards, and the limit is 3^20; --sample draws some")
            })?),
        };
        let go = Go::new(size, Rules::default());
        let (form, as_json) = (self.to, context.output.is_json() && !destination.is_file());
        let line = |board, out: &mut Vec<u8>| match form.write(go, board) {
            text if as_json => writeln!(out, "{}", json!({ "position": text })),
            text => writeln!(out, "{text}"),
        };
        let count = destination.write(|out| write_lines(boards, out, line))?;
        destination
            .report(&json!({ "positions": count }), format_args!("{} positions", grouped(count)))?;
        Ok(Outcome::Done)
    }
}

impl Form {
    /// With Black to move.
    fn write(self, go: Go, board: Board) -> String {
        match self {
            Self::Text => go.write_position(&Position::new(board, Side::Black)),
            Self::Sgf => {
                let (position, history) = go.set_up(board, Side::Black);
                let record = Record::from_state(go, position, history, Side::Black);
                sgf::write(&record, &Info::default()).trim_end().to_owned()
            }
        }
    }
}
