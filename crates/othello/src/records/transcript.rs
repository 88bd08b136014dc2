//! Lists of moves, one game a line or one game over several.
//!
//! Nothing marks where a game ends, so the rules decide: a line continues the game before it if
//! it can and has to, and otherwise begins a new one.

use std::collections::{HashSet, VecDeque};

use plywood_files::{Table, content_lines};

use super::collection::Entry;
use super::errors::Cause;
use super::game::GameRecord;
use super::labels::Label;
use super::replay::{Replay, advance};
use super::transcript_line::{Columns, Line};
use super::words::move_words;
use crate::reading::count_squares;
use crate::{Move, Position};

pub(super) fn recognises(text: &str) -> bool {
    let has_square = |line: &Line| move_words(&line.moves).next().map(count_squares) == Some(1);
    lines(text).any(|(_, line)| match line {
        Ok(line) => line.start.is_some() || has_square(&line),
        Err(cause) => cause != Cause::no_moves(),
    })
}

pub(super) fn games(text: &str) -> impl Iterator<Item = Entry> {
    let labels = labels(text);
    let labelled: HashSet<_> = labels.iter().map(|&(number, _)| number).collect();
    let lines = lines(text).filter(move |(number, _)| !labelled.contains(number));
    let mut lines = Lookahead { lines, held: VecDeque::new() };
    let mut labels = labels.into_iter().peekable();
    std::iter::from_fn(move || {
        let (number, first) = lines.next()?;
        let mut game = first.and_then(|first| read_game(first, &mut lines));
        let next_game = lines.next_number();
        while let Some((_, label)) = labels.next_if(|&(number, _)| number < next_game) {
            if let Ok(game) = &mut game {
                label.add_to(&mut game.info);
            }
        }
        Some((Some(number), game))
    })
}

/// The labelled lines with their numbers, if the first follows the first game. In any other text
/// they may as well belong to the game after them.
fn labels(text: &str) -> Vec<(usize, Label)> {
    let label = |(number, line)| Some((number, Label::read(line)?));
    let labels: Vec<_> = content_lines(text).filter_map(label).collect();
    let follows =
        |(number, _): &(usize, Label)| lines(text).next().is_some_and(|it| it.0 < *number);
    if labels.first().is_some_and(follows) { labels } else { Vec::new() }
}

impl GameRecord {
    /// The game on one line: the squares played, after the start position if that is unusual.
    pub fn to_transcript(&self) -> String {
        match (self.start(), self.squares_text()) {
            (start, squares) if squares.is_empty() => start.to_string(),
            (Position::START, squares) => squares,
            (start, squares) => format!("{start} {squares}"),
        }
    }
}

/// A line's number, and what it has of a game or why it has nothing.
type Numbered = (usize, Result<Line, Cause>);

fn lines(text: &str) -> impl Iterator<Item = Numbered> {
    let table = Table::new(text, |row| match Line::read(row, &Columns::default()) {
        Ok(line) => line.is_some(),
        Err(cause) => cause != Cause::no_moves(),
    });
    let columns = Columns::of(&table);
    let mut follows_prose = false;
    table.filter_map(move |row| {
        let row = match row {
            Ok(row) => row,
            Err(quote) => return Some((quote.line, Err(Cause::bad(quote)))),
        };
        let line = Line::read(&row, &columns).transpose()?;
        // A paragraph is reported once, but each row of a table by itself.
        let is_prose =
            row.cells.len() == 1 && line.as_ref().is_err_and(|it| *it == Cause::no_moves());
        let is_repeat = std::mem::replace(&mut follows_prose, is_prose) && is_prose;
        (!is_repeat).then_some((row.line, line))
    })
}

impl Line {
    /// Where the line's moves lead from `position`, if all are legal.
    fn played_from(&self, position: Position) -> Option<Position> {
        move_words(&self.moves).try_fold(position, |at, word| advance(at, word.parse().ok()?))
    }

    fn first_move_fits(&self, position: Position) -> bool {
        let first = move_words(&self.moves).next().and_then(|word| word.parse::<Move>().ok());
        first.is_some_and(|mv| advance(position, mv).is_some())
    }

    fn is_a_game(&self) -> bool {
        self.start.is_some() || self.played_from(Position::START).is_some()
    }

    fn looks_like_a_start(&self) -> bool {
        self.start.is_some() || self.first_move_fits(Position::START)
    }
}

/// Lines, any number of which can be looked at before they are taken.
struct Lookahead<I> {
    lines: I,
    held: VecDeque<Numbered>,
}

impl<I: Iterator<Item = Numbered>> Lookahead<I> {
    /// A line that is to come, if it could be read.
    fn peek(&mut self, index: usize) -> Option<&Line> {
        while self.held.len() <= index {
            self.held.push_back(self.lines.next()?);
        }
        self.held[index].1.as_ref().ok()
    }

    /// The number of the next line, which after the last is beyond all.
    fn next_number(&mut self) -> usize {
        self.peek(0);
        self.held.front().map_or(usize::MAX, |&(number, _)| number)
    }

    fn next(&mut self) -> Option<Numbered> {
        self.held.pop_front().or_else(|| self.lines.next())
    }

    /// Whether the next line belongs to a game that has reached `position`. `wrapped` says that
    /// the game has taken more than one line already.
    fn continues(&mut self, mut position: Position, wrapped: bool) -> bool {
        let Some(next) = self.peek(0).filter(|line| line.start.is_none()) else { return false };
        if position.board.is_over() {
            return next.played_from(position).is_some();
        }
        if !next.looks_like_a_start() {
            return wrapped || next.first_move_fits(position);
        }
        // `c4 e3` may begin a game or follow `f5 d6`. It follows if a line that cannot begin one
        // comes after it. Each line fills a square or passes, so this ends soon.
        for index in 0.. {
            let Some(line) = self.peek(index).filter(|line| line.start.is_none()) else { break };
            let Some(after) = line.played_from(position).filter(|&it| it != position) else {
                break;
            };
            if wrapped || !line.is_a_game() {
                return true;
            }
            position = after;
        }
        false
    }
}

fn read_game(
    first: Line,
    lines: &mut Lookahead<impl Iterator<Item = Numbered>>,
) -> Result<GameRecord, Cause> {
    let mut replay = Replay::new(first.start.unwrap_or(Position::START));
    let mut moves = first.moves;
    let mut wrapped = false;
    loop {
        if let Err(cause) = replay.play_text(&moves) {
            // The rest of its lines would each be reported as one more bad game.
            while wrapped && lines.peek(0).is_some_and(|rest| !rest.is_a_game()) {
                lines.next();
            }
            return Err(cause);
        }
        match lines.continues(replay.position(), wrapped).then(|| lines.next()).flatten() {
            Some((_, next)) => moves = next?.moves,
            None => return Ok(replay.finish(first.info)),
        }
        wrapped = true;
    }
}
