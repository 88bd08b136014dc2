//! `ply-match export`: a match's games as records that other programs open.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use clap::builder::PossibleValuesParser;
use plywood::Outcome;
use plywood_files::{OutputKind, check_output, write_atomic};
use plywood_registry::{GAMES, GameKind, export_match};

const RECORDS: OutputKind = OutputKind { name: "game records", recognises: are_records };

#[derive(Args)]
pub struct ExportArgs {
    /// The match's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    #[arg(long, value_name = "FORMAT", help = format_help(), ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(GAMES.iter().flat_map(GameKind::formats)))]
    to: Option<String>,

    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(args: &ExportArgs) -> Result<Outcome> {
    let format = args.to.as_deref().map(str::to_lowercase);
    let games = export_match(&args.folder, format.as_deref())?;
    if let Some(path) = &args.out {
        check_output(path, RECORDS, [&args.folder])?;
        write_atomic(path, games.collect::<Result<String, _>>()?)?;
    } else {
        let mut output = BufWriter::new(io::stdout().lock());
        for game in games {
            output.write_all(game?.as_bytes())?;
        }
        output.flush()?;
    }
    Ok(Outcome::Done)
}

/// Whether a file begins with GGF or SGF, with PGN, or with a transcript or a position.
fn are_records(start: &[u8]) -> bool {
    let is_cell = |cell: &u8| b"XO-".contains(cell);
    matches!(start, [b'(', b';', ..] | [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h' | b'\n', ..])
        || start.starts_with(b"[Event ")
        || start.first_chunk::<64>().is_some_and(|cells| cells.iter().all(is_cell))
}

fn format_help() -> String {
    let default = |game: &GameKind| Some(format!("{} for {}", game.formats().first()?, game.title));
    let defaults: Vec<_> = GAMES.iter().filter_map(default).collect();
    format!("The format [default: {}]", defaults.join(", "))
}
