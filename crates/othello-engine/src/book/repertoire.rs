//! Playing from a book, and learning from the games played.

use std::path::PathBuf;
use std::sync::Arc;

use derive_setters::Setters;
use plywood_files::FileError;
use plywood_game::{Candidate, Record, Rng, Stop, Value};
use plywood_othello::{Board, Move, Othello};
use rand::seq::IndexedRandom;

use super::{Book, BookMove, Growth, after, discs};
use crate::Heuristic;

/// A [`Book`], and how an [`Engine`](crate::Engine) uses it.
#[derive(Clone, Debug, Setters)]
#[setters(prefix = "with_")]
#[non_exhaustive]
pub struct Repertoire {
    /// The book.
    pub book: Arc<Book>,
    /// The most discs that it gives away in a game, so that its games differ.
    pub variety: f64,
    /// Where the games that it learns are saved. With none, they last as long as the engine.
    #[setters(into)]
    pub file: Option<PathBuf>,
}

impl Repertoire {
    /// Always the best moves of `book`.
    pub fn new(book: Arc<Book>) -> Self {
        Self { book, variety: 0.0, file: None }
    }

    /// Any move that the variety still allows, unless the position wants a search.
    pub(crate) fn choose(&self, game: &Record<Othello>, rng: &mut Rng) -> Option<Candidate<Move>> {
        let board = *game.state();
        let entry = self.book.entries.get(&board.canonical())?;
        let least = discs(entry.value) - (self.variety - self.given_away(game)).max(0.0);
        // A later exit has had too shallow a search to be played unchecked.
        let is_checked = |book_move: &BookMove| {
            book_move.depth >= entry.depth || self.book.value(after(board, book_move.mv)).is_some()
        };
        let mut allowed = self.book.moves(board);
        allowed.retain(|book_move| book_move.value >= least && is_checked(book_move));
        allowed.choose(rng).map(|&book_move| self.candidate(board, book_move))
    }

    pub(crate) fn candidates(&self, board: Board) -> Vec<Candidate<Move>> {
        self.book.moves(board).into_iter().map(|it| self.candidate(board, it)).collect()
    }

    pub(crate) fn learn(
        &mut self,
        game: &Record<Othello>,
        heuristic: &Heuristic,
        stop: &Stop,
    ) -> Result<(), FileError> {
        // A shallower search than the book's own would spoil its values.
        let start = self.book.entries.get(&Board::START.canonical());
        let depth = start.map_or(Growth::DEFAULT_DEPTH, |entry| entry.depth.saturating_sub(1));
        let mut growth = Growth::default().with_heuristic(heuristic.clone()).with_depth(depth);
        growth.add_game(game, Growth::DEFAULT_PLIES);
        let save = |book: &mut Book| self.file.as_ref().map_or(Ok(()), |file| book.save(file));
        growth.with_root(None).extend(Arc::make_mut(&mut self.book), stop, &|_| (), &save)
    }

    /// What the mover's earlier moves in the book have cost.
    fn given_away(&self, game: &Record<Othello>) -> f64 {
        let own_turns = game.states().iter().zip(game.moves()).rev().skip(1).step_by(2);
        let loss = |(&board, &mv): (&Board, &Move)| {
            Some(self.book.value(board)? + self.book.value(after(board, mv))?)
        };
        own_turns.filter_map(loss).sum()
    }

    fn candidate(&self, board: Board, BookMove { mv, value, depth }: BookMove) -> Candidate<Move> {
        let continuation = self.book.line(after(board, mv));
        Candidate { mv, value: Some(Value::Estimate(value)), continuation, depth, nodes: 0 }
    }
}
