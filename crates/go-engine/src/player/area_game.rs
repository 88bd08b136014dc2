//! Any game as one under Tromp-Taylor's count, the only one that playouts and the network know.

use plywood_game::{Game, Record};
use plywood_go::{Go, RuleSet};

/// The game of `record`, played on until the dead stones are captured and counted by area, with
/// the komi that gives the same winner. A pass that was just made is forgotten, since a second
/// one would leave the dead stones standing.
pub fn played_out(record: &Record<Go>) -> Record<Go> {
    let komi = record.game().area_komi(record.state(), record.history());
    let mut rules = record.game().rules().with_komi(komi);
    rules.set = RuleSet::TrompTaylor;
    let go = Go::new(record.game().size(), rules);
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
