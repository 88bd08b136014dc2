use std::str::FromStr;

use derive_more::Display;
use plywood_game::{NotationError, Score};

use crate::RuleSet;

/// Which repetitions are forbidden. A pass is always allowed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display)]
#[display(rename_all = "lowercase")]
pub enum KoRule {
    /// None are, so a game need not end.
    None,
    /// A single stone may not at once take back the single stone that just captured.
    Simple,
    /// A move may not bring back an earlier board with the same side to move.
    Situational,
    /// A move may not bring back any earlier board.
    #[default]
    Positional,
}

impl KoRule {
    /// Every rule, from the most lenient to the strictest.
    pub const ALL: [Self; 4] = [Self::None, Self::Simple, Self::Situational, Self::Positional];

    /// Whether the rule looks back over the whole game.
    #[inline]
    pub fn is_superko(self) -> bool {
        matches!(self, Self::Situational | Self::Positional)
    }
}

impl FromStr for KoRule {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let rule = Self::ALL.into_iter().find(|rule| rule.to_string().eq_ignore_ascii_case(text));
        rule.ok_or_else(|| NotationError::new(text, "none, simple, situational or positional"))
    }
}

/// The points added to White's score: a multiple of a half, of either sign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display)]
#[display("{}", self.points())]
pub struct Komi(Score);

impl Komi {
    /// The usual komi under area scoring, 7.5.
    pub const USUAL: Self = Self(15);

    /// The usual komi under territory scoring, 6.5.
    pub(crate) const JAPANESE: Self = Self(13);

    /// New Zealand's komi, 7.
    pub(crate) const NEW_ZEALAND: Self = Self(14);

    /// More than any board is worth.
    const MAX_POINTS: f64 = 1000.0;

    /// A komi of so many points, if that is a multiple of a half within ±1000.
    pub fn from_points(points: f64) -> Option<Self> {
        let halves = 2.0 * points;
        (points.abs() <= Self::MAX_POINTS && halves.fract() == 0.0).then_some(Self(halves as Score))
    }

    /// The komi in points.
    pub fn points(self) -> f64 {
        f64::from(self.0) / 2.0
    }

    /// The komi in half points, the unit of Go's [`Score`].
    #[inline]
    pub fn halves(self) -> Score {
        self.0
    }
}

impl FromStr for Komi {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        text.trim().parse().ok().and_then(Self::from_points).ok_or_else(|| {
            NotationError::new(text, "a komi in whole or half points within ±1000, such as 7.5")
        })
    }
}

/// The choices among Go's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// How the game ends and is counted.
    pub set: RuleSet,
    /// Which repetitions are forbidden.
    pub ko: KoRule,
    /// Whether a move may take the last liberty of its own string of two or more stones.
    pub suicide: bool,
    /// What is added to White's score.
    pub komi: Komi,
}

/// The rules of the exact counts and solutions, which need no judge: every stone is alive, under
/// positional superko, with no suicide and no komi.
impl Default for Rules {
    fn default() -> Self {
        RuleSet::TrompTaylor.rules().with_suicide(false).with_komi(Komi::default())
    }
}

impl Rules {
    /// These rules with another ko rule.
    pub fn with_ko(self, ko: KoRule) -> Self {
        Self { ko, ..self }
    }

    /// These rules with suicide allowed or forbidden.
    pub fn with_suicide(self, suicide: bool) -> Self {
        Self { suicide, ..self }
    }

    /// These rules with another komi.
    pub fn with_komi(self, komi: Komi) -> Self {
        Self { komi, ..self }
    }
}
