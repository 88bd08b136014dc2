//! The flags that choose the rules.

use std::path::Path;

use clap::Args;
use plywood::warn;
use plywood_files::{FileError, display_name};
use plywood_go::sgf::{self, MainLine};
use plywood_go::{KoRule, Komi, RuleSet, Rules};

use crate::wording::warn_of_guesses;

/// Which moves are legal.
#[derive(Args, Clone, Copy, Debug)]
pub struct RuleFlags {
    /// Which repetitions are forbidden: none, simple, situational or positional [default:
    /// positional, or that of the rule set]
    #[arg(long, value_name = "RULE")]
    ko: Option<KoRule>,

    /// Allow the suicide of more than one stone
    #[arg(long)]
    suicide: bool,
}

impl RuleFlags {
    /// The chosen rules, with no komi.
    pub fn rules(self) -> Rules {
        self.amend(Rules::default())
    }

    /// `rules`, but for what the flags say otherwise.
    pub fn amend(self, rules: Rules) -> Rules {
        rules.with_ko(self.ko.unwrap_or(rules.ko)).with_suicide(self.suicide || rules.suicide)
    }
}

/// A rule set, and what is to differ from it.
#[derive(Args, Clone, Copy, Debug)]
pub struct RuleSetFlags {
    /// The rule set: tromp-taylor, chinese, japanese or aga
    #[arg(long = "rules", value_name = "NAME")]
    pub set: Option<RuleSet>,

    /// The points added to White's score [default: a file's own; else 7.5, or 6.5 if japanese]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    komi: Option<Komi>,

    #[command(flatten)]
    changes: RuleFlags,
}

impl RuleSetFlags {
    /// The rules of people who have named none: those of area scoring, without the dead stones.
    pub const CUSTOMARY: RuleSet = RuleSet::Chinese;

    /// The chosen rules, which begin from `usual` if no set is named.
    pub fn rules_or(self, usual: Rules) -> Rules {
        let rules = self.changes.amend(self.set.map_or(usual, RuleSet::rules));
        rules.with_komi(self.komi.unwrap_or(rules.komi))
    }

    /// The first game of a file and its rules. A flag outranks what the file says, and all that
    /// could not be read in it is warned of.
    pub fn load(self, path: &Path) -> Result<(MainLine, Rules), FileError> {
        Ok(self.apply(sgf::load(path)?, path))
    }

    /// As [`load`](Self::load), for a game that has been read from `path`.
    pub fn apply(self, mut game: MainLine, path: &Path) -> (MainLine, Rules) {
        let file = display_name(path);
        warn_of_guesses(&game, &file);
        let named = game.rules().unwrap_or_else(|cause| {
            if self.set.is_none() {
                let used = Self::CUSTOMARY;
                warn(format_args!("{file}: {cause}; using {used}, which --rules changes"));
            }
            None
        });
        if let Some(komi) = self.komi {
            game.set_komi(komi);
        }
        (game, self.rules_or(named.unwrap_or(Self::CUSTOMARY.rules())))
    }
}
