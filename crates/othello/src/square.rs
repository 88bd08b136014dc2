use std::fmt;
use std::str::FromStr;

use plywood_game::NotationError;

use crate::Bitboard;

/// One of the 64 squares, numbered by rows from a1, at the top left, to h8.
///
/// ```
/// use plywood_othello::Square;
///
/// let square: Square = "F5".parse()?;
/// assert_eq!((square.column(), square.row(), square.index()), (5, 4, 37));
/// # Ok::<(), plywood_game::NotationError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Debug)]
#[debug("{self}")]
pub struct Square(u8);

impl Square {
    /// The square of this number, if it is below 64.
    #[inline]
    pub const fn new(index: usize) -> Option<Self> {
        if index < 64 { Some(Self(index as u8)) } else { None }
    }

    /// The square in this column and row, both from 0, if it is on the board.
    #[inline]
    pub const fn at(column: usize, row: usize) -> Option<Self> {
        if column < 8 && row < 8 { Self::new(8 * row + column) } else { None }
    }

    /// The square whose number is the low six bits of `bits`.
    #[inline]
    pub const fn from_low_bits(bits: u32) -> Self {
        Self(bits as u8 % 64)
    }

    /// Every square, from a1 to h8.
    pub fn all() -> impl Iterator<Item = Square> + Clone {
        (0..64).map(Self)
    }

    /// The square's number, from 0 to 63.
    #[inline]
    pub const fn index(self) -> usize {
        // The remainder changes nothing, but spares every table of squares its bounds check.
        self.0 as usize % 64
    }

    /// 0 for column a, to 7 for column h.
    #[inline]
    pub const fn column(self) -> usize {
        self.index() % 8
    }

    /// 0 for row 1, to 7 for row 8.
    #[inline]
    pub const fn row(self) -> usize {
        self.index() / 8
    }

    /// The set of this square alone.
    #[inline]
    pub const fn bit(self) -> Bitboard {
        Bitboard(1 << self.index())
    }

    /// The image under a symmetry, numbered as in [`Bitboard::transform`].
    pub const fn transform(self, symmetry: usize) -> Self {
        Self::from_low_bits(self.bit().transform(symmetry).0.trailing_zeros())
    }
}

impl FromStr for Square {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let &[column, row] = text.as_bytes() else { return Err(not_a_square(text)) };
        let (column, row) =
            (column.to_ascii_lowercase().wrapping_sub(b'a'), row.wrapping_sub(b'1'));
        Self::at(column.into(), row.into()).ok_or_else(|| not_a_square(text))
    }
}

fn not_a_square(text: &str) -> NotationError {
    NotationError::new(text, "a square from a1 to h8")
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.column() as u8), self.row() + 1))
    }
}
