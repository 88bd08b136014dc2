//! Fastest-first ordering with a move in each lane of a vector, for [wide](Kernel::IS_WIDE) kernels.
//!
//! The work for a move has no branch and no table, so the compiler turns the loop over the lanes
//! into one pass of vector code. [`MoveList`](super::ordering::MoveList) gives the same order.

use std::hint::select_unpredictable;

use plywood_game::Score;
use plywood_othello::kernel::{Kernel, Portable};
use plywood_othello::{Bitboard, Board, Square};

use super::ordering::Child;

const LANES: usize = 8;
/// Above any order score, so that a cost is positive. The hash move costs nothing.
const BASE_COST: Score = 1000;
/// The key of a lane that has no move, or no longer.
const TAKEN: u16 = u16::MAX;

/// The children of a board, which come out the highest order score first.
pub(super) struct Fan {
    parent: Board,
    squares: [u32; LANES],
    flips: [Bitboard; LANES],
    replies: [Bitboard; LANES],
    /// Each move's cost above its lane. One instruction finds the least of eight such numbers.
    keys: [u16; LANES],
}

impl Fan {
    #[inline(always)]
    pub fn has_room_for(moves: Bitboard) -> bool {
        moves.count() as usize <= LANES
    }

    #[inline(always)]
    pub fn new(
        parent: Board,
        moves: Bitboard,
        odd_quadrants: Bitboard,
        hash_move: Option<Square>,
    ) -> Self {
        let none = [Bitboard::EMPTY; LANES];
        let mut fan =
            Self { parent, squares: [0; LANES], flips: none, replies: none, keys: [TAKEN; LANES] };
        let hash_bit = hash_move.map_or(Bitboard::EMPTY, Square::bit);
        let bits = one_to_a_lane(moves);
        for (lane, bit) in bits.into_iter().enumerate() {
            let index = bit.0.leading_zeros() ^ 63;
            let square = Square::from_low_bits(index);
            let flips = flips(parent, square);
            let board = parent.place(square, flips);
            let child = Child { board, replies: Portable.moves(board), square };
            let cost = BASE_COST - child.fastest_first_score(odd_quadrants);
            let cost = select_unpredictable(bit == hash_bit, 0, cost);
            let key = (cost as usize * LANES + lane) as u16;
            fan.squares[lane] = index;
            fan.flips[lane] = flips;
            fan.replies[lane] = child.replies;
            fan.keys[lane] = select_unpredictable(bit.is_empty(), TAKEN, key);
        }
        fan
    }
}

impl Iterator for Fan {
    type Item = Child;

    #[inline(always)]
    fn next(&mut self) -> Option<Child> {
        let least = self.keys.into_iter().fold(TAKEN, u16::min);
        if least == TAKEN {
            return None;
        }
        self.keys = self.keys.map(|key| if key == least { TAKEN } else { key });
        let lane = usize::from(least) % LANES;
        let square = Square::from_low_bits(self.squares[lane]);
        let board = self.parent.place(square, self.flips[lane]);
        Some(Child { board, replies: self.replies[lane], square })
    }
}

#[inline(always)]
fn one_to_a_lane(Bitboard(mut moves): Bitboard) -> [Bitboard; LANES] {
    let mut bits = [Bitboard::EMPTY; LANES];
    for bit in &mut bits {
        *bit = Bitboard(moves & moves.wrapping_neg());
        moves &= moves.wrapping_sub(1);
    }
    bits
}

/// Along each ray, the first square that is not the opponent's must be the mover's.
#[inline(always)]
fn flips(board: Board, square: Square) -> Bitboard {
    /// A ray that is shifted to its square wraps round the board, so runs must end at the sides.
    const INNER_COLUMNS: u64 = 0x7e7e_7e7e_7e7e_7e7e;
    /// Each ray from a1 to higher squares, and the squares on which a run can go on along it.
    const RAYS: [(u64, u64); 4] = [
        (0x0000_0000_0000_00fe, INNER_COLUMNS),
        (0x0101_0101_0101_0100, u64::MAX),
        (0x8040_2010_0804_0200, INNER_COLUMNS),
        (0x0002_0408_1020_4080, INNER_COLUMNS),
    ];
    let own = board.mover().0;
    let mut reached = 0;
    for (ray, passable) in RAYS {
        let others = board.opponent().0 & passable;

        let up = ray << square.index();
        let stops = up & !others;
        let to_stop = (stops ^ stops.wrapping_sub(1)) & up;
        reached |= select_unpredictable(to_stop & own != 0, to_stop, 0);

        let down = ray.reverse_bits() >> (63 - square.index());
        let stop = (1_u64 << 63).unbounded_shr((down & !others).leading_zeros());
        reached |= (stop & own).wrapping_neg() & down;
    }
    Bitboard(reached) & board.opponent()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::last_squares::odd_quadrants;
    use crate::search::ordering::MoveList;
    use crate::tests::random_boards;

    #[test]
    fn a_fan_gives_the_children_of_a_move_list_in_its_order() {
        let boards = (1..60).flat_map(|empties| random_boards(empties, 40));
        for board in boards.filter(|board| Fan::has_room_for(board.moves())) {
            let (moves, odd) = (board.moves(), odd_quadrants(board));
            for hash_move in moves.into_iter().map(Some).chain([None]) {
                let mut list = MoveList::new();
                list.add_fastest_first(Portable, board, moves, odd, hash_move);
                let fan = Fan::new(board, moves, odd, hash_move);
                assert_eq!(fan.collect::<Vec<_>>(), list.collect::<Vec<_>>(), "{board:?}");
            }
        }
    }
}
