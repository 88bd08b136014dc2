//! From which move does an evaluation pay? Takes any `eval=` values as arguments.
//!
//! Both sides search to the same depth with a baseline evaluation, but from a given move on, the
//! first uses the one on trial.

mod common;

use plywood_game::{Answer, Clock, Player, PlayerError, Record, Stop};
use plywood_othello::{Move, Othello};
use plywood_othello_eval::Evaluation;
use plywood_search::{AlphaBeta, Limits};

use common::{Result, openings, result};

const PAIRS: u64 = 200;
const DEPTH: u32 = 3;

struct Switching {
    early: AlphaBeta<Othello, Evaluation>,
    late: AlphaBeta<Othello, Evaluation>,
    from_move: u32,
}

impl Player<Othello> for Switching {
    fn new_game(&mut self, seed: u64) -> std::result::Result<(), PlayerError> {
        self.early.new_game(seed).and(self.late.new_game(seed))
    }

    fn choose(&mut self, record: &Record<Othello>, clock: &Clock, stop: &Stop) -> Answer<Move> {
        let is_late = 61 - record.state().empties() >= self.from_move;
        if is_late { &mut self.late } else { &mut self.early }.choose(record, clock, stop)
    }
}

fn main() -> Result {
    let openings = openings(PAIRS);
    let search = |evaluation: &Evaluation| AlphaBeta::new(evaluation.clone(), Limits::depth(DEPTH));
    for name in std::env::args().skip(1) {
        let model = Evaluation::named(&name)?;
        for baseline_name in ["squares", "features"] {
            let baseline = Evaluation::named(baseline_name)?;
            println!("{name} against {baseline_name}, {} games a line", 2 * PAIRS);
            for from_move in [1, 20, 30, 40, 50] {
                let switching =
                    || Switching { early: search(&baseline), late: search(&model), from_move };
                let tally = common::duel(&openings, switching, || search(&baseline))?;
                let margin = tally.mean_margin();
                println!("  from move {from_move:2}: {}, {margin:+.1} discs", result(&tally));
            }
        }
    }
    Ok(())
}
