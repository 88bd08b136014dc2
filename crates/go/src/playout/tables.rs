use std::ops::{Index, IndexMut};

use crate::Point;

/// A value for each point that a set of `WORDS` words can hold.
#[derive(Clone, Debug)]
pub struct PointMap<T, const WORDS: usize>([[T; 64]; WORDS]);

impl<T: Copy, const WORDS: usize> PointMap<T, WORDS> {
    #[inline]
    pub const fn filled(value: T) -> Self {
        Self([[value; 64]; WORDS])
    }

    #[inline]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        self.0.as_flattened_mut()
    }
}

/// The mask changes no valid index, but spares small boards the check of its bounds.
#[inline]
pub fn masked<const WORDS: usize>(index: usize) -> usize {
    index & ((64 * WORDS).next_power_of_two() - 1)
}

impl<T, const WORDS: usize> Index<Point> for PointMap<T, WORDS> {
    type Output = T;

    #[inline]
    fn index(&self, point: Point) -> &T {
        &self.0.as_flattened()[masked::<WORDS>(point.index())]
    }
}

impl<T, const WORDS: usize> IndexMut<Point> for PointMap<T, WORDS> {
    #[inline]
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.0.as_flattened_mut()[masked::<WORDS>(point.index())]
    }
}

/// Points in no order, any of which can be drawn or removed in one step.
#[derive(Clone, Debug)]
pub struct PointList<const WORDS: usize> {
    points: [[Point; 64]; WORDS],
    slots: PointMap<u16, WORDS>,
    pub(super) len: usize,
}

impl<const WORDS: usize> PointList<WORDS> {
    #[inline]
    pub fn new() -> Self {
        Self { points: [[Point::from_index(0); 64]; WORDS], slots: PointMap::filled(0), len: 0 }
    }

    #[inline]
    pub fn get(&self, slot: usize) -> Point {
        self.points.as_flattened()[masked::<WORDS>(slot)]
    }

    #[inline]
    pub fn push(&mut self, point: Point) {
        self.set(self.len, point);
        self.len += 1;
    }

    #[inline]
    pub fn remove(&mut self, point: Point) {
        self.len -= 1;
        self.set(self.slots[point].into(), self.get(self.len));
    }

    #[inline]
    pub fn swap(&mut self, one: usize, other: usize) {
        let first = self.get(one);
        let second = self.get(other);
        self.set(one, second);
        self.set(other, first);
    }

    #[inline]
    fn set(&mut self, slot: usize, point: Point) {
        self.points.as_flattened_mut()[masked::<WORDS>(slot)] = point;
        self.slots[point] = slot as u16;
    }
}
