use plywood_game::{Evaluator, Game, Score};

use crate::grid::with_grid;
use crate::{Go, Grid, PointSet, Position};

/// A simple guess at the final margin: each side has its stones and the empty points that are
/// nearer to them than to the other side's. Stones in atari count as captured if the mover can
/// take them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Influence;

/// Farther than this, a stone says little about who will own a point.
const REACH: usize = 3;

impl Evaluator<Go> for Influence {
    fn evaluate(&self, go: &Go, position: &Position) -> Score {
        let Position { board, mover, .. } = position;
        let points = with_grid!(go.size(), |grid| margin(&grid, board.seen_by(*mover)));
        Go::UNITS_PER_POINT * points - mover.signed(go.rules().komi.halves())
    }

    fn counts_points(&self) -> bool {
        true
    }
}

fn margin<const WORDS: usize>(grid: &Grid<WORDS>, stones: [PointSet<WORDS>; 2]) -> Score {
    let [mut own, mut other] = stones;
    let mut unclaimed = grid.all() - own - other;
    let in_atari = |&string: &PointSet<WORDS>| (grid.adjacent(string) & unclaimed).only().is_some();
    // One move is all that the mover has in hand, so only the largest such string falls.
    if let Some(captured) = grid.parts(other).filter(in_atari).max_by_key(PointSet::len) {
        own |= captured;
        other -= captured;
    }
    for _ in 0..REACH {
        let [near_own, near_other] = [own, other].map(|area| grid.adjacent(area) & unclaimed);
        own |= near_own - near_other;
        other |= near_other - near_own;
        unclaimed -= near_own | near_other;
    }
    own.len() as Score - other.len() as Score
}
