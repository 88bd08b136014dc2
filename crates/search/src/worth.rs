use derive_more::Neg;
use plywood_game::{EVALUATION_LIMIT, Score};

/// What a position is worth to the side to move, on one scale for results and guesses: any win
/// ranks above any evaluation, any loss below, and a draw as an evaluation of 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Neg)]
pub struct Worth(Score);

impl Worth {
    /// Above every worth that a position can have.
    pub(crate) const INFINITE: Worth = Worth(Score::MAX - 1);

    /// The worth of a game that has ended with `margin`.
    #[inline]
    pub(crate) fn finished(margin: Score) -> Self {
        Self(margin + margin.signum() * EVALUATION_LIMIT)
    }

    /// The worth of an unfinished position with this evaluation.
    #[inline]
    pub(crate) fn evaluated(score: Score) -> Self {
        Self(score.clamp(-EVALUATION_LIMIT, EVALUATION_LIMIT))
    }

    /// The margin, if this is a win or a loss.
    pub(crate) fn decisive_margin(self) -> Option<Score> {
        (self.0.abs() > EVALUATION_LIMIT).then(|| self.0 - self.0.signum() * EVALUATION_LIMIT)
    }

    /// The margin of a finished game, or else the evaluation.
    pub fn score(self) -> Score {
        self.decisive_margin().unwrap_or(self.0)
    }

    /// A number that sorts as the worth does.
    pub(crate) fn rank(self) -> i32 {
        self.0
    }

    /// The least worth above this one.
    #[inline]
    pub(crate) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}
