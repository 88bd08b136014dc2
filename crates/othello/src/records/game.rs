//! One game of a file, whatever its format. Each format's module adds the method that writes it.

use plywood_game::{EndedBy, Record, Score, Side};

use crate::{Move, Othello, Position, Square};

/// One game of a file: where it starts, its legal moves, and what the file says about it.
#[derive(Clone, Debug, PartialEq)]
pub struct GameRecord {
    /// The players, the event and the result.
    pub info: Info,
    pub(super) number: usize,
    pub(super) start: Position,
    pub(super) end: Position,
    pub(super) moves: Vec<Move>,
}

/// What a file says about a game beside its moves. What it does not say is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Info {
    /// Who played Black.
    pub black: String,
    /// Who played White.
    pub white: String,
    /// The tournament or the server.
    pub event: String,
    /// When it was played, in the file's own spelling.
    pub date: String,
    /// The result on record. If there is none, a finished game is written with its margin.
    pub verdict: Option<RecordedResult>,
}

/// A result on record, which a komi, the clock or a resignation may part from that on the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RecordedResult {
    /// Black's margin in discs.
    pub margin: f64,
    /// How the game came to its end.
    pub ending: EndedBy,
}

impl Info {
    /// The players, and nothing more.
    pub fn new(black: impl Into<String>, white: impl Into<String>) -> Self {
        Self { black: black.into(), white: white.into(), ..Self::default() }
    }

    /// Who played `side`.
    pub fn name(&self, side: Side) -> &str {
        [&self.black, &self.white][side.index()]
    }

    /// Whether the name of that player has each word of `wanted`, in any order and either case.
    pub fn is_named(&self, side: Side, wanted: &str) -> bool {
        let name = self.name(side).to_lowercase();
        wanted.to_lowercase().split([' ', ',']).all(|word| name.contains(word))
    }
}

impl RecordedResult {
    pub(super) fn normal(margin: impl Into<f64>) -> Self {
        Self { margin: margin.into(), ending: EndedBy::Normal }
    }
}

impl GameRecord {
    /// A game that was played here, to be written out.
    pub fn new(record: &Record<Othello>, info: Info) -> Self {
        let (start, end) = (Position::start_of(record), Position::of(record));
        Self { info, number: 1, start, end, moves: record.moves().to_vec() }
    }

    /// Which of its file's games this is, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The position after the last move.
    pub fn end(&self) -> Position {
        self.end
    }

    /// The moves, passes included.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The squares played, run together as in `f5d6`, with no passes.
    pub fn squares_text(&self) -> String {
        let name = |it: Square| [b'a' + it.column() as u8, b'1' + it.row() as u8].map(char::from);
        self.moves.iter().filter_map(|mv| mv.square()).flat_map(name).collect()
    }

    /// Black's margin on the board, with empty squares going to the winner, if the game is over.
    pub fn margin(&self) -> Option<Score> {
        self.end.board.is_over().then(|| self.end.mover.signed(self.end.board.final_margin()))
    }

    /// The game with each of its positions, to analyse or to play on.
    pub fn record(&self) -> Record<Othello> {
        let mut record = self.start.record();
        self.moves.iter().for_each(|&mv| record.play(mv));
        record
    }

    /// The result on record, or else that on the board.
    pub fn verdict(&self) -> Option<RecordedResult> {
        self.info.verdict.or_else(|| self.margin().map(RecordedResult::normal))
    }
}
