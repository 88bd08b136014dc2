//! Positions from random games.

use plywood_game::{Game, Playout, Turn, rng, substream};

use crate::{Board, Othello};

/// Boards with so many `empties`, each from a random game of its own, without end.
pub fn random_boards(empties: u32, seed: u64) -> impl Iterator<Item = Board> {
    let mut rng = rng(substream(seed, empties.into()));
    let game = move || {
        let mut board = Board::START;
        while board.empties() > empties {
            let Turn::Play(moves) = Othello.turn(&board, &()) else { return None };
            board = Othello.play(&board, &mut (), Othello.random_move(&board, moves, &mut rng));
        }
        Some(board)
    };
    std::iter::repeat_with(game).flatten()
}
