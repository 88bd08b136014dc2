//! Finds the game in one line of a transcript, or in one row of a table of games.

use plywood_files::{Row, Table, is_spreadsheet_error};

use super::errors::Cause;
use super::game::Info;
use super::words::move_words;
use crate::reading::{count_squares, find_position, is_name, split_position};
use crate::{Move, Position};

/// A cell with more moves than this holds a whole game, and not a turn of one.
const MOVES_IN_A_TURN: usize = 2;

/// What a line has of a game.
#[derive(Default)]
pub(super) struct Line {
    /// The position that it begins with, if it begins with one.
    pub start: Option<Position>,
    pub moves: String,
    pub info: Info,
}

/// The columns that a table's heading names.
#[derive(Default)]
pub(super) struct Columns {
    moves: Option<usize>,
    /// The next column after that which has a name.
    after_moves: Option<usize>,
    /// Those of Black, White, the event and the date.
    info: [Option<usize>; 4],
}

impl Columns {
    pub fn of(table: &Table) -> Self {
        let moves = table.column(&["moves", "transcript", "sequence", "kifu"]);
        let named = table.heading.iter().enumerate().filter(|(_, name)| !name.is_empty());
        let after_moves = named.map(|(column, _)| column).find(|&column| Some(column) > moves);
        let info: [&[&str]; 4] =
            [&["black"], &["white"], &["event", "tournament"], &["date", "year"]];
        Self { moves, after_moves, info: info.map(|names| table.column(names)) }
    }

    /// The cells under the heading of the moves, unless they hold only a count of those.
    fn moves<'a>(&self, row: &'a Row) -> Option<&'a [String]> {
        let end = self.after_moves.unwrap_or(usize::MAX).min(row.cells.len());
        let cells = row.cells.get(self.moves?..end).unwrap_or_default();
        cells.first().is_none_or(|cell| cell.parse::<u32>().is_err()).then_some(cells)
    }

    fn info(&self, row: &Row) -> Info {
        let cell = |column: Option<usize>| row.cells.get(column?).cloned();
        let [black, white, event, date] = self.info.map(|column| cell(column).unwrap_or_default());
        // Such a column may count discs.
        let name = |cell: String| if cell.parse::<u8>().is_ok() { String::new() } else { cell };
        Info { event, date, ..Info::new(name(black), name(white)) }
    }
}

impl Line {
    /// There is none in a line of mere numbers, such as a result.
    pub fn read(row: &Row, columns: &Columns) -> Result<Option<Self>, Cause> {
        let cells = row.cells.join("\t");
        let position = find_position(&cells).map(split_position).transpose().map_err(Cause::bad)?;
        let start = position.map(|(start, _)| start);
        let mut info = Info::default();
        let moves = match (columns.moves(row), position) {
            (Some(own), _) if own.first().is_none_or(|cell| find_position(cell).is_none()) => {
                info = columns.info(row);
                check_gaps(own)?;
                move_words(&own.join(" ")).collect::<Vec<_>>().join(" ")
            }
            (_, Some((_, rest))) => {
                // In a file of positions, the scores of moves come next.
                let rest = rest.split(['\t', ';']).take_while(|cell| !cell.contains(':'));
                among_cells(&rest.collect::<Vec<_>>())?
            }
            _ if is_all_moves(row.text) => {
                check_gaps(&row.cells)?;
                row.text.to_owned()
            }
            _ => among_cells(&row.cells)?,
        };
        match (start, moves.is_empty()) {
            (None, true) if row.cells.len() == 1 && move_words(row.text).next().is_none() => {
                Ok(None)
            }
            (None, true) => Err(Cause::no_moves()),
            _ => Ok(Some(Self { start, moves, info })),
        }
    }
}

fn is_move(word: &str) -> bool {
    word.parse::<Move>().is_ok()
}

fn is_all_moves(text: &str) -> bool {
    move_words(text).next().is_some() && move_words(text).all(is_move)
}

/// The moves in `cells`, without the names and remarks around them. A word that is in doubt
/// stays, so that it is reported and no game is cut short.
fn among_cells(cells: &[impl AsRef<str>]) -> Result<String, Cause> {
    let cells: Vec<_> = cells.iter().map(AsRef::as_ref).collect();
    let counts: Vec<_> = cells.iter().map(|cell| count_moves(cell)).collect();
    let first = [2, 1].iter().find_map(|least| counts.iter().position(|count| count >= least));
    let Some(first) = first else {
        return Ok(damaged_moves(&cells).unwrap_or_default().to_owned());
    };

    let after = &cells[first + 1..];
    let length = if counts[first] > MOVES_IN_A_TURN {
        after.iter().take_while(|cell| is_all_moves(cell)).count()
    } else {
        let is_remark = |cell: &str| !is_all_moves(cell) && cell.split(' ').any(is_name);
        let last_moves = after.iter().rposition(|cell| is_all_moves(cell)).map_or(0, |at| at + 1);
        last_moves + after[last_moves..].iter().take_while(|cell| !is_remark(cell)).count()
    };
    let own = &cells[first..=first + length];
    check_gaps(own)?;
    Ok(without_names(&own.join(" ")).join(" "))
}

/// The words of `text` from its first move on, up to a name that has no move after it.
fn without_names(text: &str) -> Vec<&str> {
    let words: Vec<_> = move_words(text).collect();
    let first = words.iter().position(|word| count_squares(word) > 0 && !is_name(word));
    let words = &words[first.unwrap_or(words.len())..];
    let end = words.iter().rposition(|word| is_move(word)).map_or(0, |last| last + 1);
    let doubtful = words[end..].iter().take_while(|word| !is_name(word)).count();
    words[..end + doubtful].to_vec()
}

/// One square in a sentence is no game.
fn count_moves(cell: &str) -> usize {
    let count = without_names(cell).into_iter().take_while(|word| is_move(word)).count();
    if count == 1 && move_words(cell).any(is_name) { 0 } else { count }
}

/// A cell that was meant to hold moves, though it begins with none.
fn damaged_moves<'a>(cells: &[&'a str]) -> Option<&'a str> {
    let is_damaged =
        |word: &str| is_spreadsheet_error(word) || count_squares(word) > 1 && !is_name(word);
    match *cells {
        [only] if move_words(only).next().is_some() && !move_words(only).any(is_name) => Some(only),
        _ => cells.iter().copied().find(|cell| cell.split(' ').any(is_damaged)),
    }
}

/// Refuses an empty cell among cells of moves. Many such cells only line the others up.
fn check_gaps(cells: &[impl AsRef<str>]) -> Result<(), Cause> {
    let cells: Vec<_> = cells.iter().map(AsRef::as_ref).collect();
    let first = cells.iter().position(|cell| is_all_moves(cell));
    let last = cells.iter().rposition(|cell| is_all_moves(cell));
    let (Some(first), Some(last)) = (first, last) else { return Ok(()) };
    let gaps: Vec<_> = (first..last).filter(|&index| cells[index].is_empty()).collect();
    if gaps.is_empty() || 2 * gaps.len() >= last - first {
        return Ok(());
    }
    let before = cells[gaps[0] - 1];
    Err(Cause::Bad(format!("the cell after {before:?} is empty: expected a move or \"pass\"")))
}
