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
    /// Area without the dead stones, and no points for a handicap. It allows suicide.
    NewZealand,
}

impl RuleSet {
    /// Every rule set.
    pub const ALL: &[Self] =
        &[Self::TrompTaylor, Self::Chinese, Self::Japanese, Self::Aga, Self::NewZealand];

    /// The word that [`FromStr`] reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::TrompTaylor => "tromp-taylor",
            Self::Chinese => "chinese",
            Self::Japanese => "japanese",
            Self::Aga => "aga",
            Self::NewZealand => "new-zealand",
        }
    }

    /// What people and game records call it.
    pub const fn title(self) -> &'static str {
        match self {
            Self::TrompTaylor => "Tromp-Taylor",
            Self::Chinese => "Chinese",
            Self::Japanese => "Japanese",
            Self::Aga => "AGA",
            Self::NewZealand => "New Zealand",
        }
    }

    /// Its own rules of ko and suicide, and its usual komi.
    pub fn rules(self) -> Rules {
        let (ko, komi) = match self {
            Self::TrompTaylor | Self::Chinese => (KoRule::Positional, Komi::USUAL),
            Self::Japanese => (KoRule::Simple, Komi::JAPANESE),
            Self::Aga => (KoRule::Situational, Komi::USUAL),
            Self::NewZealand => (KoRule::Situational, Komi::NEW_ZEALAND),
        };
        Rules { set: self, ko, suicide: matches!(self, Self::TrompTaylor | Self::NewZealand), komi }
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
            Self::TrompTaylor | Self::Japanese | Self::NewZealand => 0,
            Self::Chinese => handicap,
            Self::Aga => handicap.saturating_sub(1),
        }
    }
}

impl FromStr for RuleSet {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let set = Self::ALL.iter().copied().find(|set| set.name().eq_ignore_ascii_case(text));
        set.ok_or_else(|| {
            NotationError::new(text, "tromp-taylor, chinese, japanese, aga or new-zealand")
        })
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
            "nz" | "newzealand" => RuleSet::NewZealand.rules(),
            "goe" | "ing" | "应氏" | "應氏" => chinese.with_suicide(true),
            _ => return Self::spelt_out(&name.to_lowercase()),
        })
    }

    /// KataGo's compact form, such as `kosimplescoreterritorytaxsekisui0`, if a rule set counts so.
    fn spelt_out(text: &str) -> Option<Self> {
        let (ko, rest) = text.strip_prefix("ko")?.split_once("score")?;
        let (count, rest) = rest.split_once("sui")?;
        let (suicide, mut rest) = rest.split_at_checked(1)?;
        // Passes do not change the count, and the komi stands in `KM` too.
        for mark in ["komi", "fpok"] {
            rest = rest.split_once(mark).map_or(rest, |(before, _)| before);
        }
        let set = match (count, rest) {
            ("territorytaxseki", "" | "whb0") => RuleSet::Japanese,
            ("areataxnone" | "area", "" | "whb0") => RuleSet::NewZealand,
            ("areataxnone" | "area", "whbn") => RuleSet::Chinese,
            ("areataxnone" | "area", "whbn-1") => RuleSet::Aga,
            _ => return None,
        };
        Some(set.rules().with_ko(ko.parse().ok()?).with_suicide(suicide == "1"))
    }
}
