//! A file of parameters: OpenBench's lines or fishtest's, or a table with the same columns.

use std::path::Path;

use plywood_files::{FileError, MIB, Row, Table, read_text};

use super::parameter::{COLUMNS, Parameter};

const MAX_PARAMETERS: usize = 1000;

/// What a heading may call each of [`COLUMNS`].
const TITLES: [&[&str]; COLUMNS.len()] = [
    &["name", "parameter", "param"],
    &["int|float", "type", "kind"],
    &["start", "value", "default", "initial"],
    &["min", "minimum"],
    &["max", "maximum"],
    &["c_end", "c end", "c-end", "cend"],
    &["r_end", "r end", "r-end", "rend"],
];

/// The one of [`COLUMNS`] that fishtest's lines lack.
const TYPE_COLUMN: usize = 1;

/// Where a table has its columns.
#[derive(Clone, Copy)]
struct Layout {
    /// The place of each of [`COLUMNS`].
    places: [Option<usize>; COLUMNS.len()],
    width: usize,
}

impl Parameter {
    /// Reads a file with a line `name, int|float, start, min, max, c_end, r_end` for each.
    pub fn read_all(path: &Path) -> Result<Vec<Self>, FileError> {
        let text = without_remarks(&read_text(path, MIB)?);
        let table = Table::new(&text, is_meant_as_a_parameter);
        let layout = Layout::of(&table).map_err(|cause| FileError::new(path, cause))?;
        let mut parameters: Vec<Self> = Vec::new();
        for row in table {
            let row = row.map_err(|quote| FileError::at_line(path, quote.line, quote))?;
            let fault = |cause| FileError::at_line(path, row.line, cause);
            let layout = layout.unwrap_or_else(|| Layout::without_heading(&row));
            let parameter = layout.cells(&row).and_then(Self::from_cells).map_err(fault)?;
            if parameters.iter().any(|earlier| earlier.name == parameter.name) {
                return Err(fault(format!("{} is there twice", parameter.name)));
            } else if parameters.len() == MAX_PARAMETERS {
                return Err(fault(format!("the limit is {MAX_PARAMETERS} parameters")));
            }
            parameters.push(parameter);
        }
        if parameters.is_empty() {
            let cause = format!("has no parameters; each is a line of {}", COLUMNS.join(", "));
            return Err(FileError::new(path, cause));
        } else if parameters.iter().all(Self::is_frozen) {
            return Err(FileError::new(path, "has nothing to tune: each c_end or r_end is 0"));
        }
        Ok(parameters)
    }
}

impl Layout {
    /// None if the table has no heading.
    fn of(table: &Table) -> Result<Option<Self>, String> {
        if table.heading.is_empty() {
            return Ok(None);
        }
        let places = TITLES.map(|titles| table.column(titles));
        match (0..COLUMNS.len()).find(|&column| column != TYPE_COLUMN && places[column].is_none()) {
            Some(missing) => {
                let columns = COLUMNS.join(", ");
                Err(format!("its heading has no {}; expected {columns}", TITLES[missing][0]))
            }
            None => Ok(Some(Self { places, width: table.heading.len() })),
        }
    }

    fn without_heading(row: &Row) -> Self {
        let is_number = |cell: &String| cell.replace(',', ".").parse::<f64>().is_ok();
        let mut places = std::array::from_fn(Some);
        if row.cells.get(TYPE_COLUMN).is_some_and(is_number) {
            places[TYPE_COLUMN..].rotate_right(1);
            places[TYPE_COLUMN] = None;
        }
        Self { places, width: places.iter().flatten().count() }
    }

    /// A cell too many may be a decimal comma, which shifts all those after it.
    fn cells<'a>(&self, row: &'a Row) -> Result<[&'a str; COLUMNS.len()], String> {
        let found = row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        if found > self.width || self.places.iter().flatten().any(|&place| place >= found) {
            let columns = COLUMNS.join(", ");
            return Err(format!("expected the 7 cells {columns}, but found {found}"));
        }
        let mut cells =
            self.places.map(|place| place.map_or("", |place| row.cells[place].as_str()));
        if self.places[TYPE_COLUMN].is_none() {
            cells[TYPE_COLUMN] = evident_type(cells);
        }
        Ok(cells)
    }
}

/// A parameter is whole if its start and its bounds are written so, and its nudge can change it.
fn evident_type([_, _, start, min, max, c_end, _]: [&str; COLUMNS.len()]) -> &'static str {
    let is_fine = c_end.replace(',', ".").parse().is_ok_and(|it: f64| 0.0 < it && it < 0.5);
    let is_whole = [start, min, max].iter().all(|cell| cell.parse::<i64>().is_ok());
    if is_whole && !is_fine { "int" } else { "float" }
}

fn without_remarks(text: &str) -> String {
    let lines = text.lines().map(|line| line.split_once(" # ").map_or(line, |(kept, _)| kept));
    lines.collect::<Vec<_>>().join("\n")
}

/// A faulty first line is to be reported, and not passed over as a title.
fn is_meant_as_a_parameter(row: &Row) -> bool {
    let words = row.cells.iter().flat_map(|cell| cell.split([' ', ',', ';']));
    let numbers = words.filter(|word| word.parse::<f64>().is_ok()).count();
    let is_type = |cell: &String| ["int", "float"].contains(&&*cell.to_lowercase());
    numbers >= 3 || row.cells.iter().any(is_type)
}
