//! The flags that choose the rules.

use std::fmt::Display;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use plywood::warn;
use plywood_files::display_name;
use plywood_go::sgf::{self, MainLine};
use plywood_go::{KoRule, Komi, RuleSet, Rules};
use serde_json::{Value, json};

use crate::wording::warn_of_guesses;

/// Which moves are legal.
#[derive(Args, Clone, Copy, Debug)]
pub struct RuleFlags {
    /// Which repetitions are forbidden: none, simple, situational or positional [default:
    /// positional, or that of the rule set]
    #[arg(long, value_name = "RULE")]
    ko: Option<KoRule>,

    /// Allow the suicide of more than one stone, or with =false forbid it
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true")]
    suicide: Option<bool>,
}

impl RuleFlags {
    /// The chosen rules, with no komi.
    pub fn rules(self) -> Rules {
        self.amend(Rules::default())
    }

    /// `rules`, but for what the flags say otherwise.
    pub fn amend(self, rules: Rules) -> Rules {
        rules
            .with_ko(self.ko.unwrap_or(rules.ko))
            .with_suicide(self.suicide.unwrap_or(rules.suicide))
    }
}

/// A rule set, and what is to differ from it.
#[derive(Args, Clone, Copy, Debug)]
pub struct RuleSetFlags {
    /// The rule set: tromp-taylor, chinese, japanese, aga or new-zealand [default: a file's own,
    /// or else chinese]
    #[arg(long = "rules", value_name = "NAME")]
    pub set: Option<RuleSet>,

    /// The points added to White's score [default: a file's own, or else the rule set's]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    pub komi: Option<Komi>,

    #[command(flatten)]
    changes: RuleFlags,
}

impl RuleSetFlags {
    /// The chosen rules, for a game that no file has.
    pub fn rules(self) -> Rules {
        self.amend(self.set.unwrap_or_default().rules())
    }

    /// The first game of a file and its rules. A flag outranks what the file says.
    pub fn load(self, path: &Path) -> Result<(MainLine, Rules)> {
        self.apply(sgf::load(path)?, path).with_context(|| display_name(path))
    }

    /// As [`load`](Self::load), for a game that has been read from `path`.
    pub fn apply(self, mut game: MainLine, path: &Path) -> Result<(MainLine, Rules)> {
        check_countable(&game, self.set, self.komi)?;
        let file = display_name(path);
        warn_of_guesses(&game, &file);
        if let Some(komi) = self.komi {
            game.set_komi(komi);
        }
        let rules = self.amend(rules_of(&game, self.set, file));
        Ok((game, rules))
    }

    fn amend(self, rules: Rules) -> Rules {
        self.changes.amend(rules).with_komi(self.komi.unwrap_or(rules.komi))
    }
}

/// The rules of the `chosen` set, or else the likely ones of `game`.
pub fn rules_of(game: &MainLine, chosen: Option<RuleSet>, place: impl Display) -> Rules {
    let likely = game.likely_rules();
    if let (None, Err(cause)) = (chosen, game.rules()) {
        warn(format_args!("{place}: {cause}; using {}, which --rules changes", likely.set));
    }
    chosen.map_or(likely, RuleSet::rules)
}

/// A game whose rules or komi cannot be read has no count, unless flags give the `set` and `komi`.
pub fn check_countable(game: &MainLine, set: Option<RuleSet>, komi: Option<Komi>) -> Result<()> {
    if set.is_none() {
        game.rules().map_err(|cause| anyhow!("{cause}; --rules names a rule set"))?;
    }
    if komi.is_none() {
        game.stated_komi.clone().map_err(|cause| anyhow!("{cause}; --komi gives one"))?;
    }
    Ok(())
}

/// Which moves are legal under a superko, in words.
pub fn legality(rules: Rules) -> String {
    format!(
        "{} superko, {}",
        rules.ko,
        if rules.suicide { "suicide allowed" } else { "no suicide" }
    )
}

/// The same for other programs.
pub fn in_json(rules: Rules) -> Value {
    json!({ "ko": rules.ko.to_string(), "suicide": rules.suicide })
}
