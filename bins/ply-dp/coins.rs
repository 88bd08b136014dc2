//! Coins in a row.

use anyhow::Result;
use clap::Args;
use plywood::play::{COLOURS, PlayFlags, play};
use plywood::{Context, Outcome, Output, grouped};
use plywood_dp::coins::{self, Coins, IntervalTable, Perfect};
use plywood_dp::numbers::parse;
use plywood_files::FileError;
use plywood_game::{Record, rng};
use serde::Serialize;

use crate::list_file::ListFile;
use crate::spaced;

/// A wider table fits no screen.
const MAX_TABLE_COINS: usize = 50;

/// Play a row of coins perfectly, where two players take turns to take the coin at either end
#[derive(Args)]
#[command(after_help = "Example:\n  echo 8 15 3 7 | ply-dp coins - --table")]
pub struct Solve {
    #[command(flatten)]
    list: ListFile,

    /// Also show the mover's lead on every stretch of the row, for up to 50 coins
    #[arg(long)]
    table: bool,
}

#[derive(Serialize)]
struct Solved {
    first: i128,
    second: i128,
    moves: String,
    /// For each first coin, the leads on the stretches that begin with it, shortest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    table: Option<Vec<Vec<i128>>>,
}

impl Solve {
    pub fn run(self, output: Output) -> Result<()> {
        // `[]` is a row with no coins, but an empty file is more likely a mistake.
        let row = self.list.read(|text, commas| {
            let row = parse(text, commas)?;
            Ok((!row.is_empty() || text.contains('[')).then_some(row))
        })?;
        let row = row.ok_or_else(|| FileError::new(&self.list.file, "has no coins"))?;
        let table = self.table.then(|| self.leads(&row)).transpose()?;
        if let Some(table) = &table {
            output.text(draw_table(&row, table))?;
        }
        let coins::Solution { first, second, moves, .. } = coins::solve(&row);
        let moves = moves.iter().map(|end| end.letter()).collect();
        let solved = Solved { first, second, moves, table };
        // The totals come last, where a long line of play cannot scroll them away.
        output.text(format_args!("moves   {}", solved.moves))?;
        let totals = format_args!("first   {}\nsecond  {}", grouped(first), grouped(second));
        Ok(output.result(&solved, totals)?)
    }

    fn leads(&self, row: &[i64]) -> Result<Vec<Vec<i128>>, FileError> {
        let count = row.len();
        if count > MAX_TABLE_COINS {
            let cause = format!("has {count} coins, and --table shows at most {MAX_TABLE_COINS}");
            return Err(FileError::new(&self.list.file, cause));
        }
        let table = IntervalTable::new(row);
        let from = |start| (start + 1..=count).map(|end| table.lead(start..end)).collect();
        Ok((0..count).map(from).collect())
    }
}

fn draw_table(row: &[i64], leads: &[Vec<i128>]) -> String {
    // Each coin is also the lead on a stretch of one.
    let width = leads.iter().flatten().map(|lead| lead.to_string().len()).fold(0, Ord::max);
    let cell = |number: i128| format!("{number:>width$}");
    let heading = spaced(row.iter().map(|&coin| cell(coin.into())));
    let mut text = format!(
        "The mover's lead from the coin on the left to the coin above:\n{:width$} | {heading}\n{}-+-{}\n",
        "",
        "-".repeat(width),
        "-".repeat(heading.len()),
    );
    for (start, (&coin, leads)) in row.iter().zip(leads).enumerate() {
        let indent = " ".repeat(start * (width + 1));
        text += &format!("{coin:>width$} | {indent}{}\n", spaced(leads.iter().copied().map(cell)));
    }
    text
}

/// Play coins in a row against the perfect player
#[derive(Args)]
#[command(after_help = "Example:\n  ply-dp play --coins 8,15,3,7")]
pub struct Play {
    /// The row [default: random coins from 1 to 99, by --seed]
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', allow_hyphen_values = true)]
    coins: Option<Vec<i64>>,

    /// How many coins a random row has
    #[arg(long, value_name = "N", default_value_t = 10, conflicts_with = "coins")]
    size: usize,

    #[command(flatten)]
    flags: PlayFlags,
}

impl Play {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let game = match &self.coins {
            Some(row) => Coins::new(row)?,
            None => Coins::random(self.size, &mut rng(context.seed))?,
        };
        play(Record::new(game), &mut Perfect, COLOURS, None, self.flags, context)
    }
}
