//! A game as the search sees it.

use plywood_game::{Game, Record};
use plywood_go::Go;

/// `record` as a game [by area](Go::by_area). A pass that was just made is forgotten, since a
/// second one would leave the dead stones standing.
pub fn played_out(record: &Record<Go>) -> Record<Go> {
    let go = record.game().by_area(record.state(), record.history());
    if record.state().passes > 0 {
        let mut position = *record.state();
        position.passes = 0;
        return Record::from_state(go, position, record.history().clone(), record.mover());
    }
    // With the same moves, the search can keep its tree and knows the last of them.
    let mut history = record.history().clone();
    record.moves().iter().for_each(|_| go.retract(&mut history));
    let mut copy = Record::from_state(go, record.states()[0], history, record.first_mover());
    record.moves().iter().for_each(|&mv| copy.play(mv));
    copy
}
