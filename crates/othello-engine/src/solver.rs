//! The exact endgame solver.

use plywood_game::Stop;
use plywood_othello::Board;
use plywood_othello_eval::{Evaluation, Patterns};

use crate::options::for_solving;
use crate::root::Root;
use crate::search::{Certainty, Effort, Limits, Searcher};
use crate::{Resources, Solution, stages};

/// From here up, the network saves more time than it takes to load.
const NETWORK_EMPTIES: u32 = 21;

/// What to find out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Only whether it is won, drawn or lost, and a move that does as well.
    Outcome,
    /// Its score, a best move and the line that follows.
    Score,
    /// That, and the score of every move.
    AllMoves,
}

/// Solves positions exactly.
///
/// ```
/// use plywood_game::Stop;
/// use plywood_othello::Position;
/// use plywood_othello_engine::{Goal, Resources, Solver};
///
/// let position: Position =
///     "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X".parse()?;
/// let mut solver = Solver::new(Resources::default());
/// let solution = solver.solve(position.board, Goal::Score, &Stop::new(), |_| ());
/// assert_eq!(solution.bounds.exact(), Some(32));
/// assert_eq!(solution.line[0].to_string(), "g7");
/// # Ok::<(), plywood_othello::PositionError>(())
/// ```
pub struct Solver {
    /// With none, it depends on the position.
    evaluation: Option<Evaluation>,
    searcher: Searcher,
}

impl Solver {
    /// A solver that orders its moves by the built-in network and patterns, each where it is quicker.
    pub fn new(resources: Resources) -> Self {
        let searcher = Searcher::new(resources).with_late_guide(Patterns::builtin());
        Self { evaluation: None, searcher }
    }

    /// A solver that orders its moves by `evaluation`, which decides its speed but not its results.
    pub fn guided_by(evaluation: &Evaluation, resources: Resources) -> Self {
        Self { evaluation: Some(for_solving(evaluation)), searcher: Searcher::new(resources) }
    }

    /// Works towards `goal` until it is reached or `stop` is requested, with no memory of earlier
    /// positions. `progress` hears what is known after each stage of the search.
    pub fn solve(
        &mut self,
        board: Board,
        goal: Goal,
        stop: &Stop,
        mut progress: impl FnMut(&Solution),
    ) -> Solution {
        let evaluation = match &self.evaluation {
            Some(own) => own.clone(),
            None if board.empties() >= NETWORK_EMPTIES => Evaluation::default(),
            None => Patterns::builtin().into(),
        };
        self.searcher.clear();
        self.searcher.run(&evaluation, Limits::until(stop), |search| {
            let count = if goal == Goal::AllMoves { usize::MAX } else { 1 };
            let Some(mut root) = Root::new(search, board, count) else {
                return Solution::finished(board);
            };
            if goal == Goal::Outcome {
                root = root.outcome_only();
            }
            let is_complete =
                stages::to_the_end(board.empties(), Certainty::Exact).into_iter().all(|effort| {
                    let is_done = root.deepen(search, effort).is_ok();
                    progress(&Solution::so_far(&root, search));
                    is_done
                });
            let best = root.best();
            let mut line = vec![best.mv];
            if best.is_proved() {
                line.extend(best.continuation(search, Effort::proof(board)));
            }
            Solution { line, is_complete, ..Solution::so_far(&root, search) }
        })
    }
}
