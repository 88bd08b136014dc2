//! `table`: every position solved, or a strategy.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use plywood::{Context, Outcome, Progress, grouped};
use plywood_files::OutputKind;
use plywood_game::Side;
use plywood_tictactoe::{Board, Cell, Tablebase, TicTacToe};
use serde::Serialize;
use serde_json::json;

use crate::setup::Setup;

const LIST: OutputKind = OutputKind {
    name: "a list of positions",
    recognises: |start| {
        start.starts_with(b"position,mover,") || start.starts_with(b"{\"position\"")
    },
};

/// List every position with its value, distance and best moves, as CSV or with --json as JSON lines
#[derive(Args)]
#[command(after_help = "Examples:
  ply-tictactoe table --up-to-symmetry --out positions.csv
  ply-tictactoe table --strategy O --json")]
pub struct Command {
    #[command(flatten)]
    setup: Setup,

    /// List one position for all that turn or reflect into it
    #[arg(long)]
    up_to_symmetry: bool,

    /// List only what this side must know to play perfectly, with one move each
    #[arg(long, value_name = "SIDE", ignore_case = true)]
    strategy: Option<Mark>,

    /// Where to write the list [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Mark {
    X,
    O,
}

#[derive(Serialize)]
struct Row {
    position: String,
    mover: char,
    value: i32,
    plies: u32,
    best: Vec<usize>,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let (game, root) = self.setup.read()?;
        let destination = context.output.to(self.out.as_deref(), LIST, None)?;
        let spinner = Progress::open_ended();
        let table = Tablebase::new(&game, &root)?;
        let entries = self.entries(&table);
        drop(spinner);
        let rows = entries.map(|(board, best)| {
            let outcome = table.outcome(&board).expect("it is the table's own");
            Row {
                position: game.write_position(&board),
                mover: TicTacToe::mark(board.side_to_move()),
                value: outcome.value,
                plies: outcome.plies,
                best: best.into_iter().map(Cell::index).collect(),
            }
        });
        let count = destination.write(|out| write_rows(rows, context.output.is_json(), out))?;
        let text = format_args!("{} positions", grouped(count));
        destination.report(&json!({ "positions": count }), text)?;
        Ok(Outcome::Done)
    }

    fn entries<'a>(
        &self,
        table: &'a Tablebase,
    ) -> Box<dyn Iterator<Item = (Board, Vec<Cell>)> + 'a> {
        let with_best = |board| (board, table.best(&board).collect());
        let side = match self.strategy {
            Some(Mark::X) => Side::Black,
            Some(Mark::O) => Side::White,
            None if self.up_to_symmetry => {
                return Box::new(table.positions_up_to_symmetry().map(with_best));
            }
            None => return Box::new(table.positions().map(with_best)),
        };
        let strategy = table.strategy(side, self.up_to_symmetry);
        Box::new(strategy.into_iter().map(|(board, cell)| (board, vec![cell])))
    }
}

/// Returns how many there were.
fn write_rows(
    rows: impl Iterator<Item = Row>,
    as_json: bool,
    out: &mut dyn Write,
) -> io::Result<u64> {
    if !as_json {
        writeln!(out, "position,mover,value,plies,best")?;
    }
    let mut count = 0;
    for row in rows {
        if as_json {
            writeln!(out, "{}", serde_json::to_string(&row)?)?;
        } else {
            let Row { position, mover, value, plies, best } = row;
            let best: Vec<_> = best.iter().map(usize::to_string).collect();
            writeln!(out, "{position},{mover},{value},{plies},{}", best.join(" "))?;
        }
        count += 1;
    }
    Ok(count)
}
