//! The part of a board around a fight, whose sets take fewer words than the whole board's.

use plywood_go::{Point, PointSet, Size};

/// With two lines around a fight, its walls show that they have room outside.
const BORDER: usize = 2;

/// A rectangle of a board.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub size: Size,
    board: Size,
    left: usize,
    bottom: usize,
}

impl Window {
    /// `points` must not be empty.
    pub fn around(points: PointSet, board: Size) -> Self {
        let span = |axis: fn((usize, usize)) -> usize, length: usize| {
            let places = points.map(|point| axis(board.coordinates(point)));
            let first = places.clone().min().unwrap_or(0).saturating_sub(BORDER);
            (first, length.min(places.max().unwrap_or(0) + BORDER + 1) - first)
        };
        let (left, width) = span(|(column, _)| column, board.width());
        let (bottom, height) = span(|(_, row)| row, board.height());
        Self { size: Size::new(width, height).expect("a part of a board"), board, left, bottom }
    }

    /// Those of the board's `points` that are in the window, by its own numbers.
    pub fn view<const WORDS: usize>(&self, points: PointSet) -> PointSet<WORDS> {
        self.size.points().filter(|&point| points.contains(self.on_board(point))).collect()
    }

    pub fn on_board(&self, point: Point) -> Point {
        let (column, row) = self.size.coordinates(point);
        self.board.point(self.left + column, self.bottom + row).expect("a part of a board")
    }
}
