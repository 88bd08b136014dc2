//! What stands on each placement of each shape.

use plywood_othello::{Bitboard, Board, Square};

use super::placement::RowTables;
use super::{LAYOUT, PLACEMENTS};

/// The configuration of every placement, as a number in balanced ternary: a digit is 1 for the
/// mover's disc, -1 for the opponent's and 0 for none. Changing sides is then just negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Configurations([i16; PLACEMENTS]);

static ROWS: RowTables<PLACEMENTS> = RowTables::new(&LAYOUT);

impl Configurations {
    /// Those of `board`.
    #[inline(always)]
    pub fn of(board: Board) -> Self {
        Self::of_discs(board.mover())
            .combine(&Self::of_discs(board.opponent()).0, i16::wrapping_sub)
    }

    /// Those after a move. The numbers wrap, since a doubled digit may pass 16 bits on the way.
    #[inline(always)]
    pub fn after(&self, square: Square, flips: Bitboard) -> Self {
        let placed = &ROWS.0[square.row()][1 << square.column()];
        let add_to_double = |flipped: i16, placed| flipped.wrapping_mul(2).wrapping_add(placed);
        let gain = Self::of_discs(flips).combine(placed, add_to_double);
        self.combine(&gain.0, |old, gain| old.wrapping_add(gain).wrapping_neg())
    }

    /// Those after a pass.
    #[inline(always)]
    pub fn after_pass(&self) -> Self {
        self.combine(&self.0, |old, _| -old)
    }

    /// The slot of one placement's configuration in a table of weights.
    #[inline(always)]
    pub fn slot(&self, lane: usize) -> usize {
        LAYOUT[lane].centre.wrapping_add_signed(self.0[lane].into())
    }

    #[inline(always)]
    pub(crate) fn numbers(&self) -> &[i16; PLACEMENTS] {
        &self.0
    }

    #[inline(always)]
    fn of_discs(discs: Bitboard) -> Self {
        let mut sum = Self([0; PLACEMENTS]);
        for (row, discs) in ROWS.0.iter().zip(discs.0.to_le_bytes()) {
            sum = sum.combine(&row[usize::from(discs)], i16::wrapping_add);
        }
        sum
    }

    #[inline(always)]
    fn combine(mut self, other: &[i16; PLACEMENTS], operation: impl Fn(i16, i16) -> i16) -> Self {
        for (own, &other) in self.0.iter_mut().zip(other) {
            *own = operation(*own, other);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use plywood_othello::random_boards;

    fn square_by_square(board: Board) -> Configurations {
        let digit = |square: &Square| {
            i16::from(board.mover().contains(*square))
                - i16::from(board.opponent().contains(*square))
        };
        let number =
            |squares: &[Square]| squares.iter().rfold(0, |high, square| 3 * high + digit(square));
        Configurations(LAYOUT.map(|placement| number(&placement.squares[..placement.size])))
    }

    #[test]
    fn updates_agree_with_reading_each_square() {
        for board in (1..60).flat_map(|empties| random_boards(empties, 0).take(5)) {
            let configurations = Configurations::of(board);
            assert_eq!(configurations, square_by_square(board));
            assert_eq!(configurations.after_pass(), square_by_square(board.pass()));
            for square in board.moves() {
                let updated = configurations.after(square, board.flips(square));
                assert_eq!(updated, square_by_square(board.play(square)));
            }
        }
    }
}
