//! Files of problems: lists, tables, and boards on eight lines.

use std::path::Path;

use plywood_files::{FileError, MIB, Row, Table, UnclosedQuote, is_spreadsheet_error, read_text};

use super::{Problem, Units};
use crate::PositionError;
use crate::reading::{
    diagram_fault, find_position, flatten_diagrams, is_separator, resembles_cells,
};

/// About three million positions.
const LARGEST_FILE: u64 = 256 * MIB;

const SCORE_COLUMNS: [&str; 8] =
    ["score", "exact", "value", "margin", "result", "eval", "label", "diff"];

/// Whole titles, since a "game phase" or a "game result" names no game.
const GAME_COLUMNS: [&str; 6] = ["game", "game id", "game_id", "gameid", "game number", "game no"];

/// A problem, and where it stands.
pub(super) struct Listed {
    pub line: usize,
    pub problem: Problem,
    /// Its cell in the column of games.
    pub game: Option<String>,
}

/// Reads a file of at most 256 MiB, or standard input for `-`: a list or a table of positions, or
/// boards on eight lines. Each problem comes with the number of its line.
pub fn read_problems(path: &Path) -> Result<Vec<(usize, Problem)>, FileError> {
    Ok(read_rows(path, Units::Discs)?.into_iter().map(|row| (row.line, row.problem)).collect())
}

pub(super) fn is_data(line: &str) -> bool {
    line.split(is_separator).any(resembles_cells) || find_position(line).is_some()
}

pub(super) fn read_rows(path: &Path, units: Units) -> Result<Vec<Listed>, FileError> {
    let text = read_text(path, LARGEST_FILE)?;
    let text = flatten_diagrams(&text);
    if let Some((line, cause)) = diagram_fault(&text) {
        return Err(FileError::at_line(path, line, cause));
    }
    if !text.lines().any(is_data) {
        return Err(FileError::new(
            path,
            "has no positions: expected 64 cells and the side to move",
        ));
    }
    let table = Table::new(&text, |row| is_data(row.text));
    let columns = Columns::of(&table);
    let problem = |row: Result<Row, UnclosedQuote>| {
        let row = row.map_err(|quote| FileError::at_line(path, quote.line, quote))?;
        let unreadable = |cause| FileError::at_line(path, row.line, cause);
        let problem = columns.read(&row, units).map_err(unreadable)?;
        let game = columns.game.and_then(|column| row.cells.get(column).cloned());
        Ok(Listed { line: row.line, problem, game })
    };
    let problems: Vec<_> = table.map(problem).collect::<Result<_, _>>()?;
    if problems.is_empty() { Err(FileError::new(path, "has no positions")) } else { Ok(problems) }
}

/// What a table's heading says of its columns.
struct Columns {
    is_named: bool,
    side: Option<usize>,
    score: Option<usize>,
    game: Option<usize>,
}

impl Columns {
    fn of(table: &Table) -> Self {
        Self {
            is_named: !table.heading.is_empty(),
            side: table.column(&["side", "turn", "mover", "to move", "colour", "color"]),
            score: table.column(&SCORE_COLUMNS),
            game: table.heading.iter().position(|it| GAME_COLUMNS.contains(&&*it.to_lowercase())),
        }
    }

    fn read(&self, row: &Row, units: Units) -> Result<Problem, PositionError> {
        let cell = |column: Option<usize>| row.cells.get(column?).map(String::as_str);
        let board = row.cells.iter().find(|cell| find_position(cell).is_some());
        let Some(board) = board.filter(|_| self.is_named) else {
            return Problem::parse(&row.cells.join("\t"), units);
        };
        let side = cell(self.side).filter(|_| Problem::parse(board, units).is_err());
        let mut problem = match side {
            Some(side) => Problem::parse(&format!("{board} {side}"), units)?,
            None => Problem::parse(&without_numbers(row), units)?,
        };
        if let Some(score) = cell(self.score).filter(|score| !score.is_empty()) {
            problem.score = Some(units.parse_score(&score.replace(',', "."))?);
        }
        Ok(problem)
    }
}

/// The cells that may hold a position or a move's score. Under a heading, no other is guessed at.
fn without_numbers(row: &Row) -> String {
    let is_number =
        |cell: &str| cell.trim_start_matches(['+', '-', '−']).starts_with(char::is_numeric);
    let cells = row.cells.iter().filter(|cell| !is_number(cell) && !is_spreadsheet_error(cell));
    cells.cloned().collect::<Vec<_>>().join("\t")
}

#[cfg(test)]
mod tests {
    use plywood_game::Score;

    use super::*;
    use crate::Position;
    use crate::problems::tests::CELLS;

    fn read(text: &str) -> Result<Vec<(Position, Option<Score>)>, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let problems = read_problems(file.path()).map_err(|error| error.to_string())?;
        Ok(problems.into_iter().map(|(_, it)| (it.position, it.score)).collect())
    }

    fn drawn(row: impl Fn(usize, String) -> String) -> Vec<String> {
        (0..8).map(|index| row(index + 1, CELLS[8 * index..][..8].into()) + "\n").collect()
    }

    #[test]
    fn a_table_gives_its_positions_and_their_scores() {
        let position = format!("{CELLS} O").parse().unwrap();
        for text in [
            format!(
                "Endgames of 2024\nid,board,empties,turn,score,note\n7,{CELLS},20,O,-4,\"a, b\""
            ),
            format!("sep=;\nposition;nodes;exact score\n{CELLS} O;12345;-4,0\n;;"),
            format!("Bob\t{CELLS}\twhite\t-4\tround 2"),
            format!("{},O,-4", CELLS.chars().map(String::from).collect::<Vec<_>>().join(",")),
        ] {
            assert_eq!(read(&text), Ok(vec![(position, Some(-4))]), "{text}");
        }
        for (text, cause) in [
            (format!("#N/A,3\n{CELLS} O,4"), "line 1: "),
            (format!("name,position\nfirst,\nsecond,{CELLS} O"), "line 2: "),
            (format!("position,score\n{CELLS} O,#DIV/0!"), "line 2: cannot read \"#DIV/0!\""),
            (format!("{} O\n{CELLS} O", &CELLS[..30]), "line 1: "),
            ("f5d6c3\n".into(), "has no positions"),
        ] {
            assert!(read(&text).unwrap_err().contains(cause), "{text}: {:?}", read(&text));
        }
    }

    #[test]
    fn a_board_may_be_drawn_on_eight_lines() {
        let [black, white]: [(Position, _); 2] =
            ["X", "O"].map(|side| (format!("{CELLS}{side}").parse().unwrap(), None));
        let spaced = |cells: String| cells.chars().flat_map(|cell| [' ', cell]).collect::<String>();
        let bare = drawn(|_, cells| cells).concat();
        let served =
            drawn(|row, cells| format!("| {row}{} {row}", spaced(cells.replace('X', "*"))));
        let letters = "|   A B C D E F G H\n";
        let upside_down: String = served.iter().rev().cloned().collect();
        for text in [
            format!("{bare}O"),
            format!("{} O", bare.trim_end()),
            format!("{letters}{}{letters}|\n|O to move", served.concat()),
            format!("Puzzle 3, White to play\n{upside_down}"),
            format!("{}\nTurn: white", black.0.record().diagram()),
        ] {
            assert_eq!(read(&text), Ok(vec![white]), "{text}");
            assert_eq!(text.parse().map(|it: Problem| it.position), Ok(white.0), "{text}");
        }
        for text in
            [format!("Black to move\n{bare}\nWhite to move\n{bare}"), format!("{bare}X\n\n{bare}O")]
        {
            assert_eq!(read(&text), Ok(vec![black, white]), "{text}");
        }
        let unsaid = read(&format!("\n{bare}")).unwrap_err();
        assert!(unsaid.contains("line 2") && unsaid.contains("write X for Black"), "{unsaid}");
        assert!(read(&format!("X{bare}O")).is_err() && read(&format!("{}O", &bare[9..])).is_err());
    }
}
