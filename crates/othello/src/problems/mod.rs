//! A position with any scores that are known for it, as one line of text has them.

mod file;
mod scored;

use std::str::FromStr;

use plywood_files::is_spreadsheet_error;
use plywood_game::{NotationError, Score};

pub use self::file::read_problems;
pub use self::scored::{ScoredPosition, has_positions, number_games, read_scored_positions};
use crate::reading::{find_position, flatten_diagrams, is_name, is_separator, split_position};
use crate::{Move, Position, PositionError};

const COMMENT_MARKS: [&str; 3] = ["#", "%", "//"];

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
/// # Ok::<(), plywood_othello::PositionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The position.
    pub position: Position,
    /// Its value: a number that follows it, or else the best of `move_scores`.
    pub score: Option<Score>,
    /// The values of some of its moves, written as in OBF: `; g8:+18; h1:+12`.
    pub move_scores: Vec<(Move, Score)>,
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

impl From<Position> for Problem {
    fn from(position: Position) -> Self {
        Self { position, score: None, move_scores: Vec::new() }
    }
}

impl FromStr for Problem {
    type Err = PositionError;

    /// Names may stand before the position, and remarks after it. A tab or a semicolon ends one.
    fn from_str(text: &str) -> Result<Self, PositionError> {
        Self::parse(text, Units::Discs)
    }
}

impl Problem {
    fn parse(text: &str, units: Units) -> Result<Self, PositionError> {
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

    pub(super) const CELLS: &str =
        "O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X--------";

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
}
