//! Any game as one under Tromp-Taylor's count, which is the only one that playouts can make.

use plywood_game::{Game, Record, Side};
use plywood_go::{Go, Komi, RuleSet};

/// The game of `record`, played on until the dead stones are captured and counted by area, with
/// the komi that gives the same winner. A pass that was just made is forgotten, since a second
/// one would leave the dead stones standing.
pub fn played_out(record: &Record<Go>) -> Record<Go> {
    let mut rules = record.game().rules().with_komi(area_komi(record));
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

/// A margin by territory is the margin by area, less the stones that Black has played beyond
/// White's. The mover may yet get one stone further ahead, which is allowed for by half.
fn area_komi(record: &Record<Go>) -> Komi {
    let rules = record.game().rules();
    let mut komi = rules.komi.points() + rules.set.compensation(record.history().handicap) as f64;
    if rules.set.counts_prisoners() {
        let prisoners = record.history().prisoners();
        let played =
            |side: Side| record.state().board.stones(side).len() + prisoners[(!side).index()];
        komi +=
            played(Side::Black) as f64 - played(Side::White) as f64 + record.mover().signed(0.5);
    }
    // Beyond a komi's range, the winner is the same anyway.
    Komi::from_points(komi).unwrap_or(rules.komi)
}
