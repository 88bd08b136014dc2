//! Files of positions, with any scores that are known for them.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use plywood_files::{
    FileError, MIB, Row, Table, UnclosedQuote, decode_text, is_spreadsheet_error, read_text,
};
use plywood_game::{NotationError, Score};

use crate::reading::{
    diagram_fault, find_position, flatten_diagrams, is_name, is_separator, resembles_cells,
    split_position,
};
use crate::{Move, Position, PositionError};

/// About three million positions.
const LARGEST_FILE: u64 = 256 * MIB;
const COMMENT_MARKS: [&str; 3] = ["#", "%", "//"];
const SCORE_COLUMNS: [&str; 8] =
    ["score", "exact", "value", "margin", "result", "eval", "label", "diff"];

/// What Edax writes after the last move's score.
const NO_MOVE: &str = "--:-127";

/// A position, and what its line claims about it. Scores are exact, for the side to move.
///
/// ```
/// use plywood_othello::Problem;
///
/// let line = "O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X-------- X; A2:+38; C7:+36;";
/// let problem: Problem = line.parse()?;
/// assert_eq!((problem.score, problem.move_scores.len()), (Some(38), 2));
/// # Ok::<(), plywood_othello::ProblemError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The position.
    pub position: Position,
    /// Its value: a number that follows it, or else the best of `move_scores`.
    pub score: Option<Score>,
    /// The values of some of its moves, written as in OBF: `; g8:+18; h1:+12`.
    pub move_scores: Vec<(Move, Score)>,
}

/// Why a line is not a [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// The position cannot be read.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// What follows it cannot be read.
    #[error(transparent)]
    Score(#[from] NotationError),
}

/// Reads a file of at most 256 MiB, or standard input for `-`: a list or a table of positions, or
/// boards on eight lines. Each problem comes with the number of its line.
pub fn read_problems(path: &Path) -> Result<Vec<(usize, Problem)>, FileError> {
    read_in_units(path, Units::Discs)
}

/// Reads such a file of positions that all have a score, which may be an estimate with a fraction.
/// A file with no position in its first 64 KiB is of another kind, and gives none.
pub fn read_scored_positions(path: &Path) -> Result<Option<Vec<(Position, f32)>>, FileError> {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(1 << 16).read_to_end(&mut start));
    read.map_err(|cause| FileError::new(path, format_args!("cannot be read: {cause}")))?;
    if !flatten_diagrams(&decode_text(start)).lines().any(is_data) {
        return Ok(None);
    }
    let scored = |(line, problem): (usize, Problem)| {
        let score = problem.score.ok_or_else(|| FileError::at_line(path, line, "has no score"))?;
        Ok((problem.position, score as f32 / Units::Thousandths.per_disc()))
    };
    read_in_units(path, Units::Thousandths)?
        .into_iter()
        .map(scored)
        .collect::<Result<_, _>>()
        .map(Some)
}

fn is_data(line: &str) -> bool {
    line.split(is_separator).any(resembles_cells) || find_position(line).is_some()
}

/// What scores are read as. An exact one is a whole number of discs.
#[derive(Clone, Copy, PartialEq)]
enum Units {
    Discs,
    Thousandths,
}

impl Units {
    fn per_disc(self) -> f32 {
        if self == Self::Discs { 1.0 } else { 1000.0 }
    }

    fn parse_score(self, text: &str) -> Result<Score, NotationError> {
        let is_score =
            |discs: &f32| discs.abs() <= 64.0 && (discs.fract() == 0.0 || self != Self::Discs);
        let discs = text.replace('−', "-").parse().ok().filter(is_score);
        let score = discs.map(|discs| (discs * self.per_disc()).round() as Score);
        score.ok_or_else(|| NotationError::new(text, "a score from -64 to +64"))
    }
}

fn read_in_units(path: &Path, units: Units) -> Result<Vec<(usize, Problem)>, FileError> {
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
        let problem =
            columns.read(&row, units).map_err(|cause| FileError::at_line(path, row.line, cause));
        Ok((row.line, problem?))
    };
    let problems: Vec<_> = table.map(problem).collect::<Result<_, _>>()?;
    if problems.is_empty() { Err(FileError::new(path, "has no positions")) } else { Ok(problems) }
}

/// What a table's heading says of its columns.
struct Columns {
    is_named: bool,
    side: Option<usize>,
    score: Option<usize>,
}

impl Columns {
    fn of(table: &Table) -> Self {
        Self {
            is_named: !table.heading().is_empty(),
            side: table.column(&["side", "turn", "mover", "to move", "colour", "color"]),
            score: table.column(&SCORE_COLUMNS),
        }
    }

    fn read(&self, row: &Row, units: Units) -> Result<Problem, ProblemError> {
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

impl From<Position> for Problem {
    fn from(position: Position) -> Self {
        Self { position, score: None, move_scores: Vec::new() }
    }
}

impl FromStr for Problem {
    type Err = ProblemError;

    /// Names may stand before the position, and remarks after it. A tab or a semicolon ends one.
    fn from_str(text: &str) -> Result<Self, ProblemError> {
        Self::parse(text, Units::Discs)
    }
}

impl Problem {
    fn parse(text: &str, units: Units) -> Result<Self, ProblemError> {
        let text = flatten_diagrams(text);
        let (position, rest) = split_position(find_position(&text).unwrap_or(&text))?;
        let mut problem = Self::from(position);
        let rest = without_comment(rest).replace(": ", ":");
        for (index, cell) in rest.split(['\t', ';']).enumerate() {
            let words = cell.split(is_separator).filter(|word| !word.is_empty());
            // The number of "round 2" or "12 moves" is no score.
            let is_remark = index > 0 && words.clone().any(is_name);
            for word in words.take_while(|word| !is_name(word) || word.starts_with("pass:")) {
                if !is_remark || word.contains(':') {
                    problem.add_claim(word, units)?;
                }
            }
        }
        let best = problem.move_scores.iter().map(|&(_, score)| score).max();
        problem.score = problem.score.or(best);
        Ok(problem)
    }

    fn add_claim(&mut self, word: &str, units: Units) -> Result<(), NotationError> {
        match word.split_once(':') {
            _ if word == NO_MOVE => {}
            Some((mv, score)) => self.move_scores.push((mv.parse()?, units.parse_score(score)?)),
            // A best move with no score claims nothing that is checked.
            None if word.parse::<Move>().is_ok() => {}
            None if self.score.is_none() => self.score = Some(units.parse_score(word)?),
            None => {
                let expected =
                    "a move's score, as in g8:+18, or a heading that names the score's column";
                return Err(NotationError::new(word, expected));
            }
        }
        Ok(())
    }
}

fn without_comment(line: &str) -> &str {
    let begins_comment = |rest: &str| {
        COMMENT_MARKS.iter().any(|mark| rest.starts_with(mark)) && !is_spreadsheet_error(rest)
    };
    let mut marks = line.match_indices(['#', '%', '/']).map(|(index, _)| index);
    marks.find(|&index| begins_comment(&line[index..])).map_or(line, |index| &line[..index])
}

#[cfg(test)]
mod tests {
    use super::*;

    const CELLS: &str = "O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X--------";

    #[test]
    fn a_line_reads_the_same_however_it_is_written() {
        let expected: Problem = format!("{CELLS} X\t38").parse().unwrap();
        let spaced: Vec<_> = (0..8).map(|row| &CELLS[8 * row..][..8]).collect();
        for line in [
            format!("{CELLS}X +38"),
            format!("{}b;38; % a comment", CELLS.to_lowercase().replace('-', ".")),
            format!("\"{} Black\",38.0", CELLS.replace('X', "*").replace('O', "W")),
            format!("{} * 38", spaced.join(" ")),
            format!("BO[8 {} *] 38", spaced.join(" ").replace('X', "*")),
            format!("Black,{CELLS},38"),
            format!("ffo40 {CELLS} X; 38; --:-127; 12 moves deep"),
        ] {
            assert_eq!(line.parse(), Ok(expected.clone()), "{line}");
        }
    }

    #[test]
    fn a_bad_line_is_refused_with_its_cause() {
        for (line, cause) in [
            (format!("{CELLS}; A2:+38"), "write X for Black or O for White"),
            (format!("{CELLS} X;#N/A"), "\"#N/A\": expected a score"),
            (format!("{} X; A2:+38", &CELLS[1..]), "has 63 cells"),
            (format!("{CELLS} 0"), "'0' is not a side to move"),
            (format!("{CELLS} X; A9:+38"), "\"A9\": expected a square"),
            (format!("{CELLS} X; A2:+99"), "\"+99\": expected a score"),
            (format!("?{} X", &CELLS[1..]), "'?' on a1 is not a cell"),
        ] {
            let message = line.parse::<Problem>().unwrap_err().to_string();
            assert!(message.contains(cause), "{line}: {message}");
        }
    }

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
