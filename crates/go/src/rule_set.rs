use std::str::FromStr;

use derive_more::Display;
use plywood_game::NotationError;

use crate::{KoRule, Komi, Rules};

/// A named way of playing and counting. Its [`rules`](Self::rules) are a start, of which the ko
/// rule, suicide and the komi can each be changed.
///
/// ```
/// use plywood_go::{KoRule, RuleSet};
///
/// let rules = "japanese".parse::<RuleSet>()?.rules();
/// assert_eq!((rules.ko, rules.komi.points()), (KoRule::Simple, 6.5));
/// # Ok::<(), plywood_game::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display)]
#[display("{}", self.name())]
pub enum RuleSet {
    /// Area, with every stone on the board alive. It allows suicide.
    TrompTaylor,
    /// Area without the dead stones. White gets a point for each handicap stone. A game is counted
    /// so wherever no rules are named.
    #[default]
    Chinese,
    /// Territory and prisoners, with no points in seki.
    Japanese,
    /// Area without the dead stones. White gets a point for each handicap stone but the first.
    Aga,
}

impl RuleSet {
    /// Every rule set.
    pub const ALL: &[Self] = &[Self::TrompTaylor, Self::Chinese, Self::Japanese, Self::Aga];

    /// The word that [`FromStr`] reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::TrompTaylor => "tromp-taylor",
            Self::Chinese => "chinese",
            Self::Japanese => "japanese",
            Self::Aga => "aga",
        }
    }

    /// What people and game records call it.
    pub const fn title(self) -> &'static str {
        match self {
            Self::TrompTaylor => "Tromp-Taylor",
            Self::Chinese => "Chinese",
            Self::Japanese => "Japanese",
            Self::Aga => "AGA",
        }
    }

    /// Its own rules of ko and suicide, and its usual komi.
    pub fn rules(self) -> Rules {
        let (ko, komi) = match self {
            Self::TrompTaylor | Self::Chinese => (KoRule::Positional, Komi::USUAL),
            Self::Japanese => (KoRule::Simple, Komi::JAPANESE),
            Self::Aga => (KoRule::Situational, Komi::USUAL),
        };
        Rules { set: self, ko, suicide: self == Self::TrompTaylor, komi }
    }

    /// Whether the players take the dead stones off before they count.
    pub fn removes_dead_stones(self) -> bool {
        self != Self::TrompTaylor
    }

    /// Whether a side counts its prisoners, and not its stones on the board.
    pub fn counts_prisoners(self) -> bool {
        self == Self::Japanese
    }

    /// The points that White gets for a handicap of so many stones.
    pub fn compensation(self, handicap: usize) -> usize {
        match self {
            Self::TrompTaylor | Self::Japanese => 0,
            Self::Chinese => handicap,
            Self::Aga => handicap.saturating_sub(1),
        }
    }
}

impl FromStr for RuleSet {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let set = Self::ALL.iter().copied().find(|set| set.name().eq_ignore_ascii_case(text));
        set.ok_or_else(|| NotationError::new(text, "tromp-taylor, chinese, japanese or aga"))
    }
}

impl Rules {
    /// The rules that a game record or a server means by `name`, in any usual spelling. Those
    /// that have no [`RuleSet`] of their own are given as the one that counts alike.
    ///
    /// ```
    /// use plywood_go::{RuleSet, Rules};
    ///
    /// assert_eq!(Rules::known_as("Korean"), Some(RuleSet::Japanese.rules()));
    /// assert!(Rules::known_as("new_zealand").unwrap().suicide);
    /// ```
    pub fn known_as(name: &str) -> Option<Self> {
        let letters: String = name.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect();
        let word = ["rules", "rule", "规则", "規則", "ルール"]
            .into_iter()
            .find_map(|suffix| letters.strip_suffix(suffix))
            .unwrap_or(&letters);
        let chinese = RuleSet::Chinese.rules();
        Some(match word {
            "tromptaylor" | "tt" => RuleSet::TrompTaylor.rules(),
            "chinese" | "china" | "cn" | "zh" | "中国" | "中國" => chinese,
            "chinesekgs" | "chineseogs" => chinese,
            "japanese" | "japan" | "jp" | "jpn" | "日本" => RuleSet::Japanese.rules(),
            "korean" | "korea" | "kr" | "한국" | "韩国" => RuleSet::Japanese.rules(),
            "aga" | "american" | "bga" | "british" | "french" => RuleSet::Aga.rules(),
            "nz" | "newzealand" => chinese.with_ko(KoRule::Situational).with_suicide(true),
            "goe" | "ing" | "应氏" | "應氏" => chinese.with_suicide(true),
            _ => return None,
        })
    }
}
