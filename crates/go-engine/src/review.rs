//! What each move of a game cost.

use plywood_game::{Player, Record, Side, Stop};
use plywood_go::{Go, Move};

use crate::{Engine, EngineOptions};

/// What the engine makes of a position. Values are Black's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appraisal {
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

impl Appraisal {
    /// Searches the last position of `record`, or counts it if the game is over.
    ///
    /// ```
    /// use plywood_game::{Record, Stop};
    /// use plywood_go::{Go, RuleSet};
    /// use plywood_go_engine::{Appraisal, EngineOptions};
    ///
    /// let mut game = Record::new(Go::new("5".parse()?, RuleSet::Chinese.rules()));
    /// game.play_text("C3 A1")?;
    /// let options = EngineOptions { playouts: Some(1000), ..Default::default() };
    /// assert!(Appraisal::new(&game, options, 1, &Stop::new()).win_rate > 0.7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(record: &Record<Go>, options: EngineOptions, seed: u64, stop: &Stop) -> Self {
        let mut engine = Engine::new(EngineOptions { resign: false, ..options });
        engine.new_game(seed).expect("the engine is no other program, and cannot fail");
        engine.appraise(record, stop)
    }

    /// The appraisal of a game that ends with this margin for Black.
    pub(crate) fn of_result(score: f64) -> Self {
        let win_rate = if score == 0.0 { 0.5 } else { f64::from(score > 0.0) };
        Self { win_rate, score, choice: None }
    }

    /// Judges the move by which `side` went from this position to the one `after` it.
    pub fn judge(&self, side: Side, played: Move, after: &Self) -> Verdict {
        let best = self.choice.unwrap_or(played);
        // A fall after the engine's own move shows only that the later search saw further.
        let fall =
            |from: f64, to: f64| if played == best { 0.0 } else { side.signed(from - to).max(0.0) };
        Verdict {
            win_rate: 0.5 + side.signed(after.win_rate - 0.5),
            score: side.signed(after.score),
            best,
            win_rate_loss: fall(self.win_rate, after.win_rate),
            score_loss: fall(self.score, after.score),
        }
    }
}
