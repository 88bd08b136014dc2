//! Fastest-first ordering in vectors: four or eight moves are played and scored at once, one in each
//! lane, with no branch. [`MoveList`](super::ordering::MoveList) is the plain twin.

mod lanes;

use plywood_othello::{Bitboard, Board, Square};

use super::ordering::fastest_first::{CORNER, EDGE_DISC, OPEN_SQUARE, PARITY, REPLY};
use super::ordering::{Child, EDGES};
use lanes::{Costs, Lanes, MAX_LANES};
pub(super) use lanes::{Eight, Four};

pub(super) const MAX_MOVES: u32 = MAX_LANES as u32;
/// Above any order score, so that a cost is positive. The hash move costs nothing.
const BASE_COST: u64 = 1000;

const COLUMN_A: u64 = 0x0101_0101_0101_0101;
const COLUMN_H: u64 = COLUMN_A << 7;
/// Shifts wrap round the board, so a run of discs that is not upright must end at the sides.
const INNER_COLUMNS: u64 = !(COLUMN_A | COLUMN_H);

/// The children of a board, which come out the highest order score first.
pub(super) struct Fan {
    children: Children,
    costs: Costs,
}

struct Children {
    parent: Board,
    placed: [u64; MAX_LANES],
    flips: [u64; MAX_LANES],
    replies: [u64; MAX_LANES],
}

impl Fan {
    /// Only the type of `lanes` matters.
    #[inline(always)]
    pub fn new<L: Lanes>(
        lanes: L,
        parent: Board,
        Bitboard(mut moves): Bitboard,
        odd_quadrants: Bitboard,
        hash_move: Option<Square>,
    ) -> Self {
        let none = [0; MAX_LANES];
        let mut children = Children { parent, placed: none, flips: none, replies: none };
        let hash_bit = hash_move.map_or(Bitboard::EMPTY, Square::bit);
        let mut costs = children.add(0, lanes.deal(&mut moves), odd_quadrants, hash_bit);
        if L::COUNT < MAX_LANES && moves != 0 {
            costs = costs.followed_by(children.add(
                L::COUNT,
                lanes.deal(&mut moves),
                odd_quadrants,
                hash_bit,
            ));
        }
        Self { children, costs }
    }
}

impl Children {
    /// Plays the moves that are `placed`, as the children from the `first` on.
    #[inline(always)]
    fn add<L: Lanes>(
        &mut self,
        first: usize,
        placed: L,
        odd: Bitboard,
        hash_bit: Bitboard,
    ) -> Costs {
        let all = |squares: Bitboard| placed.like(squares.0);
        let parent = self.parent;
        let flips = flips(all(parent.mover()), all(parent.opponent()), placed);
        let mover = all(parent.opponent()) ^ flips;
        let opponent = all(parent.mover()) ^ placed ^ flips;
        let empty = all(parent.empty()) ^ placed;
        let replies = past_runs(mover, opponent) & empty;
        placed.store(&mut self.placed[first..][..L::COUNT]);
        flips.store(&mut self.flips[first..][..L::COUNT]);
        replies.store(&mut self.replies[first..][..L::COUNT]);

        let mut costs = placed.like(BASE_COST);
        for (squares, weight) in [(odd, PARITY), (Bitboard::CORNERS, CORNER)] {
            costs = costs + placed.like(-weight as u64).if_meeting(placed, all(squares));
        }
        for (squares, weight) in [
            (neighbours(placed) & empty, OPEN_SQUARE),
            (opponent & all(EDGES), EDGE_DISC),
            (neighbours(opponent) & empty, OPEN_SQUARE),
            (replies, REPLY),
            (replies & all(Bitboard::CORNERS), REPLY),
        ] {
            costs = costs + squares.weighted_count(-weight);
        }
        costs.if_meeting(placed, all(!hash_bit)).costs(placed)
    }
}

impl Iterator for Fan {
    type Item = Child;

    #[inline(always)]
    fn next(&mut self) -> Option<Child> {
        let lane = self.costs.take_least()?;
        let Children { parent, placed, flips, replies } = &self.children;
        let square = Square::from_low_bits(placed[lane].trailing_zeros());
        let board = parent.place(square, Bitboard(flips[lane]));
        Some(Child { board, replies: Bitboard(replies[lane]), square })
    }
}

/// The runs of `$discs` that start beside one of `$seeds`, in the direction of a shift.
macro_rules! runs {
    ($seeds:ident, $discs:ident $shift:tt $step:literal) => {{
        let [one, two] = [$discs.like($step), $discs.like(2 * $step)];
        let pairs = $discs & $discs $shift one;
        let mut runs = $discs & $seeds $shift one;
        runs = runs | $discs & runs $shift one;
        runs = runs | pairs & runs $shift two;
        runs | pairs & runs $shift two
    }};
}

/// The runs of the opponent's discs that start beside the move, and end beside one of the mover's.
#[inline(always)]
fn flips<L: Lanes>(mover: L, opponent: L, placed: L) -> L {
    macro_rules! turned {
        ($discs:ident $shift:tt $step:literal) => {{
            let run = runs!(placed, $discs $shift $step);
            run.if_meeting(run $shift placed.like($step), mover)
        }};
    }
    let inner = opponent & placed.like(INNER_COLUMNS);
    let rows = turned!(inner << 1) | turned!(inner >> 1);
    let columns = turned!(opponent << 8) | turned!(opponent >> 8);
    let rising = turned!(inner << 7) | turned!(inner >> 7);
    let falling = turned!(inner << 9) | turned!(inner >> 9);
    rows | columns | rising | falling
}

/// The squares one step past the runs of the opponent's discs that start beside one of the mover's.
#[inline(always)]
fn past_runs<L: Lanes>(mover: L, opponent: L) -> L {
    macro_rules! past {
        ($discs:ident $shift:tt $step:literal) => {
            runs!(mover, $discs $shift $step) $shift mover.like($step)
        };
    }
    let inner = opponent & mover.like(INNER_COLUMNS);
    // To the right, the carry of an addition runs through the opponent's discs in one step.
    let rows = (((mover + mover) & inner) + inner) | past!(inner >> 1);
    let columns = past!(opponent << 8) | past!(opponent >> 8);
    let rising = past!(inner << 7) | past!(inner >> 7);
    let falling = past!(inner << 9) | past!(inner >> 9);
    rows | columns | rising | falling
}

#[inline(always)]
fn neighbours<L: Lanes>(squares: L) -> L {
    let [column, row] = [squares.like(1), squares.like(8)];
    let beside = (squares << column & squares.like(!COLUMN_A))
        | (squares >> column & squares.like(!COLUMN_H));
    let widened = beside | squares;
    beside | widened << row | widened >> row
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
        match path {
            Path::Avx512(token) => {
                return Fan::new(Eight::from(token), board, moves, odd, hash_move).collect();
            }
            Path::Avx2(token) => {
                return Fan::new(Four::from(token), board, moves, odd, hash_move).collect();
            }
            _ => {}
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
