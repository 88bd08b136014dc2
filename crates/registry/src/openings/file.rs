//! Reading a user's file of openings.

use std::path::Path;

use plywood_files::{FileError, Row, Table, binary_kind, decode_text, is_spreadsheet_error};
use plywood_game::{Game, Notation, Record};

/// What a heading calls a column that numbers the rows.
const INDEX_COLUMNS: [&str; 7] = ["", "id", "index", "no", "nr", "number", "row"];

/// A user's file of openings.
pub(crate) struct OpeningsFile<'a> {
    pub path: &'a Path,
    pub bytes: Vec<u8>,
    /// Each opening is cut to at most so many moves.
    pub plies: usize,
    pub warn: &'a mut dyn FnMut(&str),
}

/// [`read_rows`] for openings that are moves from the usual start.
pub(crate) fn read_move_lists<G: Notation>(
    game: &G,
    file: OpeningsFile,
) -> Result<Vec<Record<G>>, FileError> {
    // A move that is off the board still has a digit, and must be reported.
    let is_move = |word: &&str| {
        game.parse_move(word).is_ok() || word.len() < 4 && word.contains(char::is_numeric)
    };
    let is_value = |cell: &str| game.split_moves(cell).first().is_some_and(is_move);
    read_rows(file, is_value, |moves| {
        let mut record = Record::new(game.clone());
        record.play_text(moves).map_err(|cause| cause.to_string())?;
        Ok(record)
    })
}

/// Reads a list or a table with an opening in each row.
///
/// A column is part of the openings if some cell of it `is_value`; any other has names or remarks.
pub(crate) fn read_rows<G: Game>(
    OpeningsFile { path, bytes, plies, warn }: OpeningsFile,
    is_value: impl Fn(&str) -> bool,
    parse: impl Fn(&str) -> Result<Record<G>, String>,
) -> Result<Vec<Record<G>>, FileError> {
    if let Some(kind) = binary_kind(&bytes) {
        return Err(FileError::new(path, format_args!("is {kind}: expected openings")));
    }
    let text = decode_text(bytes);
    let table = Table::new(&text, |row| row.cells.iter().any(|cell| is_value(cell)));
    let first_name = table.heading.first().map(|name| name.trim_end_matches('.').to_lowercase());
    let indexes = usize::from(first_name.is_some_and(|name| INDEX_COLUMNS.contains(&&*name)));
    let rows: Result<Vec<_>, _> = table.collect();
    let rows = rows.map_err(|quote| FileError::at_line(path, quote.line, quote))?;
    let columns = value_columns(&rows, indexes, is_value);

    let mut short_rows = Vec::new();
    let mut openings = Vec::new();
    for row in &rows {
        let cells = row.cells.iter().zip(&columns).filter(|&(_, &has_values)| has_values);
        let mut cells: Vec<_> = cells.map(|(cell, _)| cell.as_str()).collect();
        if cells.last().is_some_and(|last| last.is_empty()) {
            short_rows.push(row.line);
        }
        while cells.pop_if(|last| last.is_empty()).is_some() {}
        let opening = join(row, &cells).and_then(|text| playable(parse(&text)?, plies));
        openings.push(opening.map_err(|cause| FileError::at_line(path, row.line, cause))?);
    }
    if let Some(first) = short_rows.first() {
        let count = short_rows.len();
        warn(&format!(
            "line {first} ends in an empty cell, and is read as a shorter row ({count} in all)"
        ));
    }
    Ok(openings)
}

/// Whether each column has values. If none has, all are taken, so that the first is reported.
fn value_columns(rows: &[Row], indexes: usize, is_value: impl Fn(&str) -> bool) -> Vec<bool> {
    let mut columns = vec![false; rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)];
    for row in rows {
        for (has_values, cell) in columns.iter_mut().zip(&row.cells).skip(indexes) {
            *has_values = *has_values || is_value(cell) || is_spreadsheet_error(cell);
        }
    }
    let ends = columns.iter().position(|&has| has).zip(columns.iter().rposition(|&has| has));
    match ends {
        Some((first, last)) => columns[first..last].fill(true),
        None => columns.fill(true),
    }
    columns
}

/// The cells as one list. Commas stay as they were written, since `1,200` may be one number.
fn join(row: &Row, cells: &[&str]) -> Result<String, String> {
    match cells.iter().position(|cell| cell.is_empty()) {
        Some(0) => Err("its first cell is empty".to_owned()),
        Some(gap) => Err(format!("the cell after {:?} is empty", cells[gap - 1])),
        None if cells.is_empty() => Err(format!("{:?} has no opening", row.text)),
        None if row.text.contains(&cells.join(",")) => Ok(cells.join(",")),
        None => Ok(cells.join("; ")),
    }
}

/// `record` cut to at most `plies` moves, if that leaves something to play.
pub(crate) fn playable<G: Game>(mut record: Record<G>, plies: usize) -> Result<Record<G>, String> {
    record.truncate(plies);
    if record.margin().is_some() {
        return Err(
            "the game is already over; --opening-moves N takes only its first N moves".into()
        );
    }
    Ok(record)
}
