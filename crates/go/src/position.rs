use plywood_game::Side;

use crate::{Board, Point, PointSet};

/// A stone on a point, or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A stone on this point.
    Place(Point),
    /// No stone.
    Pass,
}

/// A board and whose turn it is, with what the last moves left behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The stones.
    pub board: Board,
    /// Whose turn it is.
    pub mover: Side,
    /// The point where the mover may not take back a ko at once.
    pub ko: Option<Point>,
    /// How many passes in a row led here. Two end the game.
    pub passes: u8,
}

impl Position {
    /// A position that no move led to.
    pub fn new(board: Board, mover: Side) -> Self {
        Self { board, mover, ko: None, passes: 0 }
    }

    /// Whether two passes have ended the game.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.passes >= 2
    }
}

/// The legal moves of a position: the points in order, and then the pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moves {
    points: PointSet,
    pass: bool,
}

impl Moves {
    pub(crate) fn new(points: PointSet) -> Self {
        Self { points, pass: true }
    }

    /// The points among the moves that are left.
    #[inline]
    pub fn points(&self) -> PointSet {
        self.points
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let place = self.points.next().map(Move::Place);
        place.or_else(|| std::mem::take(&mut self.pass).then_some(Move::Pass))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.points.len() + usize::from(self.pass);
        (len, Some(len))
    }
}

impl ExactSizeIterator for Moves {}
