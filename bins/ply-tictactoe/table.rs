//! `table`: every position solved, or a strategy.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use plywood::{Context, Outcome, Progress, grouped, write_lines};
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

/// A position, and its move if it is part of a strategy.
type Entry = (Board, Option<Cell>);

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
        let as_json = context.output.is_json();
        let line = |(board, only): Entry, out: &mut Vec<u8>| {
            let outcome = table.outcome(&board).expect("it is the table's own");
            let best = only.map_or_else(
                || table.best(&board).map(Cell::index).collect(),
                |cell| vec![cell.index()],
            );
            let (position, mover) =
                (game.write_position(&board), TicTacToe::mark(board.side_to_move()));
            Row { position, mover, value: outcome.value, plies: outcome.plies, best }
                .write(as_json, out)
        };
        let count = destination.write(|out| {
            if !as_json {
                writeln!(out, "position,mover,value,plies,best")?;
            }
            write_lines(entries, out, line)
        })?;
        let text = format_args!("{} positions", grouped(count));
        destination.report(&json!({ "positions": count }), text)?;
        Ok(Outcome::Done)
    }

    fn entries<'a>(&self, table: &'a Tablebase) -> Box<dyn Iterator<Item = Entry> + 'a> {
        let with_best = |board| (board, None);
        let side = match self.strategy {
            Some(Mark::X) => Side::Black,
            Some(Mark::O) => Side::White,
            None if self.up_to_symmetry => {
                return Box::new(table.positions_up_to_symmetry().map(with_best));
            }
            None => return Box::new(table.positions().map(with_best)),
        };
        let strategy = table.strategy(side, self.up_to_symmetry);
        Box::new(strategy.into_iter().map(|(board, cell)| (board, Some(cell))))
    }
}

impl Row {
    fn write(&self, as_json: bool, out: &mut Vec<u8>) -> io::Result<()> {
        let Self { position, mover, value, plies, best } = self;
        if as_json {
            serde_json::to_writer(&mut *out, self)?;
        } else {
            write!(out, "{position},{mover},{value},{plies},")?;
            for (index, cell) in best.iter().enumerate() {
                write!(out, "{}{cell}", if index > 0 { " " } else { "" })?;
            }
        }
        writeln!(out)
    }
}
