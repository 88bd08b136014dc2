use derive_more::Display;
use plywood_game::Side;

use crate::grid::with_grid;
use crate::size::COLUMNS;
use crate::{Grid, Point, PointSet, Size};

/// The stones on a board. It displays as a diagram, with `X` for Black and `O` for White.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display)]
#[display("{}", self.diagram(|_| None))]
pub struct Board {
    stones: [PointSet; 2],
    size: Size,
}

impl Board {
    /// A board with no stones.
    pub fn new(size: Size) -> Self {
        Self { stones: [PointSet::EMPTY; 2], size }
    }

    /// The board's shape.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// One side's stones.
    #[inline]
    pub fn stones(&self, side: Side) -> PointSet {
        self.stones[side.index()]
    }

    /// The stones of `side` and then its opponent's, as a [`Grid`] takes them.
    #[inline]
    pub fn seen_by<const WORDS: usize>(&self, side: Side) -> [PointSet<WORDS>; 2] {
        [self.stones(side).resized(), self.stones(!side).resized()]
    }

    /// The points with no stone.
    #[inline]
    pub fn empty(&self) -> PointSet {
        Grid::full(self.size).all() - self.stones[0] - self.stones[1]
    }

    /// Whose stone is on `point`.
    #[inline]
    pub fn get(&self, point: Point) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.stones[side.index()].contains(point))
    }

    /// Sets up or clears one point, and captures nothing.
    pub fn set(&mut self, point: Point, stone: Option<Side>) {
        self.stones = self.stones.map(|stones| stones - PointSet::single(point));
        if let Some(side) = stone {
            self.stones[side.index()] |= PointSet::single(point);
        }
    }

    /// This board with no stones on `points`.
    pub fn without(&self, points: PointSet) -> Self {
        Self { stones: self.stones.map(|stones| stones - points), size: self.size }
    }

    /// The board after `side` plays on the empty `point`: captured stones go first, and then the
    /// new stone's own string if it has no liberty.
    #[inline]
    pub fn place(&self, side: Side, point: Point) -> Self {
        let mut stones = with_grid!(self.size, |grid| {
            grid.place(self.seen_by(side), point).map(PointSet::resized)
        });
        if side == Side::White {
            stones.reverse();
        }
        Self { stones, size: self.size }
    }

    /// The stones joined to the one on `point`, or nothing if the point is empty.
    pub fn string(&self, point: Point) -> PointSet {
        let stones = self.get(point).map_or(PointSet::EMPTY, |side| self.stones(side));
        with_grid!(self.size, |grid| grid
            .flood(PointSet::single(point), stones.resized())
            .resized())
    }

    /// The empty points next to `stones`.
    pub fn liberties(&self, stones: PointSet) -> PointSet {
        Grid::full(self.size).adjacent(stones) & self.empty()
    }

    /// The stones whose strings have no liberty. Only a board that was set up can have any.
    pub fn smothered(&self) -> PointSet {
        let (grid, empty) = (Grid::full(self.size), self.empty());
        grid.smothered(self.stones[0], empty) | grid.smothered(self.stones[1], empty)
    }

    /// Black's area and White's: a side's stones, and the empty points that reach only those.
    pub fn areas(&self) -> [PointSet; 2] {
        with_grid!(self.size, |grid| grid.areas(self.seen_by(Side::Black)).map(PointSet::resized))
    }

    /// Black's area less White's, in whole points and without komi.
    pub fn area_margin(&self) -> i32 {
        let [black, white] = self.areas();
        black.len() as i32 - white.len() as i32
    }

    /// The diagram, with some points labelled. Its columns are as wide as they need be.
    pub fn diagram(&self, label: impl Fn(Point) -> Option<String>) -> String {
        let plain = |point| self.get(point).map_or(".", |side| ["X", "O"][side.index()]).to_owned();
        let cells: Vec<_> =
            self.size.points().map(|it| label(it).unwrap_or_else(|| plain(it))).collect();
        let width = 1 + cells.iter().map(String::len).max().unwrap_or(1);
        let mut text = String::new();
        for (row, cells) in cells.chunks(self.size.width()).enumerate().rev() {
            let cells: String = cells.iter().map(|cell| format!("{cell:>width$}")).collect();
            text += &format!("{:2}{cells}\n", row + 1);
        }
        let letters = COLUMNS[..self.size.width()].iter().map(|&letter| char::from(letter));
        letters.fold(text + "  ", |text, letter| format!("{text}{letter:>width$}"))
    }

    /// The image of the board under one of its size's [`symmetries`](Size::symmetries).
    pub fn transform(&self, symmetry: usize) -> Self {
        let image = |set: PointSet| set.map(|point| self.size.transform(point, symmetry)).collect();
        Self { stones: self.stones.map(image), size: self.size }
    }
}
