//! An 8x8 table of squares, in a program's source or from a spreadsheet.

use plywood_files::{Row, Table};
use plywood_othello::Square;

use super::text::in_units;
use super::{GivenWeights, PHASES, Weights, WeightsError};
use crate::simple::SQUARE_CLASSES;

/// So many numbers in a row are meant for a table.
const FEWEST_NUMBERS: usize = 24;

/// A number, and the line that it is on.
type Number = (f64, usize);

/// The weights of the squares, unless `text` has nothing like a table.
pub(super) fn read(text: &str) -> Option<Result<GivenWeights, WeightsError>> {
    let text = text.replace('\u{2212}', "-");
    let mut runs = if text.contains(['[', '{', '(']) { in_source(&text) } else { Vec::new() };
    if runs.iter().all(|run| run.len() != 64) {
        runs.push(in_spreadsheet(&text));
    }
    let mut tables = runs.iter().filter(|run| run.len() == 64);
    Some(match (tables.next(), tables.next()) {
        (Some(table), None) => by_class(table),
        (Some(one), Some(other)) => {
            let cause = format!("a second table follows that of line {}; keep one", one[0].1);
            Err(fault(other[0].1, cause))
        }
        (None, _) => {
            let longest = runs.iter().max_by_key(|run| run.len());
            let run = longest.filter(|run| run.len() >= FEWEST_NUMBERS)?;
            let shortest_row =
                run.chunk_by(|one, next| one.1 == next.1).min_by_key(|row| row.len())?;
            let (all, here) = (run.len(), shortest_row.len());
            let cause =
                format!("the table has {all} numbers, {here} of them here: expected 8 rows of 8");
            Err(fault(shortest_row[0].1, cause))
        }
    })
}

/// Each run of numbers that only commas, brackets and comments part.
fn in_source(text: &str) -> Vec<Vec<Number>> {
    let mut runs = vec![Vec::new()];
    let mut is_in_comment = false;
    for (number, line) in (1..).zip(text.lines()) {
        if line.split([',', ' ', '\t']).any(|word| in_brackets(word).is_some()) {
            runs.push(Vec::new());
            continue;
        }
        // The sizes in `table[8][8] {` are not among its numbers.
        let line = line.replace("] {", "]{").replace("]{", "]={").replace('=', " = ");
        let line = line
            .replace("/*", " /* ")
            .replace("*/", " */ ")
            .replace('#', " //")
            .replace("//", " // ");
        let words = line.split(|it: char| it.is_whitespace() || ",[]{}()".contains(it));
        for word in words.filter(|word| !word.is_empty()) {
            match word {
                "/*" | "*/" => is_in_comment = word == "/*",
                _ if is_in_comment => {}
                "//" => break,
                _ => match parse(word.trim_end_matches(['f', 'F', 'L'])) {
                    Some(value) => {
                        runs.last_mut().expect("it begins with one").push((value, number))
                    }
                    None => runs.push(Vec::new()),
                },
            }
        }
    }
    runs
}

/// The numbers of its rows, less any that count the rows and the columns.
fn in_spreadsheet(text: &str) -> Vec<Number> {
    let numbers = |row: &Row| {
        let words = row.cells.iter().flat_map(|cell| cell.split_whitespace());
        let number = |word: &str| in_brackets(word).or_else(|| parse(&word.replace(',', ".")));
        Vec::from_iter(words.filter_map(|word| Some((number(word)?, row.line))))
    };
    let table = Table::new(text, |row| numbers(row).len() >= 7).flatten();
    let mut rows = Vec::from_iter(table.map(|row| numbers(&row)));
    // Other lines may have a few numbers, as those of a weights file do.
    rows.retain(|row| row.len() > 4);
    let is_count = |numbers: &[Number]| {
        numbers.len() == 8
            && numbers.windows(2).all(|pair| (pair[1].0 - pair[0].0).abs() == 1.0)
            && (numbers[7].0 - numbers[0].0).abs() == 7.0
    };
    if rows.len() == 9 && is_count(&rows[0]) {
        rows.remove(0);
    }
    let firsts = Vec::from_iter(rows.iter().map(|row| row[0]));
    rows.iter().flat_map(|row| &row[usize::from(is_count(&firsts))..]).copied().collect()
}

/// Accountants write -20 as (20).
fn in_brackets(word: &str) -> Option<f64> {
    let inside = parse(&word.strip_prefix('(')?.strip_suffix(')')?.replace(',', "."))?;
    (inside > 0.0).then_some(-inside)
}

fn parse(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

fn by_class(table: &[Number]) -> Result<GivenWeights, WeightsError> {
    let mut given = GivenWeights(Default::default());
    for (class, weights) in SQUARE_CLASSES.into_iter().zip(&mut given.0) {
        let first = class.first().expect("no class is empty");
        let at = |square: Square| table[square.index()];
        let (value, line) = at(first);
        if let Some(odd) = class.into_iter().find(|&square| at(square).0 != value) {
            let (other, line) = at(odd);
            let cause =
                format!("{odd} is {other}, but {first} is {value}: a table must be symmetrical");
            return Err(fault(line, cause));
        }
        let most = Weights::LIMIT / Weights::UNITS_PER_DISC;
        let too_large = || fault(line, format!("{first} must be from -{most} to {most}"));
        *weights = Some([in_units(value).ok_or_else(too_large)?; PHASES.len()]);
    }
    Ok(given)
}

fn fault(line: usize, cause: String) -> WeightsError {
    WeightsError { line: Some(line), cause }
}
