use plywood_game::{Record, Side};

use crate::{Board, Go, Illegal, Move, Position};

/// A game as records and GTP controllers give it: a side may move twice, play may go on after two
/// passes, stones may be set up on the way, and a move may break the rules.
///
/// ```
/// use plywood_game::Notation;
/// use plywood_go::{Go, Illegal, Replay, Rules};
///
/// let go = Go::new("9".parse()?, Rules::default());
/// let mut replay = Replay::new(go);
/// let mut play = |text| replay.play(replay.position().mover, go.parse_move(text).unwrap());
/// assert_eq!(["A2", "A1", "B1", "A1"].map(&mut play)[3], Err(Illegal::Suicide));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay {
    /// The moves since the game last left the rules, with the history of all of it.
    record: Record<Go>,
    /// How many stones Black has captured, and White. A suicide's stones go to the opponent.
    pub prisoners: [usize; 2],
    /// The handicap, once a record has stated it or play has begun. It outlasts any set-up.
    pub(crate) handicap: Option<usize>,
}

impl From<Record<Go>> for Replay {
    fn from(record: Record<Go>) -> Self {
        let history = record.history();
        Self { prisoners: history.prisoners(), handicap: Some(history.handicap), record }
    }
}

impl Replay {
    /// A game on an empty board, with Black to move.
    pub fn new(go: Go) -> Self {
        Self { record: Record::new(go), prisoners: [0; 2], handicap: None }
    }

    /// The present position.
    pub fn position(&self) -> &Position {
        self.record.state()
    }

    /// The moves since the game last left the rules, for a player to choose the next from.
    /// Superko still looks back to the last [`set_up`](Self::set_up).
    pub fn record(&self) -> &Record<Go> {
        &self.record
    }

    /// Replaces the board, and forgets the earlier ones.
    pub fn set_up(&mut self, board: Board, mover: Side) {
        let go = *self.record.game();
        if !self.record.moves().is_empty() {
            self.handicap.get_or_insert(self.record.history().handicap);
        }
        let (position, mut history) = go.set_up(board, mover);
        history.earlier_prisoners = self.prisoners;
        history.handicap = self.handicap.unwrap_or(history.handicap);
        self.record = Record::from_state(go, position, history, mover);
    }

    /// Makes it the turn of `side`, in a game that is not over.
    pub fn give_turn(&mut self, side: Side) {
        if let Some(position) = self.handed_to(side) {
            self.restart_at(position);
        }
    }

    /// Whether `side` could play `mv` now, and if not, why.
    pub fn check(&self, side: Side, mv: Move) -> Result<(), Illegal> {
        let position = self.handed_to(side).unwrap_or(*self.position());
        self.record.game().check(&position, self.record.history(), mv)
    }

    /// Plays `mv` for `side` **even if it is illegal**, and says whether it was. A suicide takes
    /// its stones off the board. Only a move on an occupied point changes nothing.
    pub fn play(&mut self, side: Side, mv: Move) -> Result<(), Illegal> {
        let verdict = self.check(side, mv);
        if verdict != Err(Illegal::Occupied) {
            let is_handicap_stone =
                side == Side::Black && mv != Move::Pass && self.is_opening_run();
            self.give_turn(side);
            let mut standing = self.position().board;
            if let Move::Place(point) = mv {
                standing.set(point, Some(side));
            }
            self.record.play(mv);
            for loser in Side::BOTH {
                let lost = standing.stones(loser) - self.position().board.stones(loser);
                self.prisoners[(!loser).index()] += lost.len();
            }
            if verdict.is_err() {
                self.restart_at(*self.position());
            } else if is_handicap_stone {
                self.start_with_handicap();
            }
        }
        verdict
    }

    /// Whether Black has begun, and White has not yet had a turn. Some programs give a handicap so.
    fn is_opening_run(&self) -> bool {
        let Position { board, mover, passes, .. } = *self.position();
        let placed = board.stones(Side::Black).len();
        let boards = self.record.history().situations().len();
        let is_first_move = placed == 1 && boards == 2;
        let is_in_run = placed == self.record.history().handicap && boards == 1;
        let is_black_alone = board.stones(Side::White).is_empty() && placed > 0;
        mover == Side::White && passes == 0 && is_black_alone && (is_first_move || is_in_run)
    }

    /// Takes the stones on the board for a handicap, unless one has been stated.
    fn start_with_handicap(&mut self) {
        let go = *self.record.game();
        let (position, mut history) = go.set_up(self.position().board, Side::White);
        history.handicap = self.handicap.unwrap_or(position.board.stones(Side::Black).len());
        self.record = Record::from_state(go, position, history, Side::White);
    }

    /// The position in which `side` can move, if that is not the present one.
    fn handed_to(&self, side: Side) -> Option<Position> {
        let now = self.position();
        (now.mover != side || now.is_over()).then(|| Position::new(now.board, side))
    }

    fn restart_at(&mut self, position: Position) {
        let go = *self.record.game();
        let turn_changes = position.mover != self.position().mover;
        let mut history = std::mem::replace(&mut self.record, Record::new(go)).into_history();
        if turn_changes {
            history.push(&position);
        }
        self.record = Record::from_state(go, position, history, position.mover);
    }
}
