//! What the solver has proved of a position.

use std::fmt;

use plywood_game::Score;
use plywood_othello::{Board, Move, Problem};
use plywood_othello_eval::{DISC, discs};

use crate::root::{Root, RootMove};
use crate::search::Search;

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
    pub(crate) fn admit(self, score: Score) -> bool {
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
pub struct Solution {
    /// What is proved of the score.
    pub bounds: Bounds,
    /// The best guess at the score, within `bounds`.
    pub estimate: f64,
    /// Every legal move with what is proved of it, the best first. A finished game has none.
    pub moves: Vec<(Move, Bounds)>,
    /// The best move and the play after it, which reaches the end of the game if the score is exact.
    pub line: Vec<Move>,
    /// Whether the [`Goal`](crate::Goal) was reached.
    pub is_complete: bool,
    /// How many positions were visited.
    pub nodes: u64,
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

    pub(crate) fn finished(board: Board) -> Self {
        let margin = board.final_margin();
        let bounds = Bounds { lower: margin, upper: margin };
        let estimate = margin.into();
        Self { bounds, estimate, moves: Vec::new(), line: Vec::new(), is_complete: true, nodes: 1 }
    }

    pub(crate) fn so_far(root: &Root, search: &dyn Search) -> Self {
        let proved = root.proved();
        let best = root.best();
        let with_bounds = |root_move: &RootMove| (root_move.mv, Bounds::in_discs(root_move.proved));
        Self {
            bounds: Bounds::in_discs(proved),
            estimate: discs(best.value.clamp(proved.0, proved.1)),
            moves: root.moves.iter().map(with_bounds).collect(),
            line: vec![best.mv],
            is_complete: false,
            nodes: search.nodes(),
        }
    }
}
