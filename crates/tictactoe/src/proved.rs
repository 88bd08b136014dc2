use std::fmt;

use plywood_game::Score;

use crate::Outcome;

/// As much as is known of an [`Outcome`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proved {
    /// The value is at least this.
    pub lower: Score,
    /// The value is at most this.
    pub upper: Score,
    /// How many more moves both sides make with best play.
    pub plies: Option<u32>,
}

impl Proved {
    pub(crate) const NOTHING: Self = Self { lower: -1, upper: 1, plies: None };

    pub(crate) fn value_alone(value: Score) -> Self {
        Self { lower: value, upper: value, plies: None }
    }

    /// 1 for a win, 0 for a draw and -1 for a loss.
    pub fn value(self) -> Option<Score> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// The value with its distance.
    pub fn outcome(self) -> Option<Outcome> {
        Some(Outcome { value: self.value()?, plies: self.plies? })
    }

    /// For the side whose move led here.
    pub(crate) fn before(self) -> Self {
        Self { lower: -self.upper, upper: -self.lower, plies: self.plies.map(|plies| plies + 1) }
    }

    /// All that is known of a position from two sources.
    pub(crate) fn and(self, other: Self) -> Self {
        let (lower, upper) = (self.lower.max(other.lower), self.upper.min(other.upper));
        Self { lower, upper, plies: self.plies.or(other.plies) }
    }
}

impl From<Outcome> for Proved {
    fn from(Outcome { value, plies }: Outcome) -> Self {
        Self { plies: Some(plies), ..Self::value_alone(value) }
    }
}

impl fmt::Display for Proved {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match (self.lower, self.upper) {
            (1, _) => "wins",
            (_, -1) => "loses",
            (0, 0) => "draws",
            (0, _) => "wins or draws",
            (_, 0) => "draws or loses",
            _ => "is unsolved",
        })?;
        self.plies.map_or(Ok(()), |plies| write!(f, " in {plies}"))
    }
}
