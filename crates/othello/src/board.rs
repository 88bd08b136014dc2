use plywood_game::{Score, mix};
use plywood_machine::Path;

use crate::kernel::Kernel;
use crate::{Bitboard, Square, stability, with_kernel};

/// The discs, as the side to move sees them.
///
/// ```
/// use plywood_othello::Board;
///
/// let board = Board::START.try_play("f5".parse()?).unwrap();
/// assert_eq!(format!("{:?}", board.moves()), "{f4, d6, f6}");
/// assert_eq!((board.mover().count(), board.opponent().count()), (1, 4));
/// # Ok::<(), plywood_game::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    mover: Bitboard,
    opponent: Bitboard,
}

impl Board {
    /// The usual start, with Black, on e4 and d5, to move.
    pub const START: Board =
        Board { mover: Bitboard(0x0008_1000_0000), opponent: Bitboard(0x0010_0800_0000) };

    /// The board with these discs, unless a square has both.
    #[inline]
    pub const fn new(mover: Bitboard, opponent: Bitboard) -> Option<Self> {
        if mover.0 & opponent.0 == 0 { Some(Self { mover, opponent }) } else { None }
    }

    /// The discs of the side to move.
    #[inline]
    pub const fn mover(self) -> Bitboard {
        self.mover
    }

    /// The discs of the other side.
    #[inline]
    pub const fn opponent(self) -> Bitboard {
        self.opponent
    }

    /// The squares with no disc.
    #[inline]
    pub const fn empty(self) -> Bitboard {
        Bitboard(!(self.mover.0 | self.opponent.0))
    }

    /// How many squares have no disc.
    #[inline]
    pub const fn empties(self) -> u32 {
        self.empty().count()
    }

    /// The squares on which the mover may play.
    #[inline]
    pub fn moves(self) -> Bitboard {
        with_kernel!(Path::best(), |kernel| kernel.moves(self))
    }

    /// The discs that a move on the empty `square` turns over: none, if it is illegal.
    #[inline]
    pub fn flips(self, square: Square) -> Bitboard {
        with_kernel!(Path::best(), |kernel| kernel.flips(self, square))
    }

    /// The board after a move that is known to be legal; [`try_play`](Self::try_play) is for any
    /// other.
    #[inline]
    pub fn play(self, square: Square) -> Board {
        self.place(square, self.flips(square))
    }

    /// The board after a move on `square`, if that is legal.
    #[inline]
    pub fn try_play(self, square: Square) -> Option<Board> {
        let flips = self.flips(square);
        (self.empty().contains(square) && !flips.is_empty()).then(|| self.place(square, flips))
    }

    /// The board after a legal move whose [`flips`](Self::flips) are already known.
    #[inline]
    pub const fn place(self, square: Square, flips: Bitboard) -> Board {
        Board {
            mover: Bitboard(self.opponent.0 ^ flips.0),
            opponent: Bitboard(self.mover.0 ^ flips.0 ^ square.bit().0),
        }
    }

    /// The same discs with the other side to move.
    #[inline]
    pub const fn pass(self) -> Board {
        Board { mover: self.opponent, opponent: self.mover }
    }

    /// Whether neither side can move.
    pub fn is_over(self) -> bool {
        self.moves().is_empty() && self.pass().moves().is_empty()
    }

    /// The mover's margin if the game ends here, the empty squares going to the winner.
    #[inline]
    pub const fn final_margin(self) -> Score {
        let lead = self.mover.count() as Score - self.opponent.count() as Score;
        lead + lead.signum() * self.empties() as Score
    }

    /// Discs of the mover that can never be turned over. A few such discs may be missed.
    #[inline(always)]
    pub fn stable(self) -> Bitboard {
        Bitboard(stability::stable(self.mover.0, !self.empty().0))
    }

    /// The image under a symmetry, numbered as in [`Bitboard::transform`].
    #[inline]
    pub const fn transform(self, symmetry: usize) -> Board {
        Board { mover: self.mover.transform(symmetry), opponent: self.opponent.transform(symmetry) }
    }

    /// The least of the board's images, which is the same for all of them.
    pub fn canonical(self) -> Board {
        (1..Bitboard::SYMMETRIES).fold(self, |least, symmetry| least.min(self.transform(symmetry)))
    }

    /// A well-mixed hash.
    #[inline]
    pub const fn key(self) -> u64 {
        mix(self.mover.0 ^ mix(self.opponent.0))
    }
}
