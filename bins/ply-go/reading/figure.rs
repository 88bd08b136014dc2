//! A line of play as books print it.

use plywood_go::{Board, Move};

use crate::wording::name;

/// The board with the `moves` numbered on it, and notes for those that it cannot show.
pub fn numbered(board: &Board, moves: &[Move]) -> String {
    let number = |point| {
        let first = moves.iter().position(|&mv| mv == Move::Place(point));
        first.filter(|_| board.get(point).is_none()).map(|index| index + 1)
    };
    let note = |(nth, mv): (usize, &Move)| match *mv {
        Move::Place(point) if number(point) == Some(nth) => None,
        Move::Place(point) => Some(format!("{nth} at {}", name(board.size(), point))),
        Move::Pass => Some(format!("{nth} elsewhere")),
    };
    let notes = Vec::from_iter((1..).zip(moves).filter_map(note));
    let diagram = board.diagram(|point| number(point).map(|number| number.to_string()));
    if notes.is_empty() { diagram } else { format!("{diagram}\n{}", notes.join(", ")) }
}
