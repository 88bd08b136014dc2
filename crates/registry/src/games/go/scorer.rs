//! Counting the games of a match.

use std::sync::Arc;

use plywood_arena::{Procedure, Scorer};
use plywood_game::{Game, Record, Score, Side};
use plywood_go::{Go, Move, PointSet, RuleSet};
use plywood_go_engine::Assessment;

use crate::match_setup::Refereed;

impl Refereed for Go {
    fn whole_board(&self) -> f64 {
        self.size().area() as f64
    }

    fn scorer(&self) -> Option<Arc<dyn Scorer<Self>>> {
        Some(Arc::new(GoScorer(self.rules().set)))
    }
}

struct GoScorer(RuleSet);

impl Scorer<Go> for GoScorer {
    fn procedure(&self) -> Procedure {
        match self.0 {
            set if set.counts_prisoners() => Procedure::Confirm,
            set if set.removes_dead_stones() => Procedure::PlayOn,
            _ => Procedure::CountAll,
        }
    }

    fn dead_stones(&self, record: &Record<Go>, seed: u64) -> Vec<Move> {
        Assessment::of(record, seed).dead.map(Move::Place).collect()
    }

    fn margin(&self, record: &Record<Go>, dead: &[Move], seed: u64) -> f64 {
        let (board, dead) = (&record.state().board, points(dead));
        // Only a count of territory cares about a seki, or about the moves that were left out.
        let count = match self.0.counts_prisoners() {
            true => Assessment::of(record, seed).tally_with(record, dead).count,
            false => record.game().count(board, record.history(), dead, PointSet::EMPTY),
        };
        Go::points(count.margin())
    }

    fn lost_stones(&self, ended: &Record<Go>, played_on: &Record<Go>, dead: &[Move]) -> Vec<Move> {
        let areas = played_on.state().board.without(points(dead)).areas();
        let lost = |side: Side| ended.state().board.stones(side) & areas[(!side).index()];
        Side::BOTH.into_iter().flat_map(lost).map(Move::Place).collect()
    }

    fn is_beyond_doubt(&self, record: &Record<Go>) -> bool {
        let go = record.game();
        let leader = if record.margin() > Some(0) { Side::Black } else { Side::White };
        let safe = go.safe_area(&record.state().board, leader);
        let least_lead = 2 * (safe.stones | safe.eyes).len() as Score - go.size().area() as Score;
        let is_draw = record.margin() == Some(0);
        !is_draw && Go::UNITS_PER_POINT * least_lead > leader.signed(go.rules().komi.halves())
    }
}

fn points(stones: &[Move]) -> PointSet {
    let point = |stone: &Move| match *stone {
        Move::Place(point) => Some(point),
        Move::Pass => None,
    };
    stones.iter().filter_map(point).collect()
}
