//! What a residual network sees of a board: the mover's discs, the opponent's, the mover's moves, the
//! opponent's, a plane of ones, and whether the empty squares are odd.

use plywood_game::Planes;

use crate::{Bitboard, Board, Move, Othello};

/// Each four bits as four numbers, which saves a branch for each disc.
static NIBBLES: [[f32; 4]; 16] = {
    let mut nibbles = [[0.0; 4]; 16];
    let mut place = 0;
    while place < 64 {
        nibbles[place / 4][place % 4] = ((place / 4) >> (place % 4) & 1) as f32;
        place += 1;
    }
    nibbles
};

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
        for (squares, plane) in sets.into_iter().zip(planes.as_chunks_mut::<64>().0) {
            for (place, cells) in plane.as_chunks_mut().0.iter_mut().enumerate() {
                *cells = NIBBLES[(squares.0 >> (4 * place)) as usize % 16];
            }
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
