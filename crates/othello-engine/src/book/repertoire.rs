//! Playing from a book, and learning from the games played.

use std::path::PathBuf;
use std::sync::Arc;

use plywood_files::FileError;
use plywood_game::{Candidate, Record, Rng, Stop, Value};
use plywood_othello::{Board, Move, Othello};
use plywood_othello_eval::{Evaluation, discs};
use rand::seq::SliceRandom;

use super::{Book, BookMove, Growth, after};
use crate::variety::bonus;

/// A [`Book`], and how an [`Engine`](crate::Engine) uses it.
#[derive(Clone, Debug)]
pub struct Repertoire {
    /// The book.
    pub book: Arc<Book>,
    /// The most discs by which its move may be worse than the best, so that its games differ.
    pub variety: f64,
    /// Where the games that it learns are saved. With none, they last as long as the engine.
    pub file: Option<PathBuf>,
}

impl Repertoire {
    /// The best move after the bonuses of the variety, unless the position wants a search.
    pub(crate) fn choose(&self, board: Board, rng: &mut Rng) -> Option<Candidate<Move>> {
        let entry = self.book.entries.get(&board.canonical())?;
        let mut branches: Vec<_> = self.book.branches(board).collect();
        // Images of one move share a bonus, and any of them may come first.
        branches.shuffle(rng);
        branches.sort_by_key(|branch| branch.board);
        branches.dedup_by_key(|branch| branch.board);
        // A later exit has had too shallow a search to be played unchecked.
        let checked = branches.into_iter().filter(|it| !it.is_exit || it.depth >= entry.depth);
        let chosen = checked.max_by_key(|branch| branch.value + bonus(self.variety, rng))?;
        let is_within = discs(entry.value - chosen.value) <= self.variety;
        is_within.then(|| self.candidate(board, chosen.into()))
    }

    pub(crate) fn candidates(&self, board: Board) -> Vec<Candidate<Move>> {
        self.book.moves(board).into_iter().map(|it| self.candidate(board, it)).collect()
    }

    pub(crate) fn learn(
        &mut self,
        game: &Record<Othello>,
        evaluation: &Evaluation,
        stop: &Stop,
    ) -> Result<(), FileError> {
        // A shallower search than the book's own would spoil its values.
        let start = self.book.entries.get(&Board::START.canonical());
        let depth = start.map_or(Growth::DEFAULT_DEPTH, |entry| entry.depth.saturating_sub(1));
        let mut growth = Growth { depth, ..Growth::by(evaluation.clone()) };
        growth.add_game(game, Growth::DEFAULT_PLIES);
        let save = |book: &mut Book| self.file.as_ref().map_or(Ok(()), |file| book.save(file));
        Growth { root: None, ..growth }.extend(Arc::make_mut(&mut self.book), stop, &|_| (), &save)
    }

    fn candidate(&self, board: Board, BookMove { mv, value, depth }: BookMove) -> Candidate<Move> {
        let continuation = self.book.line(after(board, mv));
        Candidate {
            value: Some(Value::Estimate(value)),
            continuation,
            depth,
            ..Candidate::bare(mv)
        }
    }
}
