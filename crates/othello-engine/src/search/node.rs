//! A position as the search carries it.

use std::marker::PhantomData;

use plywood_othello::{Bitboard, Board, Square};
use plywood_othello_eval::shapes::Configurations;

use super::static_eval::StaticEval;

/// A board, and what its evaluation keeps up from move to move.
pub(super) struct Node<E> {
    pub state: Configurations,
    pub board: Board,
    evaluation: PhantomData<E>,
}

impl<E: StaticEval> Node<E> {
    #[inline(always)]
    pub fn new(board: Board) -> Self {
        Self { board, state: Configurations::of(board), evaluation: PhantomData }
    }

    #[inline(always)]
    pub fn after(&self, square: Square, flips: Bitboard) -> Self {
        let state = if E::IS_INCREMENTAL { self.state.after(square, flips) } else { self.state };
        Self { board: self.board.place(square, flips), state, ..*self }
    }

    #[inline(always)]
    pub fn after_pass(&self) -> Self {
        let state = if E::IS_INCREMENTAL { self.state.after_pass() } else { self.state };
        Self { board: self.board.pass(), state, ..*self }
    }
}
