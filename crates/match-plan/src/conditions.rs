//! The flags that say how games are played, which `run` and `tune` share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};
use clap::Args;
use plywood_arena::{Settings, TimeControl, read_settings};
use plywood_game::parse_seconds as seconds;
use plywood_registry::{MatchOptions, find};

use crate::adjudication::AdjudicationFlags;
use crate::rules::RuleFlags;

#[expect(missing_docs, reason = "clap would print them in the help")]
#[derive(Args, Default)]
pub struct Conditions {
    /// Take openings in turn from a file: a list of moves a line, or Othello game records
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,

    /// Open with N random moves; or with the first N moves of each of --openings
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=1000))]
    opening_moves: Option<u16>,

    /// In Go, give whoever has Black N stones; the komi is then 0.5 unless --komi says otherwise
    #[arg(long, value_name = "N", conflicts_with = "openings")]
    #[arg(value_parser = clap::value_parser!(u8).range(2..))]
    handicap: Option<u8>,

    /// Save each line to and from other programs [default: protocol.log in the folder of --out]
    #[arg(long, value_name = "FILE")]
    log_protocol: Option<Option<PathBuf>>,

    /// Go on with the folder of --out though a player's program or weights have changed
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true")]
    allow_changed_players: Option<bool>,

    /// The seconds that one move may take
    #[arg(long, value_name = "S", value_parser = seconds, help_heading = "Time")]
    move_time: Option<Duration>,

    /// The seconds that each player has for a whole game
    #[arg(long, value_name = "S", value_parser = seconds, help_heading = "Time")]
    game_time: Option<Duration>,

    /// The seconds that each move adds to the game time
    #[arg(long, value_name = "S", value_parser = seconds_or_zero, help_heading = "Time")]
    increment: Option<Duration>,

    /// The seconds by which a move may be late [default: 0.1]
    #[arg(long, value_name = "S", value_parser = seconds_or_zero, help_heading = "Time")]
    time_margin: Option<Duration>,

    /// The seconds that another program has to start, and to move with no clock [default: 60]
    #[arg(long, value_name = "S", value_parser = seconds, help_heading = "Time")]
    timeout: Option<Duration>,

    #[command(flatten)]
    rules: RuleFlags,

    #[command(flatten)]
    adjudication: AdjudicationFlags,
}

impl Conditions {
    /// The settings of a match under these conditions, but for its players and its openings.
    /// It is to be kept in `folder`, which may hold its first games.
    pub fn settings(
        &self,
        game: &str,
        games: u64,
        seed: u64,
        folder: Option<&Path>,
    ) -> Result<Settings> {
        let game = find(&game.to_lowercase())?;
        let mut rules = self.rules.0.clone();
        if self.handicap.is_some() {
            ensure!(game.rule("komi").is_some(), "--handicap is not an option of {}", game.name);
            ensure!(self.openings.is_none(), "--handicap cannot be used with --openings");
            rules.entry("komi".to_owned()).or_insert_with(|| "0.5".to_owned());
        }
        // The match itself will say what is wrong with a folder that cannot be read.
        let stored = folder.and_then(|folder| read_settings(folder).ok());
        if let Some(stored) = stored.filter(|stored| stored.game == game.name) {
            game.inherit_rules(&mut rules, &stored);
        }
        Ok(Settings {
            rules,
            allow_changed_players: self.allow_changed_players == Some(true),
            time_control: self.time_control()?,
            adjudication: self.adjudication.adjudication()?,
            ..Settings::new(game.name, games, seed)
        })
    }

    /// The rest of a match between `players` that is kept in `folder`.
    pub fn options(&self, players: &[String], folder: Option<&Path>) -> Result<MatchOptions> {
        let protocol_log = self.log_protocol.clone().map(|file| {
            let default = || folder.map(|folder| folder.join("protocol.log"));
            file.or_else(default).context("--log-protocol needs a file, or else --out")
        });
        Ok(MatchOptions {
            players: players.to_vec(),
            folder: folder.map(Path::to_owned),
            openings: self.openings.clone(),
            opening_moves: self.opening_moves.map(usize::from),
            handicap: self.handicap.map(usize::from),
            timeout: self.timeout,
            protocol_log: protocol_log.transpose()?,
            ..MatchOptions::default()
        })
    }

    fn time_control(&self) -> Result<TimeControl> {
        ensure!(
            self.game_time.is_some() || self.increment.is_none_or(|time| time.is_zero()),
            "--increment needs --game-time"
        );
        Ok(TimeControl {
            move_time: self.move_time,
            game_time: self.game_time,
            increment: self.increment.unwrap_or_default(),
            time_margin: self.time_margin.unwrap_or(TimeControl::USUAL_MARGIN),
        })
    }
}

fn seconds_or_zero(text: &str) -> Result<Duration, String> {
    if text.parse() == Ok(0.0) { Ok(Duration::ZERO) } else { seconds(text) }
}
