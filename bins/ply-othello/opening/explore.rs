//! `explore`: what a book and an archive say of each move.

use anyhow::{Context as _, Result};
use clap::Args;
use plywood::flags::SideFlag;
use plywood::{Context, ExplorerFlags, Outcome, grouped};
use plywood_game::Side;
use plywood_othello::Position;
use plywood_othello_explorer::{Exploration, ExploredMove, Filter, Results, Visit, Years};
use serde_json::{Value, json};

use crate::names::players;

#[derive(Args)]
pub struct Explore {
    /// The moves that lead to the position, such as f5d6c3
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,

    /// The position that those start from: 64 cells from a1 to h8, then the side to move
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<Position>,

    #[command(flatten)]
    sources: ExplorerFlags,

    /// Count only the games of a player whose name has these words
    #[arg(long, value_name = "NAME", requires = "archive")]
    player: Option<String>,

    /// Count only the games in which that player had this colour
    #[arg(long = "as", value_name = "COLOUR", requires = "player")]
    colour: Option<SideFlag>,

    /// Count only the games of these years, such as 2004, 2000-2010 or 2020-
    #[arg(long, value_name = "YEARS", requires = "archive", allow_hyphen_values = true)]
    year: Option<Years>,

    /// How many of the games to list, the latest first
    #[arg(long, value_name = "N", default_value_t = 10)]
    games: usize,
}

impl Explore {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let mut game = self.position.unwrap_or(Position::START).record();
        game.play_text(&self.moves).context("--moves")?;
        let (explorer, has_bad_games) = self.sources.load()?;
        if self.year.is_some() {
            explorer.archive.check_dates().context("--year")?;
        }
        let filter = Filter {
            player: self.player,
            side: self.colour.map(Side::from),
            years: self.year,
            ..Filter::default()
        };
        let found = explorer.explore(&game, &filter);
        let listed = &found.visits[..self.games.min(found.visits.len())];

        let mut json = json!(found.results);
        json["position"] = json!(Position::of(&game).to_string());
        json["opening"] = json!(found.opening);
        json["book"] = json!(found.book);
        json["moves"] = json!(found.moves);
        json["listed"] = listed.iter().map(visit_json).collect();

        let has_archive = explorer.archive.games().len() > 0;
        let mut lines = vec![heading(&found, game.mover(), has_archive)];
        let headings = ["games", "share", "score", "won", "drawn", "lost"].map(String::from);
        lines.push(row("move", "book", has_archive.then_some(headings), "opening"));
        let all = has_archive.then_some(found.results.games);
        lines.extend(found.moves.iter().map(|explored| move_row(explored, all)));
        lines.extend((!listed.is_empty()).then(String::new));
        lines.extend(listed.iter().map(visit_row));
        context.output.result(&json, lines.join("\n"))?;
        Ok(Outcome::failed_if(has_bad_games))
    }
}

fn heading(found: &Exploration, mover: Side, has_archive: bool) -> String {
    let mut facts = vec![match found.moves[..] {
        [] => "The game is over".to_owned(),
        _ => format!("{mover} to move"),
    }];
    facts.extend(found.opening.map(str::to_owned));
    facts.extend(has_archive.then(|| match found.results.games {
        1 => "1 game".to_owned(),
        games => format!("{} games", grouped(games)),
    }));
    facts.join(", ")
}

/// `all` is how many games came to the position, if there is an archive.
fn move_row(explored: &ExploredMove, all: Option<u64>) -> String {
    let Results { games, wins, draws, losses, score, .. } = explored.results;
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let counts = all.map(|all| {
        let share = percent(games as f64 / all as f64);
        let score = score.map(percent).unwrap_or_default();
        let cells = [grouped(games), share, score, grouped(wins), grouped(draws), grouped(losses)];
        cells.map(|cell| if games > 0 { cell } else { String::new() })
    });
    let book = explored.book.map(|value| format!("{value:+.2}")).unwrap_or_default();
    row(&explored.mv, &book, counts, explored.name.as_deref().unwrap_or_default())
}

fn row(mv: &str, book: &str, counts: Option<[String; 6]>, name: &str) -> String {
    let counts: String = counts.iter().flatten().map(|cell| format!(" {cell:>7}")).collect();
    format!("{mv:<4} {book:>6}{counts}  {name}").trim_end().to_owned()
}

fn visit_row(visit: &Visit) -> String {
    let year = visit.year.map(|year| year.to_string()).unwrap_or_default();
    let next = visit.next_move().map(|mv| mv.to_string()).unwrap_or_default();
    let result = visit.game.verdict().map(|it| format!("{:+}", it.margin)).unwrap_or_default();
    let (names, number) = (players(&visit.game.info), visit.game.number());
    format!("{next:<4} {year:>4} {result:>4}  {names:<42}  {} game {number}", visit.file)
}

fn visit_json(visit: &Visit) -> Value {
    let info = &visit.game.info;
    json!({
        "file": visit.file,
        "game": visit.game.number(),
        "black": info.black,
        "white": info.white,
        "event": info.event,
        "year": visit.year,
        "margin": visit.game.verdict().map(|result| result.margin),
        "next": visit.next_move().map(|mv| mv.to_string()),
        "transcript": visit.game.to_transcript(),
    })
}
