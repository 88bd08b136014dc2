//! What differs between the formats of a network.
//!
//! In memory every network is as wide as the widest. One of format 1 has zeros for the second half
//! of each vector, so the same code adds up both, and only the activation has two forms.

use super::head::ACTIVATION_UNITS;
use super::{HALF, WIDTH};

/// The factors of a product are clipped to lie from 0 to this, which stands for 2.
pub const MAX_FACTOR: i16 = 2 * ACTIVATION_UNITS as i16;

/// The width, the activation and the heads of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Architecture {
    /// Format 1: vectors of 32, a ReLU, and a head for every eight empties.
    Relu = 1,
    /// Format 2: vectors of 64, the product of their halves, and a head for each number of empties.
    Products = 2,
}

impl Architecture {
    /// The one that files of this format `version` have.
    pub fn of_version(version: u64) -> Option<Self> {
        [Self::Relu, Self::Products].into_iter().find(|it| it.version() == version)
    }

    /// The version of its files' format.
    pub fn version(self) -> u64 {
        self as u64
    }

    /// The numbers of a vector that are in use.
    pub fn width(self) -> usize {
        match self {
            Self::Relu => HALF,
            Self::Products => WIDTH,
        }
    }

    /// How many heads it has.
    pub fn heads(self) -> usize {
        self.head(64) + 1
    }

    /// Which head reads a board with so many `empties`.
    #[inline(always)]
    pub fn head(self, empties: u32) -> usize {
        match self {
            Self::Relu => (empties as usize / 8).min(7),
            Self::Products => (empties as usize).clamp(1, 60) - 1,
        }
    }

    /// One feature, from a number in the first half of a sum and its partner in the second.
    pub(super) fn activate(self, first: i16, second: i16) -> i16 {
        let clip = |number: i16| i32::from(number.clamp(0, MAX_FACTOR));
        match self {
            Self::Relu => first.max(0),
            Self::Products => {
                ((clip(first) * clip(second) + ACTIVATION_UNITS / 2) / ACTIVATION_UNITS) as i16
            }
        }
    }
}
