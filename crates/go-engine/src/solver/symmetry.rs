//! The mirror images of sets of points, by table.

use std::array;

use plywood_go::{Point, PointSet, Size};

use super::state::{Points, State};

/// A board with only four symmetries has each twice.
const SYMMETRIES: usize = 8;

/// A set under each symmetry.
pub type Images = [u64; SYMMETRIES];

/// One of the board's symmetries, by its number.
#[derive(Clone, Copy, Debug, Default)]
pub struct Turn(u8);

impl Turn {
    /// The symmetry that gives these two sets their least images.
    #[inline(always)]
    pub fn least(first: &Images, second: &Images) -> Self {
        let pair = |turn: &usize| u128::from(first[*turn]) << 64 | u128::from(second[*turn]);
        Self((0..SYMMETRIES).min_by_key(pair).unwrap_or(0) as u8)
    }

    #[inline(always)]
    pub fn of(self, images: &Images) -> Points {
        PointSet([images[usize::from(self.0) % SYMMETRIES]])
    }

    /// The quarter turns undo each other, and any other symmetry undoes itself.
    #[inline(always)]
    fn inverse(self) -> Self {
        if matches!(self.0, 5 | 6) { Self(self.0 ^ 3) } else { self }
    }
}

/// For each byte of a set and each value of that byte, its images.
pub struct Mirrors(Vec<[Images; 256]>);

impl Mirrors {
    pub fn new(size: Size) -> Self {
        let image = |points: Points, turn: usize| {
            let on_board = points.filter(|point| point.index() < size.area());
            on_board.map(|point| 1 << size.transform(point, turn % size.symmetries()).index()).sum()
        };
        let table = |byte: usize| {
            array::from_fn(|bits| {
                array::from_fn(|turn| image(PointSet([(bits as u64) << (8 * byte)]), turn))
            })
        };
        Self((0..size.area().div_ceil(8)).map(table).collect())
    }

    #[inline(always)]
    pub fn images(&self, points: Points) -> Images {
        let mut images = [0; SYMMETRIES];
        for (table, byte) in self.0.iter().zip(points.0[0].to_le_bytes()) {
            for (image, part) in images.iter_mut().zip(&table[usize::from(byte)]) {
                *image |= part;
            }
        }
        images
    }

    #[inline(always)]
    pub fn turned(&self, points: Points, turn: Turn) -> Points {
        let mut image = Points::EMPTY;
        for (table, byte) in self.0.iter().zip(points.0[0].to_le_bytes()) {
            image |= turn.of(&table[usize::from(byte)]);
        }
        image
    }

    #[inline(always)]
    pub fn turned_point(&self, point: Point, turn: Turn) -> Point {
        self.turned(Points::single(point), turn).first().expect("a point has an image")
    }

    pub fn turned_state(&self, state: &State, turn: Turn) -> State {
        let [own, other] = [state.own, state.other].map(|stones| self.turned(stones, turn));
        State { own, other, ko: state.ko.map(|ko| self.turned_point(ko, turn)), ..*state }
    }

    /// Undoes [`turned`](Self::turned). Ties go to the lower number, so an oblong board never has
    /// a turn of four or more.
    #[inline(always)]
    pub fn turned_back(&self, points: Points, turn: Turn) -> Points {
        self.turned(points, turn.inverse())
    }
}
