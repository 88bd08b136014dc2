//! The flags that end games early.

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use plywood_arena::Adjudication;

#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = "Adjudication")]
pub struct AdjudicationFlags {
    /// Othello: let the exact solver give the result once N squares are empty
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=40))]
    adjudicate_empties: Option<u32>,

    /// End a game when both players' scores give one side a lead of this many points
    #[arg(long, value_name = "POINTS")]
    adjudicate_score: Option<f64>,

    /// The same for players who give a win rate, such as 0.95
    #[arg(long, value_name = "P")]
    adjudicate_win_rate: Option<f64>,

    /// For how many moves in a row each player must think so [default: 3]
    #[arg(long, value_name = "N")]
    adjudicate_moves: Option<u32>,
}

impl AdjudicationFlags {
    pub fn adjudication(&self) -> Result<Adjudication> {
        let is_by_scores = self.adjudicate_score.or(self.adjudicate_win_rate).is_some();
        ensure!(
            is_by_scores || self.adjudicate_moves.is_none(),
            "--adjudicate-moves needs --adjudicate-score or --adjudicate-win-rate"
        );
        let default = Adjudication::default();
        Ok(Adjudication {
            empties: self.adjudicate_empties,
            score: self.adjudicate_score,
            win_rate: self.adjudicate_win_rate,
            moves: self.adjudicate_moves.unwrap_or(default.moves),
        })
    }
}
