//! What a residual network sees of a board: the mover's discs, the opponent's, the mover's moves, the
//! opponent's, a plane of ones, and whether the empty squares are odd.

use plywood_game::Planes;

use crate::{Bitboard, Board, Move, Othello};

impl Planes for Othello {
    const ENCODING: &str = "othello";
    const PLANES: usize = 6;

    fn shape(&self) -> [usize; 2] {
        [8, 8]
    }

    fn encode(&self, board: &Board, _: &(), _: &[Move], planes: &mut [f32]) {
        let all = Bitboard(u64::MAX);
        let parity = if board.empties() % 2 == 1 { all } else { Bitboard::EMPTY };
        let sets =
            [board.mover(), board.opponent(), board.moves(), board.pass().moves(), all, parity];
        for (squares, plane) in sets.into_iter().zip(planes.chunks_mut(64)) {
            squares.into_iter().for_each(|square| plane[square.index()] = 1.0);
        }
    }

    fn owners(&self, board: &Board, owners: &mut [f32]) {
        for (discs, owner) in [(board.mover(), 1.0), (board.opponent(), -1.0)] {
            discs.into_iter().for_each(|square| owners[square.index()] = owner);
        }
    }
}

#[test]
fn the_planes_follow_the_symmetries() {
    plywood_game::conformance::check_planes(&Othello, 16);
}
