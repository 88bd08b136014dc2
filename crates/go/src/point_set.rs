use std::array;
use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use crate::{Point, Size};

/// Enough 64-bit words for 19x19.
pub(crate) const FULL: usize = Size::MAX_AREA.div_ceil(64);

/// No predictor can guess which word a point is in. Up to this many, working on all is cheaper.
const MAX_BRANCHLESS_WORDS: usize = 3;

/// Each point alone, since one load is cheaper than finding its word. A power of two of them
/// spares the check of the index.
static SINGLES: [PointSet; (64 * FULL).next_power_of_two()] = {
    let mut singles = [PointSet::EMPTY; _];
    let mut index = 0;
    while index < 64 * FULL {
        singles[index].0[index / 64] = 1 << (index % 64);
        index += 1;
    }
    singles
};

/// A set of points, one bit each, which is also an iterator over them in order.
///
/// The default length holds any board. One word holds up to 64 points, two 11x11 and three 13x13.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PointSet<const WORDS: usize = FULL>(pub [u64; WORDS]);

impl<const WORDS: usize> PointSet<WORDS> {
    /// No points.
    pub const EMPTY: Self = Self([0; WORDS]);

    /// Just `point`.
    #[inline]
    pub fn single(point: Point) -> Self {
        if WORDS == 1 {
            return Self([Self::locate(point).1; WORDS]);
        }
        SINGLES[point.index() % SINGLES.len()].resized()
    }

    /// Whether `point` is in the set.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        let (word, bit) = Self::locate(point);
        self.0[word] & bit != 0
    }

    /// Whether the set has no points.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Whether the two sets share a point.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether every point of this set is in `other`.
    #[inline]
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// The point of the lowest number.
    #[inline]
    pub fn first(&self) -> Option<Point> {
        if WORDS > MAX_BRANCHLESS_WORDS {
            let word = self.0.iter().position(|&word| word != 0)?;
            return Some(Point::from_index(64 * word + self.0[word].trailing_zeros() as usize));
        }
        let mut first = 0;
        for (index, word) in self.0.iter().enumerate().rev() {
            let lowest = 64 * index + word.trailing_zeros() as usize;
            first = select_unpredictable(*word != 0, lowest, first);
        }
        (!self.is_empty()).then_some(Point::from_index(first))
    }

    /// The set's point, if it has exactly one.
    #[inline]
    pub fn only(&self) -> Option<Point> {
        self.first().filter(|&point| *self == Self::single(point))
    }

    /// The same points in another number of words, less those that do not fit.
    #[inline]
    pub fn resized<const OTHER: usize>(self) -> PointSet<OTHER> {
        PointSet(array::from_fn(|index| self.word(index)))
    }

    /// Each point's number raised by `by`, which is from 1 to 63.
    #[inline]
    pub(crate) fn raised(self, by: u32) -> Self {
        Self(array::from_fn(|i| self.0[i] << by | self.word(i.wrapping_sub(1)) >> (64 - by)))
    }

    /// Each point's number lowered by `by`, which is from 1 to 63.
    #[inline]
    pub(crate) fn lowered(self, by: u32) -> Self {
        Self(array::from_fn(|i| self.0[i] >> by | self.word(i + 1) << (64 - by)))
    }

    #[inline]
    fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    #[inline]
    fn locate(point: Point) -> (usize, u64) {
        (if WORDS == 1 { 0 } else { point.index() / 64 }, 1 << (point.index() % 64))
    }
}

impl<const WORDS: usize> Default for PointSet<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const WORDS: usize> Iterator for PointSet<WORDS> {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        let point = self.first()?;
        if WORDS > MAX_BRANCHLESS_WORDS {
            let word = &mut self.0[Self::locate(point).0];
            *word &= *word - 1;
            return Some(point);
        }
        let mut borrow = true;
        for word in &mut self.0 {
            let (less_one, borrows) = word.overflowing_sub(borrow.into());
            *word &= less_one;
            borrow = borrows;
        }
        Some(point)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.iter().map(|word| word.count_ones() as usize).sum();
        (len, Some(len))
    }
}

impl<const WORDS: usize> ExactSizeIterator for PointSet<WORDS> {}

impl<const WORDS: usize> FromIterator<Point> for PointSet<WORDS> {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        points.into_iter().fold(Self::EMPTY, |set, point| set | Self::single(point))
    }
}

macro_rules! set_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, $combine:expr) => {
        impl<const WORDS: usize> $Op for PointSet<WORDS> {
            type Output = Self;

            #[inline]
            fn $op(self, other: Self) -> Self {
                Self(array::from_fn(|index| $combine(self.0[index], other.0[index])))
            }
        }

        impl<const WORDS: usize> $Assign for PointSet<WORDS> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$op(other);
            }
        }
    };
}

set_operator!(BitOr bitor, BitOrAssign bitor_assign, u64::bitor);
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, u64::bitand);
set_operator!(Sub sub, SubAssign sub_assign, |kept: u64, dropped: u64| kept & !dropped);
