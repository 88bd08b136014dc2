//! `export`: samples in forms that other programs read.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueEnum};
use plywood::{Context, Outcome, grouped};
use plywood_files::OutputKind;
use plywood_game::Side;
use plywood_othello::{Bitboard, Position, Square};
use plywood_othello_learn::samples::{Sample, SampleGame};
use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::selection::FirstGames;

const CSV_HEADING: &str = "position,score,exact,game";

/// Where a ZIP archive has the name of its first file.
const FIRST_NAME: usize = 30;

const EXPORTED: OutputKind = OutputKind {
    name: "exported samples",
    recognises: |start| {
        let is_npz = start.get(FIRST_NAME..).is_some_and(|name| name.starts_with(b"boards.npy"));
        is_npz || start.starts_with(CSV_HEADING.as_bytes())
    },
};

#[derive(Args)]
#[command(after_help = "Examples:
  ply-othello export games.samples --to csv > samples.csv
  ply-othello export games.samples --to npz --out samples.npz")]
pub struct Export {
    /// Files that `selfplay` wrote
    #[arg(required = true, value_name = "SAMPLES")]
    samples: Vec<PathBuf>,

    /// The format [default: npz if FILE ends so, or else csv]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Form>,

    /// Where to write them [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    games: FirstGames,
}

#[derive(Clone, Copy, ValueEnum)]
enum Form {
    /// A row each: position, score, exact, game
    Csv,
    /// The arrays boards, score, exact and game
    Npz,
}

impl Export {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let destination = context.output.to(self.out.as_deref(), EXPORTED, &self.samples)?;
        let games = self.games.read(&self.samples)?;
        let ending = self.out.as_deref().and_then(Path::extension).unwrap_or_default();
        let ends_in_npz = ending.eq_ignore_ascii_case("npz");
        match self.to.unwrap_or(if ends_in_npz { Form::Npz } else { Form::Csv }) {
            Form::Csv => destination.write(|out| write_csv(&games, out))?,
            Form::Npz => destination.write(|out| write_npz(&games, out))?,
        }
        let count = count(&games);
        destination
            .report(&json!({ "samples": count }), format_args!("{} samples", grouped(count)))?;
        Ok(Outcome::Done)
    }
}

fn count(games: &[SampleGame]) -> u64 {
    games.iter().map(|game| game.len() as u64).sum()
}

fn numbered(games: &[SampleGame]) -> impl Iterator<Item = (u32, Sample)> {
    (0..).zip(games).flat_map(|(number, game)| game.samples().map(move |sample| (number, sample)))
}

/// Samples know no colours, so the mover is written as Black.
fn write_csv(games: &[SampleGame], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{CSV_HEADING}")?;
    numbered(games).try_for_each(|(game, Sample { board, score, is_exact, .. })| {
        writeln!(
            out,
            "{},{score},{},{game}",
            Position { board, mover: Side::Black },
            u8::from(is_exact)
        )
    })
}

fn write_npz(games: &[SampleGame], out: &mut dyn Write) -> io::Result<()> {
    let cells = |Sample { board, .. }| {
        let has = |discs: Bitboard, square| i8::from(discs.contains(square));
        Square::all().map(move |square| has(board.mover(), square) - has(board.opponent(), square))
    };
    let samples = || games.iter().flat_map(SampleGame::samples);
    let boards = samples().flat_map(cells).map(i8::to_le_bytes);
    let scores = samples().map(|sample| sample.score.to_le_bytes());
    let exact = samples().map(|sample| [u8::from(sample.is_exact)]);
    let numbers = numbered(games).map(|(game, _)| game.to_le_bytes());

    let count = count(games);
    let column = format!("({count},)");
    let mut archive = ZipWriter::new_stream(out);
    add_array(&mut archive, "boards", "|i1", &format!("({count}, 8, 8)"), boards)?;
    add_array(&mut archive, "score", "<f4", &column, scores)?;
    add_array(&mut archive, "exact", "|b1", &column, exact)?;
    add_array(&mut archive, "game", "<u4", &column, numbers)?;
    archive.finish()?;
    Ok(())
}

/// In NumPy's format 1.0. The crates for it need an assembler, and so do not cross-compile.
fn add_array<const BYTES: usize>(
    archive: &mut ZipWriter<impl Write + io::Seek>,
    name: &str,
    dtype: &str,
    shape: &str,
    mut numbers: impl Iterator<Item = [u8; BYTES]>,
) -> io::Result<()> {
    /// With the ten bytes before it, this keeps the numbers aligned.
    const HEADER_BYTES: u16 = 118;

    archive.start_file(format!("{name}.npy"), SimpleFileOptions::default().large_file(true))?;
    let mut file = io::BufWriter::new(archive);
    file.write_all(b"\x93NUMPY\x01\x00")?;
    file.write_all(&HEADER_BYTES.to_le_bytes())?;
    let header = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': {shape}}}");
    writeln!(file, "{header:0$}", usize::from(HEADER_BYTES) - 1)?;
    numbers.try_for_each(|number| file.write_all(&number))?;
    file.flush()
}
