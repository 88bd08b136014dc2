//! `check`: replays games and lists their illegal moves.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use clap::{ArgGroup, Args};
use plywood::{Context, Outcome, for_each_file};
use plywood_files::display_name;
use plywood_game::Notation;
use plywood_go::sgf::{MainLine, Tree, Violation};
use plywood_go::{Illegal, RuleSet, Size};
use serde_json::json;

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

    /// The rule set: tromp-taylor, chinese, japanese, aga or new-zealand [default: a file's own,
    /// or else chinese]
    #[arg(long = "rules", value_name = "NAME")]
    set: Option<RuleSet>,

    #[command(flatten)]
    rules: RuleFlags,

    /// Draw the last position of each game
    #[arg(long)]
    diagram: bool,
}

/// What a file says of a game, in its own words: who played Black and White, and the result.
type Facts = [Option<String>; 3];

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
        let facts = |tree: &Tree| ["PB", "PW", "RE"].map(|key| tree.info(key).map(str::to_owned));
        let read = |tree: &Tree| Ok((MainLine::from_tree(tree)?, facts(tree)));
        for_each_game(path, read, |number, (line, facts)| {
            warn_of_guesses(&line, format_args!("{file}: game {number}"));
            self.check_game(line, facts, Some(&file), number, context)
        })
    }

    fn check_game(
        &self,
        mut line: MainLine,
        [black, white, result]: Facts,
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
        let (moves, size) = (line.moves().count(), line.size());

        let mut text = file.map_or(String::new(), |file| format!("{file}: game {game}: "));
        text += &match violations.len() {
            0 => format!("{} on {size}, all legal", counted(moves, "move")),
            count => format!("{} on {size}, {count} illegal", counted(moves, "move")),
        };
        let mut illegal = Vec::new();
        for &Violation { number, side, mv, reason } in &violations {
            let point = end.record().game().write_move(mv);
            text += &format!("\n  move {number}, {side} {}: {reason}", point.to_uppercase());
            if reason == Illegal::Occupied && number < moves {
                text += "; the later moves cannot be checked";
            }
            illegal.push(json!({ "move": number, "side": side, "point": point, "reason": reason }));
        }
        let mut json = json!({
            "file": file,
            "game": game,
            "black": black.unwrap_or_default(),
            "white": white.unwrap_or_default(),
            "recorded_result": result,
            "size": size.to_string(),
            "rules": rules.set.name(),
            "moves": moves,
            "illegal": illegal,
        });
        if self.diagram {
            let diagram = end.record().diagram();
            text += &format!("\n{}", diagram.trim_end());
            json["diagram"] = diagram.into();
        }
        context.output.result(&json, text)?;
        Ok(violations.is_empty())
    }
}
