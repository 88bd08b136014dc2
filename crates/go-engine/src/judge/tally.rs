//! The count of a game, with the moves that its players left out.

use plywood_game::{Game, Record, Side};
use plywood_go::{Board, Count, Go, Grid, Move, Point, PointSet};

use super::ending::Ending;
use super::{Assessment, SETTLED};

/// People stop with at most so many points in doubt, and one more for each [`AREA_PER_POINT`].
const FEW_POINTS: usize = 8;
const AREA_PER_POINT: usize = 12;

/// A count, and what was assumed for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    /// That of the board after the `ending`. Its dead stones are those of the board before.
    pub count: Count,
    /// The stones that were added.
    pub ending: Vec<(Side, Point)>,
    /// The gaps in borders, and the points where living stones can be captured. In a game that is
    /// far from its end, all the contested points.
    pub open: PointSet,
}

impl Assessment {
    /// The count of `record`, whose last position this is the judgement of.
    pub fn tally(&self, record: &Record<Go>) -> Tally {
        self.tally_with(record, self.dead)
    }

    /// The same with other `dead` stones. Under rules that count every stone as alive, none is taken
    /// off and none added. Nor is one added where two passes have left the points of an area count.
    pub fn tally_with(&self, record: &Record<Go>, dead: PointSet) -> Tally {
        let (go, position) = (record.game(), record.state());
        let (board, set) = (&position.board, go.rules().set);
        let taken_off = if set.removes_dead_stones() { dead } else { PointSet::EMPTY };
        let count = go.count(board, record.history(), taken_off, self.seki);
        // Whoever holds such stones alive would not have them captured.
        if !self.dead.is_within(dead) {
            return Tally { count, ending: Vec::new(), open: PointSet::EMPTY };
        }
        let loose = self.loose_territory(&board.without(dead));
        let most = FEW_POINTS + go.size().area() / AREA_PER_POINT;
        let in_doubt = self.contested.filter(|point| self.ownership[point.index()].abs() < SETTLED);
        let is_near = in_doubt.count() <= most;
        let Some(ending) =
            is_near.then(|| Ending::play(position, dead, self.seki, 2 * most)).flatten()
        else {
            return Tally { count, ending: Vec::new(), open: self.contested | loose };
        };

        let mut history = record.history().clone();
        let mut stones = Vec::new();
        let mut open = loose;
        let areas =
            [board.without(dead), ending.position.board.without(ending.dead)].map(|it| it.areas());
        let vacant = ending.position.board.empty() | ending.dead;
        let grid = Grid::full(go.size());
        let mut before = *position;
        for &mv in &ending.moves {
            let (side, next) = (before.mover, go.play(&before, &mut history, mv));
            if let Move::Place(point) = mv {
                let gained = (areas[1][side.index()] - areas[0][side.index()]) & vacant;
                let captured = before.board.stones(!side) - next.board.stones(!side) - dead;
                if grid.adjacent(gained | captured).contains(point) {
                    open |= PointSet::single(point) & board.empty();
                }
                stones.push((side, point));
            }
            before = next;
        }
        if !set.counts_prisoners() && (position.is_over() || !set.removes_dead_stones()) {
            return Tally { count, ending: Vec::new(), open };
        }
        let played_out = go.count(&before.board, &history, ending.dead, self.seki);
        Tally { count: Count { dead: count.dead, ..played_out }, ending: stones, open }
    }

    /// The points that count for a side only because the other has not yet played there, if they
    /// are so many that the game has hardly begun.
    fn loose_territory(&self, board: &Board) -> PointSet {
        let of = |side: Side| {
            let territory = board.areas()[side.index()] & board.empty();
            territory.filter(move |point| side.signed(self.ownership[point.index()]) <= SETTLED)
        };
        let loose: PointSet = Side::BOTH.into_iter().flat_map(of).collect();
        if 3 * loose.len() > board.size().area() { loose } else { PointSet::EMPTY }
    }
}
