//! What the referee of each game sends and takes.

use plywood_game::{Notation, Record, Side};
use plywood_othello::{Othello, Square};
use plywood_tictactoe::TicTacToe;

/// A game that CodinGame has.
pub trait CodinGame: Notation {
    /// The lines of a turn. `answered` is the number of moves up to the bot's last answer, if it has
    /// given one.
    fn input(
        record: &Record<Self>,
        answered: Option<usize>,
        is_expert: bool,
    ) -> Result<Vec<String>, String>;

    /// The move in an `answer`, in this game's notation, and whether the bot says that it is an expert.
    fn read_answer(&self, answer: &str) -> (String, bool);
}

impl CodinGame for Othello {
    fn input(
        record: &Record<Self>,
        answered: Option<usize>,
        is_expert: bool,
    ) -> Result<Vec<String>, String> {
        let (board, mover) = (record.state(), record.mover());
        let cell = |square| match (board.mover().contains(square), board.empty().contains(square)) {
            (_, true) => '.',
            (is_own, _) if is_own == (mover == Side::Black) => '0',
            _ => '1',
        };
        let cells = Vec::from_iter(Square::all().map(cell));
        let mut lines = Vec::new();
        if answered.is_none() {
            lines.extend([mover.index(), 8].map(|number| number.to_string()));
        }
        lines.extend(cells.chunks(8).map(String::from_iter));
        if let Some(answered) = answered.filter(|_| is_expert) {
            let replies = record.moves()[answered..].iter().step_by(2);
            lines.push(replies.map(|mv| format!("{mv};")).collect());
        }
        lines.push(board.moves().count().to_string());
        lines.extend(board.moves().into_iter().map(|square| square.to_string()));
        Ok(lines)
    }

    fn read_answer(&self, answer: &str) -> (String, bool) {
        let action = answer.split_once("MSG").map_or(answer, |(action, _)| action);
        (action.replace("EXPERT", "").trim().to_owned(), action.contains("EXPERT"))
    }
}

impl CodinGame for TicTacToe {
    fn input(
        record: &Record<Self>,
        answered: Option<usize>,
        _: bool,
    ) -> Result<Vec<String>, String> {
        let (game, columns) = (record.game(), record.game().size().columns);
        let is_set_up = record.states()[0] != *Record::new(*game).state();
        if is_set_up || answered.is_none() && record.moves().len() > 1 {
            return Err("cannot be told any move but its opponent's last".to_owned());
        }
        let write = |index: usize| format!("{} {}", index / columns, index % columns);
        let last = record.moves().last().map_or("-1 -1".to_owned(), |cell| write(cell.index()));
        let legal = Vec::from_iter(record.legal_moves().map(|cell| write(cell.index())));
        Ok([vec![last, legal.len().to_string()], legal].concat())
    }

    /// A message may follow the row and the column.
    fn read_answer(&self, answer: &str) -> (String, bool) {
        let (size, mut words) = (self.size(), answer.split_whitespace());
        let mut below = |limit| words.next()?.parse().ok().filter(|&number: &usize| number < limit);
        let index = below(size.all_rows()).zip(below(size.columns));
        let text = index.map(|(row, column)| (row * size.columns + column).to_string());
        // A lone number must not pass for a cell's.
        (text.unwrap_or_else(|| format!("({answer})")), false)
    }
}
