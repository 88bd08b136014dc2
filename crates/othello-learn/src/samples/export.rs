//! Samples as a table, and as NumPy's arrays.

use std::io::{self, Write};

use plywood_files::OutputKind;
use plywood_game::Side;
use plywood_othello::{Bitboard, Position, Square};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Sample, SampleGame};

const CSV_HEADING: &str = "position,score,exact,game";

/// Where a ZIP archive has the name of its first file.
const FIRST_NAME: usize = 30;

/// A file of either form.
pub const EXPORTED: OutputKind = OutputKind {
    name: "exported samples",
    recognises: |start| {
        let is_npz = start.get(FIRST_NAME..).is_some_and(|name| name.starts_with(b"boards.npy"));
        is_npz || start.starts_with(CSV_HEADING.as_bytes())
    },
};

fn numbered(games: &[SampleGame]) -> impl Iterator<Item = (u32, Sample)> {
    (0..).zip(games).flat_map(|(number, game)| game.samples().map(move |sample| (number, sample)))
}

/// A row for each sample. Samples know no colours, so the mover is written as Black.
pub fn write_csv(games: &[SampleGame], out: &mut dyn Write) -> io::Result<()> {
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

/// The arrays `boards`, `score`, `exact` and `game`.
pub fn write_npz(games: &[SampleGame], out: &mut dyn Write) -> io::Result<()> {
    let cells = |Sample { board, .. }| {
        let has = |discs: Bitboard, square| i8::from(discs.contains(square));
        Square::all().map(move |square| has(board.mover(), square) - has(board.opponent(), square))
    };
    let samples = || games.iter().flat_map(SampleGame::samples);
    let boards = samples().flat_map(cells).map(i8::to_le_bytes);
    let scores = samples().map(|sample| sample.score.to_le_bytes());
    let exact = samples().map(|sample| [u8::from(sample.is_exact)]);
    let numbers = numbered(games).map(|(game, _)| game.to_le_bytes());

    let count: usize = games.iter().map(SampleGame::len).sum();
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
