//! Tables, as spreadsheets and people save them.
//!
//! A plain list is a table of one column, so every format with an item on each line is read here.

mod rows;

use std::collections::VecDeque;

use self::rows::Rows;
use crate::is_spreadsheet_error;

/// How many lines are looked at for the separator, and how many may come before the data.
const PROBE_LINES: usize = 100;

/// A row that holds something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row<'a> {
    /// The line that it begins on, from 1.
    pub line: usize,
    /// The row as it was written.
    pub text: &'a str,
    /// Its cells, trimmed and without their quotes.
    pub cells: Vec<String>,
}

/// A quotation mark that would take all the lines after it into one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a quotation mark opens a cell, and none closes it")]
pub struct UnclosedQuote {
    /// The line that its row begins on, from 1.
    pub line: usize,
}

/// The rows of a table, after its title and its heading. Empty rows and comments are left out.
///
/// ```
/// use plywood_files::Table;
///
/// let text = "Openings\n\nname;moves\n\"Tiger; main\";c4e3\n;\n#N/A;f5";
/// let table = Table::new(text, |row| row.text.contains(['3', '5']));
/// assert_eq!(table.column(&["moves"]), Some(1));
/// let names: Vec<_> = table.flatten().map(|row| (row.line, row.cells[0].clone())).collect();
/// assert_eq!(names, [(4, "Tiger; main".into()), (6, "#N/A".into())]);
/// ```
#[derive(Debug)]
pub struct Table<'a> {
    /// The name of each column, or none if there is no heading.
    pub heading: Vec<String>,
    /// The rows that were read to find where the data begin.
    first_rows: VecDeque<Result<Row<'a>, UnclosedQuote>>,
    rows: Rows<'a>,
}

impl<'a> Table<'a> {
    /// Reads text whose lines end with `\n`. Rows of words before the first that `is_data` are its
    /// title and its heading.
    pub fn new(text: &'a str, is_data: impl Fn(&Row) -> bool) -> Self {
        let mut rows = Rows::new(text);
        let mut first_rows = VecDeque::new();
        let mut heading = Vec::new();
        for row in rows.by_ref().take(PROBE_LINES) {
            let data = row.as_ref().ok().filter(|row| is_data(row));
            let data_width = data.map(Row::filled);
            first_rows.push_back(row);
            if let Some(data_width) = data_width {
                heading = take_preamble(&mut first_rows, data_width);
                break;
            }
        }
        Self { heading, first_rows, rows }
    }

    /// The column that has the first of these `names`, which are in lower case. It may be one word
    /// of the column's name, unless another column has just that name.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        let heading: Vec<_> = self.heading.iter().map(|name| name.to_lowercase()).collect();
        names.iter().find_map(|&name| {
            let has_word =
                |own: &String| own.split(|c: char| !c.is_alphanumeric()).any(|word| word == name);
            let exact = heading.iter().position(|own| own == name);
            exact.or_else(|| heading.iter().position(has_word))
        })
    }
}

impl<'a> Iterator for Table<'a> {
    type Item = Result<Row<'a>, UnclosedQuote>;

    fn next(&mut self) -> Option<Self::Item> {
        // Files that were joined end to end repeat their heading.
        let is_heading = |row: &Self::Item| row.as_ref().is_ok_and(|row| row.cells == self.heading);
        self.first_rows.pop_front().or_else(|| self.rows.find(|row| !is_heading(row)))
    }
}

impl Row<'_> {
    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// Whether it has words, and nothing that stands for a lost value.
    fn is_prose(&self) -> bool {
        let is_underline = self.text.chars().all(|c| "-=_+ ".contains(c));
        (self.text.contains(char::is_alphabetic) || is_underline)
            && !self.cells.iter().any(|cell| is_spreadsheet_error(cell))
    }

    /// Whether it can name the columns of rows with `width` filled cells, but for an index's.
    fn can_head(&self, width: usize) -> bool {
        let unnamed = usize::from(self.cells[0].is_empty());
        let is_value = |cell: &String| cell.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        width > 1 && self.filled() + unnamed >= width && !self.cells.iter().any(is_value)
    }
}

/// Removes the title and the heading from `rows`, whose last is data, and returns the heading.
/// What follows a heading is data even if it does not look so, and is left to be reported.
fn take_preamble(rows: &mut VecDeque<Result<Row, UnclosedQuote>>, width: usize) -> Vec<String> {
    let mut heading = Vec::new();
    while rows.len() > 1
        && let Some(Ok(row)) = rows.front()
        && row.is_prose()
    {
        if row.can_head(width) {
            heading.clone_from(&row.cells);
        } else if !heading.is_empty() && row.text.contains(char::is_alphanumeric) {
            break;
        }
        rows.pop_front();
    }
    heading
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<Result<(usize, Vec<String>), usize>> {
        let table = Table::new(text, |row| row.text.contains("f5"));
        table.map(|row| row.map(|row| (row.line, row.cells)).map_err(|quote| quote.line)).collect()
    }

    #[test]
    fn a_table_reads_the_same_however_it_was_saved() {
        for text in [
            "a b,f5\nc,d6",
            "\"a b\",\"f5\"\n\n,\n\"c\",\"d6\"\n",
            "sep=:\nname:moves\na b:f5\nc:d6",
            "Games, by round\n;\nname;moves\na b;f5\nname;moves\nc;d6",
            "# one, two\nname\tmoves\na b\tf5\n% none\nc\td6",
            "name | moves\n-----|------\na b  | f5\nc    | d6",
            "a b    f5\nc      d6",
        ] {
            let cells: Vec<_> = read(text).into_iter().map(|row| row.unwrap().1).collect();
            assert_eq!(cells, [["a b", "f5"], ["c", "d6"]], "{text}");
        }
    }

    #[test]
    fn a_row_that_lost_a_value_is_neither_a_comment_nor_a_title() {
        for first in ["#N/A,x", "#DIV/0!,x", "#1,2", "7,", "name,moves\nTiger,"] {
            let rows = read(&format!("{first}\nb,f5"));
            assert_eq!(rows.len(), 2, "{first}");
        }
    }

    #[test]
    fn rows_know_their_lines_and_an_open_quote_hides_none_in_silence() {
        let rows = read("sep=,\n\nf5,\"two\nlines\"\n\n\nd6\nc3,\"open\nd3");
        let lines: Vec<_> = rows.into_iter().map(|row| row.map(|(line, _)| line)).collect();
        assert_eq!(lines, [Ok(3), Ok(7), Err(8)]);
    }
}
