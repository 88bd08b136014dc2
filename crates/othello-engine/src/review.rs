//! Judging the moves of a game.

use std::ops::RangeInclusive;

use plywood_game::{Record, Side, Stop};
use plywood_othello::{Board, Move, Othello};
use plywood_othello_eval::{Evaluation, discs};
use rayon::prelude::*;

use crate::EngineOptions;
use crate::options::{Plan, default_depth};
use crate::root::{ALL_MARGINS, Root, RootMove};
use crate::search::{Effort, Limits, Search, Searcher};

/// A move beside the best one. Values are in discs for the side that moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveReview {
    /// The position before the move.
    pub board: Board,
    /// Who moved.
    pub side: Side,
    /// The move.
    pub played: Move,
    /// The best move, which is the one played if that is as good as any.
    pub best: Move,
    /// The value of the best move.
    pub best_value: f64,
    /// How much less the move played is worth; never negative.
    pub loss: f64,
    /// Whether both values are proved, not estimated.
    pub is_exact: bool,
}

impl MoveReview {
    /// The name of each phase of the game, and how many squares are empty in it.
    pub const PHASES: [(&str, RangeInclusive<u32>); 3] =
        [("opening", 41..=64), ("midgame", 21..=40), ("endgame", 1..=20)];

    /// The move's place in [`PHASES`](Self::PHASES).
    pub fn phase(&self) -> usize {
        Self::PHASES.iter().take_while(|(_, it)| self.board.empties() < *it.start()).count()
    }
}

/// Judges moves, each apart from the others.
pub struct Reviewer {
    evaluation: Evaluation,
    options: EngineOptions,
    searcher: Searcher,
}

impl Reviewer {
    /// The most empties from which a game is worth solving move by move. Each two more take five to
    /// ten times as long.
    pub const MAX_EXACT: u32 = 32;

    /// A reviewer that searches to the depth in `options`, or else to the engine's usual one.
    pub fn new(evaluation: Evaluation, mut options: EngineOptions) -> Self {
        options.depth.get_or_insert(default_depth(&evaluation));
        Self { evaluation, options, searcher: Searcher::new(options.resources) }
    }

    /// The review of the move of `game` at `index`, unless there is none or `stop` is requested.
    pub fn judge(
        &mut self,
        game: &Record<Othello>,
        index: usize,
        stop: &Stop,
    ) -> Option<MoveReview> {
        let played = *game.moves().get(index)?;
        let board = game.states()[index];
        let Plan { evaluation, stages } = self.options.plan(&self.evaluation, board.empties());
        self.searcher.clear();
        let (best, own) = (self.searcher).run(&evaluation, Limits::until(stop), |search| {
            compare(search, board, played, &stages)
        })?;
        Some(MoveReview {
            board,
            side: game.first_mover().after(index),
            played,
            best: best.mv,
            best_value: discs(best.value),
            loss: discs(best.value - own.value),
            is_exact: best.is_proved() && own.is_proved(),
        })
    }
}

/// A [`Reviewer`]'s review of each move of `game` but the passes, made on rayon's threads.
/// `progress` hears of each.
pub fn review(
    evaluation: &Evaluation,
    options: EngineOptions,
    game: &Record<Othello>,
    progress: &(dyn Fn() + Sync),
) -> Vec<MoveReview> {
    let judge = |reviewer: &mut Reviewer, (index, _)| {
        reviewer.judge(game, index, &Stop::new()).inspect(|_| progress())
    };
    let moves = game.moves().par_iter().enumerate().filter(|&(_, &mv)| mv != Move::Pass);
    moves.map_init(|| Reviewer::new(evaluation.clone(), options), judge).flatten().collect()
}

/// The best move and the one played, both with their values.
fn compare(
    search: &mut dyn Search,
    board: Board,
    played: Move,
    stages: &[Effort],
) -> Option<(RootMove, RootMove)> {
    let mut root = Root::new(search, board, 1)?;
    root.run(search, stages).ok()?;
    let best = *root.best();
    let mut own = *root.moves.iter().find(|root_move| root_move.mv == played)?;
    if best.mv != played {
        own.resolve(search, *stages.last()?, ALL_MARGINS.0, ALL_MARGINS).ok()?;
    }
    Some((if own.value >= best.value { own } else { best }, own))
}
