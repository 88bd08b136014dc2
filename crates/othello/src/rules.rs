use plywood_game::{Game, Playout, Rng, Score, Symmetry, Turn};
use plywood_machine::Path;
use rand::RngCore;

use crate::kernel::Kernel;
use crate::{Bitboard, Board, Move, Moves, with_kernel};

/// The rules of Othello on 8x8. A margin is in discs, and the empty squares go to the winner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Othello;

impl Game for Othello {
    type State = Board;
    type Move = Move;
    type Moves = Moves;
    type History = ();

    fn start(&self) -> (Board, ()) {
        (Board::START, ())
    }

    #[inline]
    fn turn(&self, board: &Board, _: &()) -> Turn<Moves> {
        let squares = board.moves();
        if squares.is_empty() && board.pass().moves().is_empty() {
            Turn::Over(board.final_margin())
        } else {
            Turn::Play(Moves::new(squares))
        }
    }

    #[inline]
    fn play(&self, board: &Board, _: &mut (), mv: Move) -> Board {
        match mv {
            Move::Place(square) => board.play(square),
            Move::Pass => board.pass(),
        }
    }

    #[inline]
    fn key(&self, board: &Board) -> u64 {
        board.key()
    }

    #[inline]
    fn move_index(&self, mv: Move) -> usize {
        mv.square().map_or(64, |square| square.index())
    }

    fn move_indices(&self) -> usize {
        65
    }

    fn pass(&self) -> Option<Move> {
        Some(Move::Pass)
    }
}

impl Symmetry for Othello {
    fn symmetries(&self) -> usize {
        Bitboard::SYMMETRIES
    }

    fn transform_state(&self, board: &Board, symmetry: usize) -> Board {
        board.transform(symmetry)
    }

    fn transform_move(&self, mv: Move, symmetry: usize) -> Move {
        mv.square().map_or(Move::Pass, |square| Move::Place(square.transform(symmetry)))
    }
}

impl Playout for Othello {
    fn play_out(&self, board: &Board, _: &mut (), rng: &mut Rng) -> Score {
        with_kernel!(Path::best(), |kernel| play_out(kernel, *board, rng))
    }
}

#[inline(always)]
fn play_out(kernel: impl Kernel, mut board: Board, rng: &mut Rng) -> Score {
    let mut sign = 1;
    loop {
        let mut moves = kernel.moves(board);
        if moves.is_empty() {
            (board, sign) = (board.pass(), -sign);
            moves = kernel.moves(board);
            if moves.is_empty() {
                return sign * board.final_margin();
            }
        }
        // Scaling a random fraction needs no branch, and is uniform to one part in 10^8.
        let rank = (u64::from(rng.next_u32()) * u64::from(moves.count())) >> 32;
        (board, sign) = (kernel.play(board, kernel.nth(moves, rank as u32)), -sign);
    }
}
