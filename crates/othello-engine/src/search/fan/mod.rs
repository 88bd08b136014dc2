//! Fastest-first ordering on AVX-512: up to eight moves are played and scored at once, one in each
//! lane, with no branch. [`MoveList`](super::ordering::MoveList) is the plain twin.

mod lanes;

use plywood_machine::Avx512;
use plywood_othello::{Bitboard, Board, Square};

use super::ordering::fastest_first::{CORNER, EDGE_DISC, OPEN_SQUARE, PARITY, REPLY};
use super::ordering::{Child, EDGES};
use lanes::{Costs, LANES, Lanes};

pub(super) const MAX_MOVES: u32 = LANES as u32;
/// Above any order score, so that a cost is positive. The hash move costs nothing.
const BASE_COST: u64 = 1000;

const COLUMN_A: u64 = 0x0101_0101_0101_0101;
const COLUMN_H: u64 = COLUMN_A << 7;
/// Shifts wrap round the board, so a run of discs that is not upright must end at the sides.
const INNER_COLUMNS: u64 = !(COLUMN_A | COLUMN_H);

/// The children of a board, which come out the highest order score first.
pub(super) struct Fan {
    parent: Board,
    squares: [u64; LANES],
    flips: [u64; LANES],
    replies: [u64; LANES],
    costs: Costs,
}

impl Fan {
    #[inline(always)]
    pub fn new(
        token: Avx512,
        parent: Board,
        moves: Bitboard,
        odd_quadrants: Bitboard,
        hash_move: Option<Square>,
    ) -> Self {
        let all = |squares: Bitboard| Lanes::splat(token, squares.0);
        let placed = Lanes::deal(token, moves.0);
        let flips = flips(all(parent.mover()), all(parent.opponent()), placed);
        let mover = all(parent.opponent()) ^ flips;
        let opponent = all(parent.mover()) ^ placed ^ flips;
        let empty = all(parent.empty()) ^ placed;
        let replies = past_runs(mover, opponent) & empty;

        let mut costs = all(Bitboard(BASE_COST));
        for (squares, weight) in [
            (placed & odd_quadrants.0, PARITY),
            (placed & Bitboard::CORNERS.0, CORNER),
            (neighbours(placed) & empty, OPEN_SQUARE),
            (opponent & EDGES.0, EDGE_DISC),
            (neighbours(opponent) & empty, OPEN_SQUARE),
            (replies, REPLY),
            (replies & Bitboard::CORNERS.0, REPLY),
        ] {
            costs = costs + squares.weighted_count(-weight);
        }
        let hash_bit = hash_move.map_or(Bitboard::EMPTY, Square::bit);
        let costs = costs.if_meeting(placed, all(!hash_bit));
        Self {
            parent,
            squares: (placed.leading_zeros() ^ 63).into(),
            flips: flips.into(),
            replies: replies.into(),
            costs: Costs::new(costs, placed),
        }
    }
}

impl Iterator for Fan {
    type Item = Child;

    #[inline(always)]
    fn next(&mut self) -> Option<Child> {
        let lane = self.costs.take_least()?;
        let square = Square::from_low_bits(self.squares[lane] as u32);
        let board = self.parent.place(square, Bitboard(self.flips[lane]));
        Some(Child { board, replies: Bitboard(self.replies[lane]), square })
    }
}

/// Along each ray, the first square that is not the opponent's must be the mover's.
#[inline(always)]
fn flips(mover: Lanes, opponent: Lanes, placed: Lanes) -> Lanes {
    let inner = opponent & INNER_COLUMNS;
    let from_last = placed.leading_zeros();
    let from_first = from_last ^ 63;
    let mut reached = placed.like(0);
    // Each ray is as from a1, to higher squares.
    for (ray, others) in [
        (0x0000_0000_0000_00fe_u64, inner),
        (0x0101_0101_0101_0100, opponent),
        (0x8040_2010_0804_0200, inner),
        (0x0002_0408_1020_4080, inner),
    ] {
        let up = placed.like(ray) << from_first;
        let stops = up & !others;
        let to_stop = (stops ^ (stops - 1)) & up;

        let down = placed.like(ray.reverse_bits()) >> from_last;
        let stop = placed.like(1 << 63) >> (down & !others).leading_zeros();
        let from_anchor = placed.like(0) - (stop & mover);
        reached = reached | to_stop.if_meeting(to_stop, mover) | (from_anchor & down);
    }
    reached & opponent
}

/// The squares one step past the runs of the opponent's discs that start beside one of the mover's.
#[inline(always)]
fn past_runs(mover: Lanes, opponent: Lanes) -> Lanes {
    macro_rules! fill {
        ($others:ident $shift:tt $step:literal) => {{
            let pairs = $others & $others $shift $step;
            let mut runs = $others & mover $shift $step;
            runs = runs | $others & runs $shift $step;
            runs = runs | pairs & runs $shift (2 * $step);
            runs = runs | pairs & runs $shift (2 * $step);
            runs $shift $step
        }};
    }
    let inner = opponent & INNER_COLUMNS;
    // To the right, the carry of an addition runs through the opponent's discs in one step.
    let rows = ((mover << 1 & inner) + inner) | fill!(inner >> 1);
    let columns = fill!(opponent << 8) | fill!(opponent >> 8);
    let rising = fill!(inner << 7) | fill!(inner >> 7);
    let falling = fill!(inner << 9) | fill!(inner >> 9);
    rows | columns | rising | falling
}

#[inline(always)]
fn neighbours(squares: Lanes) -> Lanes {
    let beside = (squares << 1 & !COLUMN_A) | (squares >> 1 & !COLUMN_H);
    let widened = beside | squares;
    beside | widened << 8 | widened >> 8
}

#[cfg(test)]
mod tests {
    use plywood_machine::{Path, Portable};
    use plywood_othello::with_kernel;

    use super::*;
    use crate::search::last_squares::odd_quadrants;
    use crate::search::ordering::MoveList;
    use plywood_othello::random_boards;

    fn children(path: Path, board: Board, hash_move: Option<Square>) -> Vec<Child> {
        let (moves, odd) = (board.moves(), odd_quadrants(board));
        if let Path::Avx512(token) = path {
            return Fan::new(token, board, moves, odd, hash_move).collect();
        }
        let mut list = MoveList::new();
        with_kernel!(path, |kernel| list.add_fastest_first(kernel, board, moves, odd, hash_move));
        list.collect()
    }

    #[test]
    fn every_path_gives_the_hash_move_and_then_the_fastest_first() {
        let boards = (1..60).flat_map(|empties| random_boards(empties, 0).take(40));
        for board in boards.filter(|board| board.moves().count() <= MAX_MOVES) {
            let child = |square| Child::new(Portable, board, square);
            for hash_move in board.moves().into_iter().map(Some).chain([None]) {
                let mut expected: Vec<_> = board.moves().into_iter().map(child).collect();
                expected.sort_by_key(|child| {
                    let score = child.fastest_first_score(odd_quadrants(board));
                    (Some(child.square) != hash_move, -score)
                });
                for path in Path::available() {
                    assert_eq!(children(path, board, hash_move), expected, "{path}: {board:?}");
                }
            }
        }
    }
}
