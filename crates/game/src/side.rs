use std::ops::{Neg, Not};

use derive_more::Display;
use serde::{Deserialize, Serialize};

/// One of the two players. Black moves first from the usual start; in Tic-Tac-Toe it is X.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, Display,
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The first player.
    Black,
    /// The second player.
    White,
}

impl Side {
    /// Both sides, in the order of their [`index`](Self::index).
    pub const BOTH: [Side; 2] = [Side::Black, Side::White];

    /// 0 for Black and 1 for White.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Turns this side's margin into Black's, or Black's into this side's.
    #[inline]
    pub fn signed<T: Neg<Output = T>>(self, margin: T) -> T {
        match self {
            Side::Black => margin,
            Side::White => -margin,
        }
    }

    /// Who moves `plies` moves after this side.
    #[inline]
    pub fn after(self, plies: usize) -> Side {
        if plies.is_multiple_of(2) { self } else { !self }
    }
}

impl Not for Side {
    type Output = Side;

    #[inline]
    fn not(self) -> Side {
        match self {
            Side::Black => Side::White,
            Side::White => Side::Black,
        }
    }
}
