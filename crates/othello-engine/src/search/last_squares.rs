//! The last few squares, where most nodes are: no table and no sorting.
//!
//! Moves are ordered by where they are. One in a quadrant with an odd number of empty squares tends
//! to get the last word there (parity), and one with no empty neighbour surely does.

use std::hint::select_unpredictable;

use plywood_game::Score;
use plywood_othello::kernel::Kernel;
use plywood_othello::{Bitboard, Board, Square};

use super::ordering::EDGES;

/// The most empties that this code is used for; above, sorting the moves pays.
pub(super) const LAST_SQUARES: u32 = 6;

/// Below any margin.
const NO_MOVE: Score = -99;

/// Seldom are all of a side's discs stable, so counting them pays only with this much to spare, and
/// a disc more for each empty square.
const SPARE_MARGIN: Score = 6;

const QUADRANTS: [Bitboard; 4] = {
    let first = 0x0f0f_0f0f;
    [Bitboard(first), Bitboard(first << 4), Bitboard(first << 32), Bitboard(first << 36)]
};

#[inline(always)]
pub(super) fn quadrant(square: Square) -> Bitboard {
    Bitboard(QUADRANTS[0].0 << (square.index() & 0o44))
}

/// The quadrants that have an odd number of empty squares.
#[inline(always)]
pub(super) fn odd_quadrants(board: Board) -> Bitboard {
    let mut odd = 0;
    for quadrant in QUADRANTS {
        odd |= quadrant.0 * u64::from((board.empty() & quadrant).count() % 2);
    }
    Bitboard(odd)
}

/// Tests the margin of a board with at most [`LAST_SQUARES`] empties against the odd `threshold`.
#[inline(always)]
pub(super) fn test<K: Kernel>(kernel: K, board: Board, threshold: Score, nodes: &mut u64) -> Score {
    let moves = kernel.moves(board);
    let odd = odd_quadrants(board);
    let first = lowest(board.empty());
    match board.empties() {
        0 => board.final_margin(),
        1 => one(kernel, board.mover(), first),
        2 => two(kernel, board, [first, lowest(board.empty() ^ first.bit())], threshold, nodes),
        3 => three(kernel, board, odd, threshold, nodes),
        4 => four(kernel, board, odd, threshold, nodes),
        5 => few::<K, 5>(kernel, board, moves, odd, threshold, nodes),
        _ => few::<K, 6>(kernel, board, moves, odd, threshold, nodes),
    }
}

/// There is a copy for each number of empties, which gives each its own branch history.
#[inline(always)]
pub(super) fn few<K: Kernel, const EMPTIES: u32>(
    kernel: K,
    mut board: Board,
    mut moves: Bitboard,
    odd: Bitboard,
    mut threshold: Score,
    nodes: &mut u64,
) -> Score {
    *nodes += 1;
    let mut sign = 1;
    if moves.is_empty() {
        board = board.pass();
        threshold = -threshold;
        sign = -1;
        moves = kernel.moves(board);
        if moves.is_empty() {
            return -board.final_margin();
        }
    }
    if let Some(ceiling) = stability_cutoff(board, threshold) {
        return sign * ceiling;
    }
    let lone = !board.empty().neighbours();
    let mut best = NO_MOVE;
    loop {
        let liked = preferring(preferring(preferring(moves, odd), lone), Bitboard::CORNERS);
        let square = lowest(preferring(liked, EDGES));
        let child = kernel.play(board, square);
        let odd = odd ^ quadrant(square);
        let nodes = &mut *nodes;
        let reply = match EMPTIES {
            5 => four(kernel, child, odd, -threshold, nodes),
            _ => {
                compiled!(
                    kernel,
                    few::<K, 5>(kernel, child, kernel.moves(child), odd, -threshold, nodes)
                )
            }
        };
        best = best.max(-reply);
        moves ^= square.bit();
        if best > threshold || moves.is_empty() {
            return sign * best;
        }
    }
}

/// A bound below `threshold`, if the opponent's stable discs show that the mover cannot reach it.
#[inline(always)]
pub(super) fn stability_cutoff(board: Board, threshold: Score) -> Option<Score> {
    let ceiling = |lost: Bitboard| 64 - 2 * lost.count() as Score;
    let spare = SPARE_MARGIN + 2 * board.empties() as Score;
    if ceiling(board.opponent()) + spare > threshold {
        return None;
    }
    Some(ceiling(board.pass().stable())).filter(|&ceiling| ceiling < threshold)
}

/// The bound that `$search` finds for `$board`, where it gives [`NO_MOVE`] if the mover must pass.
/// Passes are rare, so their copy of it is kept out of the way.
macro_rules! with_passes {
    ($kernel:ident, $board:ident, $threshold:ident, $search:expr) => {
        match $search {
            NO_MOVE => compiled!($kernel, {
                let $board = $board.pass();
                let $threshold = -$threshold;
                match $search {
                    NO_MOVE => -$board.final_margin(),
                    reply => -reply,
                }
            }),
            best => best,
        }
    };
}

#[inline(always)]
fn four<K: Kernel>(
    kernel: K,
    board: Board,
    odd: Bitboard,
    threshold: Score,
    nodes: &mut u64,
) -> Score {
    *nodes += 1;
    if let Some(ceiling) = stability_cutoff(board, threshold) {
        return ceiling;
    }
    with_passes!(kernel, board, threshold, best_of_four(kernel, board, odd, threshold, nodes))
}

#[inline(always)]
fn best_of_four<K: Kernel>(
    kernel: K,
    board: Board,
    odd: Bitboard,
    threshold: Score,
    nodes: &mut u64,
) -> Score {
    let mut untried = board.empty() & board.opponent().neighbours();
    let lone = !board.empty().neighbours();
    let mut best = NO_MOVE;
    while !untried.is_empty() {
        let square = lowest(preferring(preferring(preferring(untried, odd), lone), EDGES));
        untried ^= square.bit();
        let flips = kernel.flips(board, square);
        if !flips.is_empty() {
            let odd = odd ^ quadrant(square);
            best = best.max(-three(kernel, board.place(square, flips), odd, -threshold, nodes));
            if best > threshold {
                break;
            }
        }
    }
    best
}

#[inline(always)]
fn three<K: Kernel>(
    kernel: K,
    board: Board,
    odd: Bitboard,
    threshold: Score,
    nodes: &mut u64,
) -> Score {
    *nodes += 1;
    let first = lowest(preferring(board.empty(), odd));
    let rest = board.empty() ^ first.bit();
    let second = lowest(rest);
    let squares = [first, second, lowest(rest ^ second.bit())];
    with_passes!(kernel, board, threshold, best_of_three(kernel, board, squares, threshold, nodes))
}

/// Most of these squares are legal. To try each lets the processor run ahead, where it would have
/// to wait for a list of the moves.
#[inline(always)]
fn best_of_three<K: Kernel>(
    kernel: K,
    board: Board,
    [a, b, c]: [Square; 3],
    threshold: Score,
    nodes: &mut u64,
) -> Score {
    let mut best = NO_MOVE;
    // Written out, so that each has a branch history of its own.
    macro_rules! try_move {
        ($square:expr, $rest:expr) => {
            let flips = kernel.flips(board, $square);
            if !flips.is_empty() {
                best =
                    best.max(-two(kernel, board.place($square, flips), $rest, -threshold, nodes));
                if best > threshold {
                    return best;
                }
            }
        };
    }
    try_move!(a, [b, c]);
    try_move!(b, [a, c]);
    try_move!(c, [a, b]);
    best
}

#[inline(always)]
fn two<K: Kernel>(
    kernel: K,
    board: Board,
    squares: [Square; 2],
    threshold: Score,
    nodes: &mut u64,
) -> Score {
    *nodes += 3;
    with_passes!(kernel, board, threshold, best_of_two(kernel, board, squares, threshold))
}

#[inline(always)]
fn best_of_two<K: Kernel>(kernel: K, board: Board, [a, b]: [Square; 2], threshold: Score) -> Score {
    let mut best = NO_MOVE;
    for (square, last) in [(a, b), (b, a)] {
        let flips = kernel.flips(board, square);
        if !flips.is_empty() {
            best = best.max(-one(kernel, board.opponent() ^ flips, last));
            if best > threshold {
                break;
            }
        }
    }
    best
}

/// The exact margin of the side with the discs `mover`, when only `square` is empty.
#[inline(always)]
fn one<K: Kernel>(kernel: K, mover: Bitboard, square: Square) -> Score {
    let lead = 2 * mover.count() as Score - 63;
    let (own, theirs) = kernel.last_flips(mover, square);
    let unplayed = (lead >> 31) | 1;
    let after_pass = select_unpredictable(theirs > 0, -1 - 2 * theirs, unplayed);
    lead + select_unpredictable(own > 0, 1 + 2 * own, after_pass)
}

/// Those of `moves` that are `liked`, or all of them if none is.
#[inline(always)]
fn preferring(moves: Bitboard, liked: Bitboard) -> Bitboard {
    select_unpredictable((moves & liked).is_empty(), moves, moves & liked)
}

#[inline(always)]
pub(super) fn lowest(squares: Bitboard) -> Square {
    Square::from_low_bits(squares.0.trailing_zeros())
}
