//! What each move of a game cost.

use std::sync::{Mutex, PoisonError};

use plywood_game::{Player, Record, Side, Stop, substream};
use plywood_go::{Go, Move};

use crate::{Engine, EngineOptions};

/// What the engine makes of a position. Values are Black's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Appraisal {
    /// From 0 to 1, a draw counting a half.
    pub win_rate: f64,
    /// The expected margin in points, komi included.
    pub score: f64,
    /// The engine's move, unless the game is over.
    pub choice: Option<Move>,
}

/// One move beside the engine's choice. Values are for the side that made it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// The win rate after the move.
    pub win_rate: f64,
    /// The expected margin after the move, in points.
    pub score: f64,
    /// What the engine would have played.
    pub best: Move,
    /// How far the win rate fell; 0 for the engine's own choice.
    pub win_rate_loss: f64,
    /// How far the expected margin fell; 0 for the engine's own choice.
    pub score_loss: f64,
}

/// Judges the moves of one game, in any order and on any threads, and searches each position once.
#[derive(Debug)]
pub struct Review {
    options: EngineOptions,
    seed: u64,
    /// By the number of moves played.
    appraisals: Vec<Mutex<Option<Appraisal>>>,
}

impl Review {
    /// For a game of so many `moves`, with at most `playouts` for each position, or else as many
    /// as the engine takes.
    ///
    /// ```
    /// use plywood_game::{Record, Side, Stop};
    /// use plywood_go::{Go, Move, RuleSet};
    ///
    /// let start = Record::new(Go::new("5".parse()?, RuleSet::Chinese.rules()));
    /// let mut after = start.clone();
    /// after.play(Move::Pass);
    /// let game_after = |moves: usize| [&start, &after][moves].clone();
    /// let review = plywood_go_engine::Review::new(1, None, 1);
    /// let verdict = review.judge(0, (Side::Black, Move::Pass), game_after, &Stop::new());
    /// assert!(verdict.unwrap().win_rate < 0.3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(moves: usize, playouts: Option<u64>, seed: u64) -> Self {
        let options = EngineOptions { playouts, resign: false, ..Default::default() };
        Self { options, seed, appraisals: (0..=moves).map(|_| Mutex::default()).collect() }
    }

    /// Judges the move at `index`, which is one of the game's, unless `stop` is requested. `game_after` gives the game as it
    /// stood after so many moves.
    pub fn judge(
        &self,
        index: usize,
        (side, played): (Side, Move),
        game_after: impl Fn(usize) -> Record<Go>,
        stop: &Stop,
    ) -> Option<Verdict> {
        // The later one first: by then the thread that judges the move before has found the earlier.
        let after = self.appraise(index + 1, &game_after, stop)?;
        let before = self.appraise(index, &game_after, stop)?;
        let best = before.choice.unwrap_or(played);
        // A fall after the engine's own move shows only that the later search saw further.
        let fall =
            |from: f64, to: f64| if played == best { 0.0 } else { side.signed(from - to).max(0.0) };
        Some(Verdict {
            win_rate: 0.5 + side.signed(after.win_rate - 0.5),
            score: side.signed(after.score),
            best,
            win_rate_loss: fall(before.win_rate, after.win_rate),
            score_loss: fall(before.score, after.score),
        })
    }

    fn appraise(
        &self,
        plies: usize,
        game_after: impl Fn(usize) -> Record<Go>,
        stop: &Stop,
    ) -> Option<Appraisal> {
        let mut known = self.appraisals[plies].lock().unwrap_or_else(PoisonError::into_inner);
        if known.is_none() {
            let mut engine = Engine::new(self.options);
            engine
                .new_game(substream(self.seed, plies as u64))
                .expect("only another program can fail");
            *known =
                Some(engine.appraise(&game_after(plies), stop)).filter(|_| !stop.is_requested());
        }
        *known
    }
}

impl Appraisal {
    /// The appraisal of a game that ends with this margin for Black.
    pub(crate) fn of_result(score: f64) -> Self {
        let win_rate = if score == 0.0 { 0.5 } else { f64::from(score > 0.0) };
        Self { win_rate, score, choice: None }
    }
}
