use std::collections::BTreeSet;

use derive_more::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Debug, Not};

use crate::Square;

/// A set of squares: bit `n` is the square of [index](Square::index) `n`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Not,
    BitAnd,
    BitAndAssign,
    BitOr,
    BitOrAssign,
    BitXor,
    BitXorAssign,
)]
#[debug("{:?}", BTreeSet::from_iter(*self))]
pub struct Bitboard(pub u64);

pub(crate) const COLUMN_A: u64 = 0x0101_0101_0101_0101;
pub(crate) const COLUMN_H: u64 = COLUMN_A << 7;
/// The squares from which a step along a row or a diagonal cannot wrap round the board.
pub(crate) const INNER_COLUMNS: u64 = !(COLUMN_A | COLUMN_H);

impl Bitboard {
    /// No square.
    pub const EMPTY: Bitboard = Bitboard(0);
    /// a1, h1, a8 and h8.
    pub const CORNERS: Bitboard = Bitboard(0x8100_0000_0000_0081);
    /// How many ways there are to turn and reflect the board.
    pub const SYMMETRIES: usize = 8;

    /// How many squares the set has.
    #[inline]
    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether the set has no square.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set has `square`.
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        self.0 & square.bit().0 != 0
    }

    /// The square of the lowest index.
    #[inline]
    pub const fn first(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(Square::from_low_bits(self.0.trailing_zeros())) }
    }

    /// The squares that touch one of these, by a side or a corner.
    #[inline]
    pub const fn neighbours(self) -> Bitboard {
        let beside = (self.0 << 1 & !COLUMN_A) | (self.0 >> 1 & !COLUMN_H);
        let widened = beside | self.0;
        Bitboard(beside | widened << 8 | widened >> 8)
    }

    /// The image under one of the [symmetries](Self::SYMMETRIES). Bit 0 of `symmetry` swaps left
    /// and right, then bit 1 swaps top and bottom, then bit 2 swaps rows and columns.
    #[inline]
    pub const fn transform(self, symmetry: usize) -> Bitboard {
        let mut bits = self.0;
        if symmetry & 1 != 0 {
            bits = bits.reverse_bits().swap_bytes();
        }
        if symmetry & 2 != 0 {
            bits = bits.swap_bytes();
        }
        if symmetry & 4 != 0 {
            bits = swap_bits(bits, 0x00aa_00aa_00aa_00aa, 7);
            bits = swap_bits(bits, 0x0000_cccc_0000_cccc, 14);
            bits = swap_bits(bits, 0x0000_0000_f0f0_f0f0, 28);
        }
        Bitboard(bits)
    }
}

/// Swaps each bit of `lower` with the one `distance` above it.
const fn swap_bits(bits: u64, lower: u64, distance: u32) -> u64 {
    let differing = (bits ^ bits >> distance) & lower;
    bits ^ differing ^ differing << distance
}

/// The squares of a [`Bitboard`], from a1 to h8.
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Squares {}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square.bit())
    }
}
