//! The exact endgame solver.

use std::fmt;
use std::sync::Arc;

use plywood_game::{Score, Stop};
use plywood_othello::{Board, Move, Problem};

use crate::evaluation::DISC;
use crate::root::{Root, RootMove};
use crate::search::{Certainty, Effort, Limits, Search, Searcher};
use crate::{Heuristic, Patterns, Resources, stages};

/// From here up, the network saves more time than it takes to load.
const NETWORK_EMPTIES: u32 = 21;

/// What to find out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Only whether it is won, drawn or lost, and a move that does as well.
    Outcome,
    /// Its score, a best move and the line that follows.
    Score,
    /// That, and the score of every move.
    AllMoves,
}

/// Proved limits on a final margin, in discs for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The margin is at least this.
    pub lower: Score,
    /// The margin is at most this.
    pub upper: Score,
}

impl Bounds {
    /// The margin, if it is known exactly.
    pub fn exact(self) -> Option<Score> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// Whether the margin may be `score`.
    pub fn admit(self, score: Score) -> bool {
        (self.lower..=self.upper).contains(&score)
    }

    pub(crate) fn in_discs((lower, upper): (Score, Score)) -> Self {
        Self { lower: lower / DISC, upper: upper / DISC }
    }
}

/// As `+4`, or `+4 to +64`.
impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.exact() {
            Some(score) => write!(f, "{score:+}"),
            None => write!(f, "{:+} to {:+}", self.lower, self.upper),
        }
    }
}

/// What the solver knows of a position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// What is proved of the score.
    pub bounds: Bounds,
    /// The best guess at the score, within `bounds`.
    pub estimate: f64,
    /// Every legal move with what is proved of it, the best first. A finished game has none.
    pub moves: Vec<(Move, Bounds)>,
    /// The best move and the play after it, which reaches the end of the game if the score is exact.
    pub line: Vec<Move>,
    /// Whether the [`Goal`] was reached.
    pub is_complete: bool,
    /// How many positions were visited.
    pub nodes: u64,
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
    heuristic: Option<Heuristic>,
    searcher: Searcher,
}

impl Solver {
    /// A solver that orders its moves by the built-in network and patterns, each where it is quicker.
    pub fn new(resources: Resources) -> Self {
        let searcher = Searcher::new(resources).with_late_guide(Patterns::builtin());
        Self { heuristic: None, searcher }
    }

    /// A solver that orders its moves by `patterns`, which decide its speed but not its results.
    pub fn with_patterns(patterns: Arc<Patterns>, resources: Resources) -> Self {
        Self::with_heuristic(patterns.into(), resources)
    }

    /// The same for any evaluation. One that is neither patterns nor a network would only slow the
    /// solver, so the built-in patterns stand in for it.
    pub fn with_heuristic(heuristic: Heuristic, resources: Resources) -> Self {
        Self { heuristic: Some(heuristic.for_solving()), searcher: Searcher::new(resources) }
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
        let heuristic = match &self.heuristic {
            Some(own) => own.clone(),
            None if board.empties() >= NETWORK_EMPTIES => Heuristic::default(),
            None => Patterns::builtin().into(),
        };
        self.searcher.clear();
        self.searcher.run(&heuristic, Limits::until(stop), |search| {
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

impl Solution {
    /// A sentence for each claim of `problem` that this solution of it disproves.
    pub fn contradictions(&self, problem: &Problem) -> Vec<String> {
        let wrong_score = problem.score.filter(|&score| !self.bounds.admit(score));
        let wrong_score =
            wrong_score.map(|score| format!("the score is {}, not {score:+}", self.bounds));
        let check = |&(mv, score): &(Move, Score)| match self
            .moves
            .iter()
            .find(|(legal, _)| *legal == mv)
        {
            None => Some(format!("{mv} has a score, but is not legal")),
            Some((_, bounds)) if bounds.admit(score) => None,
            Some((_, bounds)) => Some(format!("the score of {mv} is {bounds}, not {score:+}")),
        };
        wrong_score.into_iter().chain(problem.move_scores.iter().filter_map(check)).collect()
    }

    fn finished(board: Board) -> Self {
        let margin = board.final_margin();
        let bounds = Bounds { lower: margin, upper: margin };
        let estimate = margin.into();
        Self { bounds, estimate, moves: Vec::new(), line: Vec::new(), is_complete: true, nodes: 1 }
    }

    fn so_far(root: &Root, search: &dyn Search) -> Self {
        let proved = root.proved();
        let best = root.best();
        let with_bounds = |root_move: &RootMove| (root_move.mv, Bounds::in_discs(root_move.proved));
        Self {
            bounds: Bounds::in_discs(proved),
            estimate: f64::from(best.value.clamp(proved.0, proved.1)) / f64::from(DISC),
            moves: root.moves.iter().map(with_bounds).collect(),
            line: vec![best.mv],
            is_complete: false,
            nodes: search.nodes(),
        }
    }
}
