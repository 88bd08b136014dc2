//! `check`: replays games and lists their illegal moves.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use clap::{ArgGroup, Args};
use plywood::{Context, Outcome, for_each_file};
use plywood_files::display_name;
use plywood_game::{Notation, Side};
use plywood_go::sgf::{MainLine, Tree};
use plywood_go::{Illegal, RuleSet, Size};
use serde::Serialize;

use crate::collection::for_each_game;
use crate::rules::{RuleFlags, rules_of};
use crate::wording::{counted, warn_of_guesses};

#[derive(Args)]
#[command(group = ArgGroup::new("games").args(["files", "moves"]).required(true).multiple(true))]
pub struct Check {
    /// SGF files, each of one game or many, or - for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Moves by each side in turn, such as "A2 B2 pass": a game, or what follows a file's
    #[arg(long)]
    moves: Option<String>,

    /// The board for --moves, such as 9 or 7x5
    #[arg(long, default_value = "19", conflicts_with = "files")]
    size: Size,

    /// The rule set: tromp-taylor, chinese, japanese or aga [default: a file's own, or else chinese]
    #[arg(long = "rules", value_name = "NAME")]
    set: Option<RuleSet>,

    #[command(flatten)]
    rules: RuleFlags,

    /// Draw the last position of each game
    #[arg(long)]
    diagram: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    file: Option<&'a str>,
    game: usize,
    #[serde(flatten)]
    facts: Facts,
    size: String,
    rules: &'static str,
    moves: usize,
    illegal: Vec<Offence>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diagram: Option<String>,
}

/// What a file says of a game, in its own words.
#[derive(Default, Serialize)]
struct Facts {
    black: String,
    white: String,
    recorded_result: Option<String>,
}

impl Facts {
    fn of(tree: &Tree) -> Self {
        let [black, white, result] =
            ["PB", "PW", "RE"].map(|key| tree.info(key).map(str::to_owned));
        let [black, white] = [black, white].map(Option::unwrap_or_default);
        Self { black, white, recorded_result: result }
    }
}

#[derive(Serialize)]
struct Offence {
    #[serde(rename = "move")]
    number: usize,
    side: Side,
    point: String,
    reason: Illegal,
}

impl Check {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        if !self.files.is_empty() {
            return for_each_file(&self.files, |path| self.check_file(path, context));
        }
        let game = MainLine::new(self.size);
        Ok(Outcome::failed_if(!self.check_game(game, Facts::default(), None, 1, context)?))
    }

    fn check_file(&self, path: &Path, context: &Context) -> Result<bool> {
        let file = display_name(path);
        let read = |tree: &Tree| Ok((MainLine::from_tree(tree)?, Facts::of(tree)));
        for_each_game(path, read, |number, (line, facts)| {
            warn_of_guesses(&line, format_args!("{file}: game {number}"));
            self.check_game(line, facts, Some(&file), number, context)
        })
    }

    fn check_game(
        &self,
        mut line: MainLine,
        facts: Facts,
        file: Option<&str>,
        game: usize,
        context: &Context,
    ) -> Result<bool> {
        if let Some(moves) = &self.moves {
            line.play_text(moves).context("--moves")?;
        }
        let rules =
            rules_of(&line, self.set, format_args!("{}: game {game}", file.unwrap_or_default()));
        let (end, violations) = line.replay(self.rules.amend(rules));
        let illegal = violations.iter().map(|it| {
            let point = end.record().game().write_move(it.mv);
            Offence { number: it.number, side: it.side, point, reason: it.reason }
        });
        let report = Report {
            file,
            game,
            facts,
            size: line.size().to_string(),
            rules: rules.set.name(),
            moves: line.moves().count(),
            illegal: illegal.collect(),
            diagram: self.diagram.then(|| end.record().diagram()),
        };
        context.output.result(&report, &report)?;
        Ok(violations.is_empty())
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(file) = self.file {
            write!(f, "{file}: game {}: ", self.game)?;
        }
        write!(f, "{} on {}, ", counted(self.moves, "move"), self.size)?;
        match self.illegal.len() {
            0 => write!(f, "all legal")?,
            count => write!(f, "{count} illegal")?,
        }
        for Offence { number, side, point, reason } in &self.illegal {
            write!(f, "\n  move {number}, {side} {}: {reason}", point.to_uppercase())?;
            if *reason == Illegal::Occupied && *number < self.moves {
                write!(f, "; the later moves cannot be checked")?;
            }
        }
        self.diagram.iter().try_for_each(|diagram| write!(f, "\n{}", diagram.trim_end()))
    }
}
