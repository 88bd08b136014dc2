//! The match that is asked for: by flags, or by the same words as keys.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context as _, Result, anyhow, bail};
use clap::builder::PossibleValuesParser;
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};
use plywood_arena::{Settings, Tournament};
use plywood_files::{FileError, MIB, Shard, read_text};
use plywood_registry::{GAMES, MatchOptions};
use toml::{Spanned, Value};

use crate::conditions::Conditions;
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
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true")]
    gauntlet: Option<bool>,

    /// Keep the settings and the games in this folder; the same command then resumes the match,
    /// and one with more games or players extends it
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,

    /// Play only part I of N, counted from 0, to be joined by merge; the shards of an SPRT need
    /// their folders side by side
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
    /// The plan of a command line, over that of its `--config` file.
    pub fn from_flags(matches: &ArgMatches) -> Result<Self> {
        let mut plan = Self::filed(matches.get_one("config"))?;
        plan.update_from_arg_matches(matches)?;
        if matches.value_source("seed") == Some(ValueSource::CommandLine) {
            plan.seed = None;
        }
        Ok(plan)
    }

    /// The plan of some settings by their keys, over that of the file that `config` names.
    pub fn from_settings(settings: &BTreeMap<String, Value>) -> Result<Self> {
        let config = settings.get("config").and_then(Value::as_str).map(PathBuf::from);
        let mut plan = Self::filed(config.as_ref())?;
        settings.iter().try_for_each(|(key, value)| plan.set(key, value))?;
        Ok(plan)
    }

    /// The settings, but for the players and the openings, which come from [`Self::options`].
    pub fn settings(&self, seed: u64) -> Result<Settings> {
        let Some(game) = &self.game else {
            let games = game_names().join(", ");
            bail!("expected a game ({games}) and two or more players, or --config");
        };
        let sprt = self.test.sprt()?;
        let games = self.games.unwrap_or(sprt.map_or(DEFAULT_GAMES, |_| Settings::MAX_GAMES));
        let tournament =
            if self.gauntlet == Some(true) { Tournament::Gauntlet } else { Tournament::RoundRobin };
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

    fn filed(path: Option<&PathBuf>) -> Result<Self, FileError> {
        let mut plan = Self::default();
        let Some(path) = path else { return Ok(plan) };
        let text = read_text(path, MIB)?;
        let at = |offset: usize, cause: String| {
            FileError::at_line(path, 1 + text[..offset].matches('\n').count(), cause)
        };
        let table: BTreeMap<Spanned<String>, Value> = toml::from_str(&text).map_err(|error| {
            at(error.span().map_or(0, |span| span.start), format!("not TOML: {}", error.message()))
        })?;
        for (key, value) in &table {
            let outcome = match key.get_ref().as_str() {
                "config" => Err(anyhow!("a file of settings names no other")),
                key => plan.set(key, value),
            };
            outcome.map_err(|cause| at(key.span().start, format!("{cause:#}")))?;
        }
        Ok(plan)
    }

    /// Takes one setting, which is checked by the same code as its flag.
    fn set(&mut self, key: &str, value: &Value) -> Result<()> {
        let key = &*key.replace('_', "-");
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match (key, value) {
            ("players", _) => {
                self.players =
                    value.clone().try_into().ok().context("players is a list of strings")?
            }
            ("seed", _) => {
                self.seed = Some(text.parse().ok().context("seed is a whole number, 0 or more")?)
            }
            _ if !Self::keys().iter().any(|known| known == key) => {
                bail!("there is no key {key:?}; expected one of {}", Self::keys().join(", "))
            }
            ("log-protocol", Value::Boolean(false)) => {}
            ("log-protocol", Value::Boolean(true)) => self.update(&["--log-protocol"])?,
            ("game", _) => self.update(&["--", &text])?,
            _ => self.update(&[&format!("--{key}={text}")])?,
        }
        Ok(())
    }

    fn update(&mut self, words: &[&str]) -> Result<()> {
        self.try_update_from(words).or_else(|error| {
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
}

/// What a plan may call its game.
pub fn game_names() -> Vec<&'static str> {
    GAMES.iter().map(|game| game.name).collect()
}
