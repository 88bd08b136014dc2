//! Cuts text into rows and cells, by whichever separator it has.

use csv::{Reader, ReaderBuilder, StringRecord};

use super::{PROBE_LINES, Row, UnclosedQuote};
use crate::content_lines;
use crate::text::is_comment;

/// In the order in which they win a tie: a comma is the likeliest to be part of a cell.
const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b'|'];

/// Where there is none of those, columns are lined up with spaces.
const COLUMN_GAP: &str = "  ";

#[derive(Debug)]
pub(super) struct Rows<'a> {
    text: &'a str,
    separator: Option<u8>,
    reader: Reader<&'a [u8]>,
    record: StringRecord,
    /// Where the last row ended, as an offset and as a line.
    offset: usize,
    line: usize,
}

impl<'a> Rows<'a> {
    pub fn new(whole: &'a str) -> Self {
        let (first, rest) = whole.split_once('\n').unwrap_or((whole, ""));
        let declared =
            first.trim_matches('"').strip_prefix("sep=").and_then(|it| it.bytes().next());
        let (text, line, separator) = match declared.filter(u8::is_ascii) {
            Some(separator) => (rest, 2, Some(separator)),
            None => (whole, 1, commonest_separator(whole)),
        };
        let reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator.unwrap_or(SEPARATORS[0]))
            .from_reader(text.as_bytes());
        Self { text, separator, reader, record: StringRecord::new(), offset: 0, line }
    }

    fn read(&mut self) -> Option<Result<Row<'a>, UnclosedQuote>> {
        // Text that is cut at ASCII characters stays text, so reading cannot fail.
        self.reader.read_record(&mut self.record).ok().filter(|&found| found)?;
        let end = self.reader.position().byte() as usize;
        let written = &self.text[self.offset..end];
        let blank_lines = written.len() - written.trim_start_matches('\n').len();
        let line = self.line + blank_lines;
        self.offset = end;
        self.line += written.matches('\n').count();

        let text = written.trim();
        if text.contains('\n') && !text.matches('"').count().is_multiple_of(2) {
            return Some(Err(UnclosedQuote { line }));
        }
        let cells = match (self.separator, self.record.len()) {
            (None, 1) => aligned_cells(&self.record[0]),
            _ => self.record.iter().map(|cell| cell.trim().to_owned()).collect(),
        };
        Some(Ok(Row { line, text, cells }))
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Result<Row<'a>, UnclosedQuote>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_void = |row: &Row| {
            let first = row.cells.iter().find(|cell| !cell.is_empty() && !is_rule(row, cell));
            first.is_none_or(|first| is_comment(first) && !is_numbered(row, first))
        };
        std::iter::from_fn(|| self.read()).find(|row| !row.as_ref().is_ok_and(is_void))
    }
}

/// Whether `cell` is part of a line that is drawn across a table.
fn is_rule(row: &Row, cell: &str) -> bool {
    row.cells.len() > 1 && cell.len() > 2 && cell.chars().all(|c| "-=:".contains(c))
}

/// Whether `row` has a number such as `#12` for its `first` cell, and more after it.
fn is_numbered(row: &Row, first: &str) -> bool {
    first.strip_prefix('#').is_some_and(|number| number.parse::<u64>().is_ok()) && row.filled() > 1
}

fn aligned_cells(line: &str) -> Vec<String> {
    let cells = line.split(COLUMN_GAP).map(str::trim);
    cells.filter(|cell| !cell.is_empty()).map(str::to_owned).collect()
}

/// The separator that most lines have outside quotation marks, if any line has one.
fn commonest_separator(text: &str) -> Option<u8> {
    let lines: Vec<_> = content_lines(text).take(PROBE_LINES).collect();
    let count = |separator| lines.iter().filter(|(_, line)| has_unquoted(line, separator)).count();
    let commonest = SEPARATORS.into_iter().rev().max_by_key(|&separator| count(separator));
    commonest.filter(|&separator| count(separator) > 0)
}

fn has_unquoted(line: &str, separator: u8) -> bool {
    line.split('"').step_by(2).any(|part| part.contains(char::from(separator)))
}
