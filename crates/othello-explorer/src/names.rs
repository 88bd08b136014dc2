//! What openings are called.

use std::collections::HashMap;
use std::path::Path;

use plywood_files::{FileError, MIB, Row, Table, is_spreadsheet_error, read_text};
use plywood_game::Record;
use plywood_othello::{Board, Othello, Square};

/// Some thirty times the longest list that players keep.
const LARGEST_FILE: u64 = MIB;

/// Names by position, so that they hold in any orientation and after any order of moves.
///
/// ```
/// use plywood_game::Record;
/// use plywood_othello::Othello;
/// use plywood_othello_explorer::OpeningNames;
///
/// let mut game = Record::new(Othello);
/// game.play_text("f5d6c3d3c4f4")?;
/// assert_eq!(OpeningNames::builtin().of(&game), Some("Tiger"));
/// # Ok::<(), plywood_game::IllegalMove>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct OpeningNames(HashMap<Board, String>);

impl OpeningNames {
    /// The names that every player knows.
    pub fn builtin() -> Self {
        let mut names = Self::default();
        names.add_text(Path::new("names"), plywood_data::OPENING_NAMES).expect("they are sound");
        names
    }

    /// Adds a list or a table with moves and a name on each line, in either order. Its names
    /// replace any that are known.
    pub fn add_file(&mut self, path: &Path) -> Result<(), FileError> {
        self.add_text(path, &read_text(path, LARGEST_FILE)?)
    }

    /// The name of just this position.
    pub fn at(&self, board: Board) -> Option<&str> {
        self.0.get(&board.canonical()).map(String::as_str)
    }

    /// The name of the last position of `game` that has one.
    pub fn of(&self, game: &Record<Othello>) -> Option<&str> {
        game.states().iter().rev().find_map(|&board| self.at(board))
    }

    pub(crate) fn add_text(&mut self, path: &Path, text: &str) -> Result<(), FileError> {
        let table = Table::new(text, |row| row.cells.iter().any(|cell| split(cell).is_some()));
        let column = table.column(&["name", "opening"]);
        let mut named = Vec::new();
        for row in table {
            let row = row.map_err(|cause| FileError::at_line(path, cause.line, cause))?;
            // Zebra's file begins with the number of its openings.
            let is_count = named.is_empty() && row.text.parse::<u32>().is_ok();
            if is_count || row.text.starts_with("```") {
                continue;
            }
            let unreadable = |cause| FileError::at_line(path, row.line, cause);
            named.push(read_row(&row, column).map_err(unreadable)?);
        }
        if named.is_empty() {
            return Err(FileError::new(path, format_args!("has no openings: {EXPECTED}")));
        }
        self.0.extend(named);
        Ok(())
    }
}

const EXPECTED: &str = "expected moves and a name, such as f5d6c3d3c4 Tiger";

/// `column` is where a table's heading says that the names are.
fn read_row(row: &Row, column: Option<usize>) -> Result<(Board, String), String> {
    let parts = row.cells.iter().map(|cell| split(cell).unwrap_or((String::new(), cell.clone())));
    let (moves, words): (String, Vec<_>) = parts.unzip();
    let is_name = |words: &&String| words.contains(char::is_alphabetic);
    let headed = column.and_then(|column| words.get(column)).filter(is_name);
    let name = headed.or_else(|| words.iter().find(is_name));
    let name = name.filter(|name| !moves.is_empty() && !is_spreadsheet_error(name));
    let name = name.ok_or(EXPECTED)?.replace(char::is_control, " ");
    let mut game = Record::new(Othello);
    game.play_text(&moves).map_err(|cause| cause.to_string())?;
    Ok((game.state().canonical(), name))
}

/// The moves that `text` begins or ends with, and its other words.
fn split(text: &str) -> Option<(String, String)> {
    let is_gap = |symbol: char| symbol.is_whitespace() || "|:=,;".contains(symbol);
    let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    let leading = words.iter().take_while(|word| are_moves(word)).count();
    let trailing = words.iter().rev().take_while(|word| are_moves(word)).count();
    let (moves, name) = if leading >= trailing.max(1) {
        words.split_at(leading)
    } else {
        let (name, moves) = words.split_at(words.len() - trailing);
        (moves, name)
    };
    (!moves.is_empty()).then(|| (moves.concat(), name.join(" ")))
}

/// A mistyped square counts too, so that it is refused and not taken into the name.
fn are_moves(word: &str) -> bool {
    let starts_with_square = word.get(..2).is_some_and(|start| start.parse::<Square>().is_ok());
    let is_like_square = matches!(word.as_bytes(), [b'A'..=b'z', b'0'..=b'9']);
    starts_with_square && word.chars().all(|it| it.is_ascii_alphanumeric()) || is_like_square
}
