//! What the `features` evaluation counts in a position.

use plywood_game::Score;
use plywood_machine::Path;
use plywood_othello::kernel::Kernel;
use plywood_othello::{Bitboard, Board, with_kernel};

use crate::simple::{SQUARE_CLASSES, lead, surplus};

/// One thing that is counted, for the mover less the opponent.
pub struct Term {
    /// Its key in a weights file.
    pub name: &'static str,
    pub(crate) meaning: &'static str,
    /// Roughly how far its count strays from 0 in play. The tuner moves a weight in inverse
    /// proportion, so that every mutation changes the evaluation about as much.
    pub sigma: f64,
}

const fn term(name: &'static str, meaning: &'static str, sigma: f64) -> Term {
    Term { name, meaning, sigma }
}

/// How many features there are.
pub const TERM_COUNT: usize = 18;

/// The classes of squares come first.
pub const TERMS: [Term; TERM_COUNT] = [
    term("a1", "corners", 0.7),
    term("b1", "edge squares beside a corner", 2.0),
    term("c1", "edge squares two from a corner", 2.5),
    term("d1", "the middles of the edges", 2.5),
    term("b2", "squares diagonally beside a corner", 1.5),
    term("c2", "the second ring, two from the side", 3.0),
    term("d2", "the middles of the second ring", 3.0),
    term("c3", "the corners of the third ring", 2.5),
    term("d3", "the rest of the third ring", 3.5),
    term("d4", "the centre", 2.5),
    term("mobility", "legal moves", 2.5),
    term("frontier", "discs that touch an empty square", 4.0),
    term("corner_moves", "legal moves to a corner", 0.7),
    term("exposed_b1", "b1 discs whose corner is empty", 1.5),
    term("exposed_b2", "b2 discs whose corner is empty", 0.7),
    term("stability", "discs that can never be turned", 3.0),
    term("parity", "1 if the empty squares are odd in number, else -1", 2.0),
    term("tempo", "always 1: the worth of being the one to move", 2.0),
];

/// The count of each of the [`TERMS`].
pub type Counts = [Score; TERM_COUNT];

pub(crate) fn counts(board: Board) -> Counts {
    with_kernel!(Path::best(), |kernel| counts_with(kernel, board))
}

#[inline(always)]
pub(crate) fn counts_with(kernel: impl Kernel, board: Board) -> Counts {
    let (moves, replies) = (kernel.moves(board), kernel.moves(board.pass()));
    let exposed = (board.empty() & Bitboard::CORNERS).neighbours();
    let mut counts = [0; TERM_COUNT];
    for (count, class) in counts.iter_mut().zip(SQUARE_CLASSES) {
        *count = lead(board, class);
    }
    counts[SQUARE_CLASSES.len()..].copy_from_slice(&[
        surplus(moves, replies),
        lead(board, board.empty().neighbours()),
        surplus(moves & Bitboard::CORNERS, replies & Bitboard::CORNERS),
        lead(board, exposed & SQUARE_CLASSES[1]),
        lead(board, exposed & SQUARE_CLASSES[4]),
        stability(board),
        if board.empties().is_multiple_of(2) { -1 } else { 1 },
        1,
    ]);
    counts
}

/// Until a corner is taken next to nothing is stable, so the search for it is skipped.
#[inline(always)]
fn stability(board: Board) -> Score {
    if board.empty() & Bitboard::CORNERS == Bitboard::CORNERS {
        return 0;
    }
    surplus(board.stable(), board.pass().stable())
}

#[cfg(test)]
mod tests {
    use plywood_othello::Position;

    use super::*;

    #[test]
    fn every_image_of_a_position_has_its_counts() {
        let rows = "XX----O- -O----O- --X--X-- ---XO--- ---OX--- -------- -------- -------- X";
        let board = rows.parse::<Position>().unwrap().board;
        let mobility = surplus(board.moves(), board.pass().moves());
        let expected = [1, 0, 0, 0, -2, 0, 0, 2, 0, 0, mobility, 1, 1, -1, -1, 2, 1, 1];
        for symmetry in 0..Bitboard::SYMMETRIES {
            assert_eq!(counts(board.transform(symmetry)), expected);
        }
    }
}
