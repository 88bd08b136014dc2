//! The match that is asked for: by flags, or by the same words as keys.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow, bail};
use clap::builder::PossibleValuesParser;
use clap::{CommandFactory, Parser};
use plywood_arena::{Settings, Tournament};
use plywood_files::{FileError, MIB, Shard, read_text};
use plywood_registry::{GAMES, MatchOptions};
use toml::{Spanned, Value};

use crate::conditions::Conditions;
use crate::rules::is_switch;
use crate::sprt::TestFlags;

const DEFAULT_GAMES: u64 = 100;

#[expect(missing_docs, reason = "clap would print them in the help")]
#[derive(Parser, Default)]
#[command(no_binary_name = true)]
pub struct Plan {
    /// The game to play
    #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(game_names()))]
    game: Option<String>,

    /// Two or more players, each KIND[:key=value,...]
    #[arg(value_name = "PLAYER")]
    pub players: Vec<String>,

    /// Read the match from a TOML file, whose keys are these arguments' names; flags win
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// How many games each two players play [default: 100, or no limit with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<u64>,

    /// Let the first player meet each other one, in place of a round robin
    #[arg(long)]
    gauntlet: bool,

    /// Keep the settings and the games in this folder; the same command then resumes the match,
    /// and one with more games or players extends it
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,

    /// Play only part I of N, counted from 0, to be joined by merge
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    #[command(flatten)]
    conditions: Conditions,

    #[command(flatten)]
    test: TestFlags,

    /// From a key alone, since on the command line the seed is a flag of every command.
    #[arg(skip)]
    seed: Option<u64>,
}

impl Plan {
    /// This plan, with what it leaves open taken from its `--config` file. The seed is
    /// a flag of every command, so only the caller knows whether it `has_seed`.
    pub fn completed(self, has_seed: bool) -> Result<Self> {
        let Some(path) = &self.config else { return Ok(self) };
        let mut filed = Self::read(path)?;
        if has_seed {
            filed.seed = None;
        }
        Ok(self.or(filed))
    }

    /// The settings, but for the players and the openings, which come from [`Self::options`].
    pub fn settings(&self, seed: u64) -> Result<Settings> {
        let Some(game) = &self.game else {
            let games = game_names().join(", ");
            bail!("expected a game ({games}) and two or more players, or --config");
        };
        let sprt = self.test.sprt()?;
        let games = self.games.unwrap_or(sprt.map_or(DEFAULT_GAMES, |_| Settings::MAX_GAMES));
        let tournament = if self.gauntlet { Tournament::Gauntlet } else { Tournament::RoundRobin };
        Ok(Settings {
            tournament,
            sprt,
            shard: self.shard.unwrap_or_default(),
            ..self.conditions.settings(
                game,
                games,
                self.seed.unwrap_or(seed),
                self.out.as_deref(),
            )?
        })
    }

    /// The players and the openings.
    pub fn options(&self) -> Result<MatchOptions> {
        self.conditions.options(&self.players, self.out.as_deref())
    }

    fn read(path: &Path) -> Result<Self, FileError> {
        let text = read_text(path, MIB)?;
        let at = |offset: usize, cause: String| {
            FileError::at_line(path, 1 + text[..offset].matches('\n').count(), cause)
        };
        let table: BTreeMap<Spanned<String>, Value> = toml::from_str(&text).map_err(|error| {
            at(error.span().map_or(0, |span| span.start), format!("not TOML: {}", error.message()))
        })?;
        table.iter().try_fold(Self::default(), |plan, (key, value)| {
            let part = match key.get_ref().as_str() {
                "config" => Err(anyhow!("a file of settings names no other")),
                key => Self::from_setting(key, value),
            };
            Ok(plan.or(part.map_err(|cause| at(key.span().start, format!("{cause:#}")))?))
        })
    }

    /// The plan that has only this setting, which is checked by the same code as its flag.
    pub fn from_setting(key: &str, value: &Value) -> Result<Self> {
        let key = &*key.replace('_', "-");
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let word = match (key, value) {
            ("players", _) => {
                let players =
                    value.clone().try_into().ok().context("players is a list of strings")?;
                return Ok(Self { players, ..Self::default() });
            }
            ("seed", _) => {
                let seed = text.parse().ok().context("seed is a whole number, 0 or more")?;
                return Ok(Self { seed: Some(seed), ..Self::default() });
            }
            _ if !Self::keys().iter().any(|known| known == key) => {
                bail!("there is no key {key:?}; expected one of {}", Self::keys().join(", "))
            }
            _ if is_switch(key) => format!("--{key}={text}"),
            (_, Value::Boolean(false)) => return Ok(Self::default()),
            (_, Value::Boolean(true)) => format!("--{key}"),
            ("game", _) => return Self::from_words(&["--", &text]),
            _ => format!("--{key}={text}"),
        };
        Self::from_words(&[&word])
    }

    fn from_words(words: &[&str]) -> Result<Self> {
        Self::try_parse_from(words).or_else(|error| {
            let message = error.to_string();
            let cause = message.split("\n\n").next().unwrap_or_default();
            bail!("{}", cause.trim_start_matches("error: ").replace("\n ", ""))
        })
    }

    fn keys() -> Vec<String> {
        let command = Self::command();
        let flags = command.get_arguments().filter_map(|flag| flag.get_long());
        ["game", "players", "seed"].into_iter().chain(flags).map(String::from).collect()
    }

    /// This plan, with what it leaves open taken from `other`.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self {
            game: self.game.or(other.game),
            players: if self.players.is_empty() { other.players } else { self.players },
            config: self.config.or(other.config),
            games: self.games.or(other.games),
            gauntlet: self.gauntlet || other.gauntlet,
            out: self.out.or(other.out),
            shard: self.shard.or(other.shard),
            conditions: self.conditions.or(other.conditions),
            test: self.test.or(other.test),
            seed: self.seed.or(other.seed),
        }
    }
}

/// What a plan may call its game.
pub fn game_names() -> Vec<&'static str> {
    GAMES.iter().map(|game| game.name).collect()
}
