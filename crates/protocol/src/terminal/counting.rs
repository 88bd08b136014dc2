//! What a game adds to the bare exchange of moves.

use plywood_game::{Notation, Record, Score, Side};

/// How a game has come to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The moves are over, and the person has yet to accept the count.
    Counting,
    /// The margin is final.
    Counted,
    /// This side gave up.
    Resignation(Side),
}

/// What a game such as Go has beyond its moves: a count to agree on, and a record to save.
pub trait Counting<G: Notation> {
    /// A line to go under the board.
    fn remark(&self, record: &Record<G>) -> String;

    /// Counts a game that has just ended, and says whether the person may dispute that.
    fn begin_count(&mut self, record: &Record<G>) -> bool;

    /// Changes the group on the point of `mv` from dead to alive or back, if there is one.
    fn change_group(&mut self, record: &Record<G>, mv: G::Move) -> bool;

    /// The board and the count as they stand.
    fn sheet(&self, record: &Record<G>) -> String;

    /// Black's margin by that count.
    fn margin(&self, record: &Record<G>) -> Score;

    /// The text of a file that holds the game.
    fn write(&self, record: &Record<G>, person: Side, ending: Option<Ending>) -> String;
}
