//! Where a fight takes place.

use plywood_game::Side;
use plywood_go::{Board, Go, Grid, Point, PointSet};

/// A region with so many empty points is taken for the open board, or for a living group's eyes.
const OPEN_POINTS: usize = 6;

/// A string with so many liberties away from the fight is not caught up in it.
const AMPLE_LIBERTIES: usize = 5;

/// A part of the board that only living stones border, its *walls*.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Zone<'a> {
    pub board: &'a Board,
    pub points: PointSet,
}

impl<'a> Zone<'a> {
    /// What the stone at `target` can reach without crossing a strong string of the opponent's.
    pub fn enclosing(go: &Go, board: &'a Board, target: Point, defender: Side) -> Self {
        let grid = Grid::full(board.size());
        let (target, attackers) = (PointSet::single(target), board.stones(!defender));
        let inside = grid.flood(target, grid.all() - attackers);
        let safe = go.safe_area(board, defender).stones;
        let is_open = |region: &PointSet| {
            (*region & board.empty()).len() >= OPEN_POINTS || region.meets(safe)
        };
        let open: PointSet =
            grid.parts(grid.all() - attackers - inside).filter(is_open).flatten().collect();
        let is_strong = |&string: &PointSet| {
            let away = board.liberties(string) - inside;
            away.meets(open) || away.len() >= AMPLE_LIBERTIES
        };
        let strong = grid.parts(attackers).filter(is_strong).flatten().collect::<PointSet>();
        let walls = strong | go.safe_area(board, !defender).stones;
        Self { board, points: grid.flood(target, grid.all() - walls - open) }
    }

    /// The empty points that need trying: each string's outside liberties count as one.
    pub fn choices(&self) -> usize {
        let alike = Side::BOTH.into_iter().flat_map(|side| self.outside_liberties(side));
        let spared: usize = alike.map(|points| points.len() - 1).sum();
        (self.points & self.board.empty()).len() - spared
    }

    /// The [`outside_liberties`] of each string of `side` that has any.
    pub fn outside_liberties(&self, side: Side) -> impl Iterator<Item = PointSet> {
        let Self { board, points } = *self;
        let grid = Grid::full(board.size());
        let walls = grid.flood(board.stones(!side) - points, board.stones(!side));
        let strings = Vec::from_iter(grid.parts(board.stones(side) & points));
        let of = move |string| outside_liberties(&grid, string, board.empty() & points, walls);
        strings.into_iter().map(of).filter(|points| !points.is_empty())
    }
}

/// The liberties of `string` that only lie between it and the opponent's `walls`. Its owner does
/// better to pass than to fill one, and to the opponent all are alike.
#[inline(always)]
pub fn outside_liberties<const WORDS: usize>(
    grid: &Grid<WORDS>,
    string: PointSet<WORDS>,
    empty: PointSet<WORDS>,
    walls: PointSet<WORDS>,
) -> PointSet<WORDS> {
    let between = empty & grid.adjacent(string) & grid.adjacent(walls);
    between - grid.flood(grid.adjacent(grid.all() - between - string - walls), between)
}
