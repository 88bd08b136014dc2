//! `games`: lists, checks and converts game records.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use plywood::{Context, Outcome, for_each_file, grouped, warn_of_problems};
use plywood_files::display_name;
use plywood_game::{Score, Side};
use plywood_othello::records::{Collection, GameRecord};
use plywood_registry::othello_games;
use serde::Serialize;

use crate::names::players;

#[derive(Args)]
pub struct Games {
    /// Files of games in any of the formats, a match's folder or log, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Print the games in this format
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Target>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    Transcript,
    Ggf,
    Pgn,
}

#[derive(Serialize)]
struct Row<'a> {
    file: &'a str,
    game: usize,
    start: String,
    moves: String,
    finished: bool,
    margin: Option<Score>,
    recorded_margin: Option<f64>,
    ending: Option<String>,
    black: &'a str,
    white: &'a str,
    event: &'a str,
    date: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<&'a str>,
}

impl Games {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        for_each_file(&self.files, |path| {
            let (collection, file) = (othello_games(path)?, display_name(path));
            for game in &collection.games {
                self.print(&file, game, context)?;
            }
            warn_of_problems(path, &collection);
            if self.to.is_none() {
                context.output.text(format_args!("{file}: {}", totals(&collection)))?;
            }
            Ok(!collection.has_bad_games())
        })
    }

    fn print(&self, file: &str, game: &GameRecord, context: &Context) -> Result<()> {
        let converted = self.to.map(|target| match target {
            Target::Transcript => game.to_transcript(),
            Target::Ggf => game.to_ggf(),
            Target::Pgn => game.to_pgn(),
        });
        // A database has many games, so only the form that is printed is made.
        if !context.output.is_json() {
            return Ok(context.output.text(converted.unwrap_or_else(|| describe(game)))?);
        }
        let info = &game.info;
        let row = Row {
            file,
            game: game.number(),
            start: game.start().to_string(),
            moves: game.squares_text(),
            finished: game.margin().is_some(),
            margin: game.margin(),
            recorded_margin: info.verdict.map(|verdict| verdict.margin),
            ending: info.verdict.map(|verdict| verdict.ending.to_string()),
            black: &info.black,
            white: &info.white,
            event: &info.event,
            date: &info.date,
            text: converted.as_deref(),
        };
        Ok(context.output.result(&row, "")?)
    }
}

/// The game's number, result, players and first moves.
fn describe(game: &GameRecord) -> String {
    /// Enough to tell the opening by.
    const SHOWN_MOVES: usize = 8;

    let result = match game.margin() {
        None => "unfinished".to_owned(),
        Some(0) => "drawn".to_owned(),
        Some(margin @ 1..) => format!("{} +{margin}", Side::Black),
        Some(margin) => format!("{} +{}", Side::White, -margin),
    };
    let squares = game.squares_text();
    let (count, opening) = (squares.len() / 2, &squares[..squares.len().min(2 * SHOWN_MOVES)]);
    let players = players(&game.info);
    let line =
        format!("{:>6}  {result:<10}  {count:>2} moves  {opening:<16}  {players}", game.number());
    line.trim_end().to_owned()
}

fn totals(collection: &Collection) -> String {
    let (games, problems) = (&collection.games, &collection.problems);
    let unfinished = games.iter().filter(|game| game.margin().is_none()).count();
    let bad = problems.iter().filter(|problem| problem.is_bad()).count();
    let counts = [games.len(), unfinished, bad, problems.len() - bad];
    let [read, unfinished, bad, skipped] = counts.map(grouped);
    format!(
        "{}, {read} read ({unfinished} unfinished), {bad} bad, {skipped} skipped",
        collection.format
    )
}
