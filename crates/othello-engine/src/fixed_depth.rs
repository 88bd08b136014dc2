//! Many small searches, as self-play makes them.

use plywood_game::{Score, Stop};
use plywood_othello::{Board, Square};
use plywood_othello_eval::Evaluation;

use crate::options::Plan;
use crate::root::Root;
use crate::search::{Limits, Searcher};

/// Searches to a depth on one thread, with a small table.
pub struct FixedDepth {
    evaluation: Evaluation,
    searcher: Searcher,
}

impl FixedDepth {
    /// A search that evaluates with `evaluation`.
    pub fn new(evaluation: Evaluation) -> Self {
        Self { evaluation, searcher: Searcher::small() }
    }

    /// Forgets every earlier search.
    pub fn clear(&mut self) {
        self.searcher.clear();
    }

    /// The mover's value with no search.
    pub fn static_value(&self, board: Board) -> Score {
        self.evaluation.search_value(board)
    }

    /// The best move and its value, unless `stop` is requested. A `depth` that reaches the end
    /// solves the board.
    pub fn best_move(&mut self, board: Board, depth: u32, stop: &Stop) -> Option<(Square, Score)> {
        let plan = Plan::to_depth(&self.evaluation, depth, board.empties());
        self.searcher.run(&plan.evaluation, Limits::until(stop), |search| {
            let mut root = Root::new(search, board, 1)?;
            root.run(search, &plan.stages).ok()?;
            Some((root.best().mv.square()?, root.best().value))
        })
    }
}
