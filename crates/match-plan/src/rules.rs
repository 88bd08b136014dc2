//! The flags that choose a game's rules: one for each rule that any game has.

use std::collections::HashSet;

use anyhow::anyhow;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use plywood_registry::{Error, GAMES, GameKind, Rule, RuleValues};

/// The rules that were given.
#[derive(Default)]
pub struct RuleFlags(pub RuleValues);

impl Args for RuleFlags {
    fn augment_args(command: Command) -> Command {
        command.next_help_heading("Rules").args(distinct_rules().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RuleFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |rule: &Rule| Some((rule.name.into(), matches.get_one(rule.name).cloned()?));
        Ok(Self(distinct_rules().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}

/// Here the rules are flags, and an error names them so.
pub fn as_flags(error: Error) -> anyhow::Error {
    match error {
        Error::UnknownRule(game, rule) => anyhow!("--{rule} is not an option of {game}"),
        Error::RuleValue(message) => anyhow!("--{message}"),
        other => other.into(),
    }
}

/// The first rule of each name.
fn distinct_rules() -> impl Iterator<Item = &'static Rule> {
    let mut seen = HashSet::new();
    GAMES.iter().flat_map(|game| game.rules).filter(move |rule| seen.insert(rule.name))
}

fn flag(rule: &'static Rule) -> Arg {
    let help: Vec<_> = GAMES.iter().filter_map(|game| help_in(game, rule.name)).collect();
    let flag = Arg::new(rule.name).long(rule.name).help(help.join("; "));
    if let Some(value) = rule.when_named {
        return flag
            .value_name("BOOL")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value(value);
    }
    let flag = flag.value_name(rule.placeholder).allow_hyphen_values(true);
    // A flag that games share cannot be checked until the game is known.
    if help.len() > 1 {
        return flag;
    }
    flag.value_parser(|text: &str| rule.check(text).map(|()| text.to_owned()))
}

fn help_in(game: &GameKind, name: &str) -> Option<String> {
    let meaning = game.rule(name)?.meaning;
    Some(format!("{}: {meaning} [default: {}]", game.title, game.default_rules()[name]))
}
