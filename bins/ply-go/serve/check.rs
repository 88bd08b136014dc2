//! `check`: replays games and lists their illegal moves.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use clap::{ArgGroup, Args};
use plywood::{Context, Outcome, warn};
use plywood_files::{FileError, display_name, read_bytes};
use plywood_game::{Notation, Side};
use plywood_go::sgf::{self, MainLine, SgfError, Tree};
use plywood_go::{Illegal, RuleSet, Size};
use serde::Serialize;

use crate::rules::RuleFlags;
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

    /// Take the ko rule from a rule set: tromp-taylor, chinese, japanese or aga
    #[arg(long = "rules", value_name = "NAME", default_value_t)]
    set: RuleSet,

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
        let mut is_sound = true;
        if self.files.is_empty() {
            is_sound =
                self.check_game(MainLine::new(self.size), Facts::default(), None, 1, context)?;
        }
        for path in &self.files {
            is_sound &= self.check_file(path, context)?;
        }
        Ok(Outcome::failed_if(!is_sound))
    }

    /// A game that cannot be read is one failure in a collection, but alone it is unusable input.
    fn check_file(&self, path: &Path, context: &Context) -> Result<bool> {
        let unusable = |cause: SgfError| FileError::new(path, cause);
        let trees = sgf::read(&read_bytes(path, sgf::MAX_BYTES)?).map_err(unusable)?;
        let read = |tree: Tree| Ok((MainLine::from_tree(&tree)?, Facts::of(&tree)));
        let mut games = (1..).zip(trees.map(|tree| tree.and_then(read))).peekable();
        let (file, mut is_sound) = (display_name(path), true);
        while let Some((number, game)) = games.next() {
            is_sound &= match game {
                Ok((line, facts)) => {
                    warn_of_guesses(&line, format_args!("{file}: game {number}"));
                    self.check_game(line, facts, Some(&file), number, context)?
                }
                Err(cause) if number == 1 && games.peek().is_none() => Err(unusable(cause))?,
                Err(cause) => {
                    warn(format_args!("{file}: game {number}: {cause}"));
                    false
                }
            };
        }
        Ok(is_sound)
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
        let (end, violations) = line.replay(self.rules.amend(self.set.rules()));
        let illegal = violations.iter().map(|it| {
            let point = end.record().game().write_move(it.mv);
            Offence { number: it.number, side: it.side, point, reason: it.reason }
        });
        let report = Report {
            file,
            game,
            facts,
            size: line.size().to_string(),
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
