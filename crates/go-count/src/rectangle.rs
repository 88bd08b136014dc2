use derive_more::{Display, Into};
use num_bigint::BigUint;
use num_traits::Pow;
use plywood_go::Size;
use serde::{Deserialize, Serialize};

use crate::Magnitude;

/// A board of any size, far beyond those that can be played on. Turning a board changes none of
/// its counts, so the shorter side is always called its width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, Into)]
#[serde(try_from = "[u32; 2]", into = "(u32, u32)")]
#[display("{width}x{length}")]
pub struct Rectangle {
    width: u32,
    length: u32,
}

impl Rectangle {
    /// The board with these sides, unless one is 0.
    pub fn new(m: u32, n: u32) -> Option<Self> {
        (m > 0 && n > 0).then(|| Self { width: m.min(n), length: m.max(n) })
    }

    /// The shorter side.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The longer side.
    pub fn length(self) -> u32 {
        self.length
    }

    /// How many points there are.
    pub fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.length)
    }

    /// The same board for playing on, if it is at most 19x19.
    pub fn size(self) -> Option<Size> {
        Size::new(self.width as usize, self.length as usize)
    }

    /// 3^area: the ways to make each point empty, black or white.
    pub fn colorings(self) -> BigUint {
        colorings(self.area())
    }

    /// What part of the colourings `positions` are, from 0 to 1.
    pub fn share(self, positions: Magnitude) -> Magnitude {
        share(positions, self.area())
    }
}

impl TryFrom<[u32; 2]> for Rectangle {
    type Error = &'static str;

    fn try_from([m, n]: [u32; 2]) -> Result<Self, Self::Error> {
        Self::new(m, n).ok_or("a board has no side of 0")
    }
}

/// The ways to make each of so many points empty, black or white.
pub fn colorings(points: u64) -> BigUint {
    Pow::pow(BigUint::from(3_u8), points)
}

/// What part of the [`colorings`] of so many `points` the `positions` are, from 0 to 1.
pub fn share(positions: Magnitude, points: u64) -> Magnitude {
    Magnitude { log10: positions.log10 - points as f64 * 3_f64.log10() }
}
