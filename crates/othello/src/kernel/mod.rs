//! Move generation and flipping, once for each kind of processor.
//!
//! A search is written once, generic over [`Kernel`], and [`with_kernel!`](crate::with_kernel)
//! picks its version at run time. A kernel is the token of a [`Path`](plywood_machine::Path), which proves that the
//! processor has its instructions, so all of this is safe to use.
//!
//! ```
//! use plywood_machine::Path;
//! use plywood_othello::kernel::Kernel;
//! use plywood_othello::{Board, with_kernel};
//!
//! for path in Path::available() {
//!     assert_eq!(with_kernel!(path, |kernel| kernel.moves(Board::START)).count(), 4);
//! }
//! ```

mod lines;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use plywood_game::Score;

#[cfg(target_arch = "x86_64")]
use plywood_machine::{Avx2, Avx512};

pub(crate) use portable::moves as plain_moves;

use crate::{Bitboard, Board, Square};

/// The operations at the heart of every search. All kernels give the same results.
pub trait Kernel: Copy + Send + Sync + 'static {
    /// Runs `work` in a function of its own that is compiled for this kernel's instructions.
    /// Only code that is inlined into `work` gains from them, so mark the closure
    /// `#[inline(always)]`, and enter again in each function that is not inlined.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// The squares on which the mover may play.
    fn moves(self, board: Board) -> Bitboard;

    /// The discs that a move on the empty `square` turns over.
    fn flips(self, board: Board, square: Square) -> Bitboard;

    /// How many discs the mover, and how many the opponent, would turn over on `square`, the only
    /// empty one. The squares that `mover` lacks are the opponent's.
    fn last_flips(self, mover: Bitboard, square: Square) -> (Score, Score);

    /// The square that has `rank` of `squares` below it. There must be one.
    fn nth(self, squares: Bitboard, rank: u32) -> Square;

    /// The proof of AVX2 that this kernel holds, if any, for vector code outside of this crate.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        None
    }

    /// The same for AVX-512.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx512(self) -> Option<Avx512> {
        None
    }

    /// The board after a legal move.
    #[inline(always)]
    fn play(self, board: Board, square: Square) -> Board {
        board.place(square, self.flips(board, square))
    }
}

/// Evaluates an expression with the [`Kernel`] of a [`Path`](plywood_machine::Path), compiled for its instructions.
#[macro_export]
macro_rules! with_kernel {
    ($path:expr, |$kernel:ident| $work:expr) => {
        match $path {
            ::plywood_machine::Path::Portable($kernel) => $work,
            #[cfg(target_arch = "x86_64")]
            ::plywood_machine::Path::Avx128($kernel) => $crate::kernel::Kernel::enter(
                $kernel,
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "x86_64")]
            ::plywood_machine::Path::Avx2($kernel) => $crate::kernel::Kernel::enter(
                $kernel,
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "x86_64")]
            ::plywood_machine::Path::Avx512($kernel) => $crate::kernel::Kernel::enter(
                $kernel,
                #[inline(always)]
                || $work,
            ),
        }
    };
}

/// The squares that a walk from `square` passes, by steps of so many columns and rows.
const fn ray(square: usize, (right, down): (isize, isize)) -> u64 {
    let mut column = square % 8;
    let mut row = square / 8;
    let mut squares = 0;
    loop {
        column = column.wrapping_add_signed(right);
        row = row.wrapping_add_signed(down);
        match Square::at(column, row) {
            Some(next) => squares |= next.bit().0,
            None => return squares,
        }
    }
}

/// The two halves of each of the four lines through a square.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Rays {
    /// Towards higher indices.
    up: [u64; 4],
    /// Towards lower indices.
    down: [u64; 4],
}

static RAYS: [Rays; 64] = {
    const STEPS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];
    let mut rays = [Rays { up: [0; 4], down: [0; 4] }; 64];
    let mut index = 0;
    while index < 64 * 4 {
        let (square, line) = (index / 4, index % 4);
        let (right, down) = STEPS[line];
        rays[square].up[line] = ray(square, (right, down));
        rays[square].down[line] = ray(square, (-right, -down));
        index += 1;
    }
    rays
};
