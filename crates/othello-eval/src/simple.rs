//! The two fixed yardsticks, against which every other evaluation is measured.

use plywood_game::{Evaluator, Score};
use plywood_machine::Path;
use plywood_othello::{Bitboard, Board, Othello, with_kernel};

/// The squares that are alike under the board's symmetries, in the order of the first of each
/// class: a1, b1, c1, d1, b2, c2, d2, c3, d3 and d4.
pub(crate) const SQUARE_CLASSES: [Bitboard; 10] = {
    let first_squares = [0, 1, 2, 3, 9, 10, 11, 18, 19, 27];
    let mut classes = [Bitboard::EMPTY; 10];
    let mut index = 0;
    while index < classes.len() * Bitboard::SYMMETRIES {
        let (class, symmetry) = (index / Bitboard::SYMMETRIES, index % Bitboard::SYMMETRIES);
        classes[class].0 |= Bitboard(1 << first_squares[class]).transform(symmetry).0;
        index += 1;
    }
    classes
};

/// How many more of `squares` the mover has than the opponent.
#[inline(always)]
pub(crate) fn lead(board: Board, squares: Bitboard) -> Score {
    surplus(board.mover() & squares, board.opponent() & squares)
}

#[inline(always)]
pub(crate) fn surplus(own: Bitboard, other: Bitboard) -> Score {
    own.count() as Score - other.count() as Score
}

/// `discs`: the mover's discs less the opponent's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Discs;

impl Evaluator<Othello> for Discs {
    #[inline]
    fn evaluate(&self, _: &Othello, board: &Board) -> Score {
        surplus(board.mover(), board.opponent())
    }

    fn counts_points(&self) -> bool {
        true
    }
}

/// `squares`: a fixed value for each square, summed for the mover less the opponent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Squares;

impl Squares {
    /// The value of each of the [`SQUARE_CLASSES`].
    const VALUES: [Score; 10] = [100, -20, 10, 5, -50, -2, -2, -1, -1, -1];

    #[inline(always)]
    fn sum(board: Board) -> Score {
        let mut sum = 0;
        for (class, value) in SQUARE_CLASSES.into_iter().zip(Self::VALUES) {
            sum += value * lead(board, class);
        }
        sum
    }
}

impl Evaluator<Othello> for Squares {
    #[inline]
    fn evaluate(&self, _: &Othello, board: &Board) -> Score {
        // Only for the instruction that counts bits, which every vector kernel has.
        with_kernel!(Path::best(), |_kernel| Self::sum(*board))
    }
}

#[cfg(test)]
mod tests {
    use plywood_othello::Square;

    use super::*;

    #[test]
    fn each_square_has_its_value_in_the_table() {
        let quarter = [[100, -20, 10, 5], [-20, -50, -2, -2], [10, -2, -1, -1], [5, -2, -1, -1]];
        for square in Square::all() {
            let fold = |index: usize| index.min(7 - index);
            let value = quarter[fold(square.row())][fold(square.column())];
            let board = Board::new(square.bit(), Bitboard::EMPTY).unwrap();
            assert_eq!(Squares.evaluate(&Othello, &board), value, "{square}");
            assert_eq!(Squares.evaluate(&Othello, &board.pass()), -value, "{square}");
        }
    }
}
