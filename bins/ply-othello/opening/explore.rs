//! `explore`: what a book and an archive say of each move.

use anyhow::{Context as _, Result};
use clap::Args;
use plywood::flags::SideFlag;
use plywood::{Context, ExplorerFlags, Outcome, grouped};
use plywood_chart::TextTable;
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
        let filter =
            Filter { player: self.player, side: self.colour.map(Side::from), years: self.year };
        let found = explorer.explore(&game, &filter);
        let listed = &found.visits[..self.games.min(found.visits.len())];

        let mut json = json!(found.results);
        json["position"] = json!(Position::of(&game).to_string());
        json["opening"] = json!(found.opening);
        json["book"] = json!(found.book);
        json["moves"] = json!(found.moves);
        json["listed"] = listed.iter().map(visit_json).collect();

        let has_archive = explorer.archive.games().len() > 0;
        let mut text = heading(&found, game.mover(), has_archive);
        text += &format!("\n{}", moves_table(&found, has_archive));
        if !listed.is_empty() {
            text += &format!("\n\n{}", games_table(listed));
        }
        context.output.result(&json, text)?;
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

fn moves_table(found: &Exploration, has_archive: bool) -> TextTable {
    let counts = ["games", "share", "score", "won", "drawn", "lost"];
    let mut table = match has_archive {
        true => {
            TextTable::new("lrrrrrrrl", [&["move", "book"][..], &counts, &["opening"]].concat())
        }
        false => TextTable::new("lrl", ["move", "book", "opening"]),
    };
    for ExploredMove { mv, book, name, results } in &found.moves {
        let Results { games, wins, draws, losses, score } = *results;
        let percent = |share: f64| format!("{:.1}%", 100.0 * share);
        let share = percent(games as f64 / found.results.games as f64);
        let score = score.map(percent).unwrap_or_default();
        let counts = [grouped(games), share, score, grouped(wins), grouped(draws), grouped(losses)];
        let [a, b, c, d, e, f] = &counts.map(|cell| if games > 0 { cell } else { String::new() });
        let book = &book.map(|value| format!("{value:+.2}")).unwrap_or_default();
        let name = &name.as_deref().unwrap_or_default();
        if has_archive {
            table.row(&[mv, book, a, b, c, d, e, f, name])
        } else {
            table.row(&[mv, book, name])
        }
    }
    table
}

fn games_table(visits: &[Visit]) -> TextTable {
    let mut table = TextTable::new("lrrl", ["next", "year", "result", "players", "game"]);
    for visit in visits {
        let year = visit.year.map(|year| year.to_string()).unwrap_or_default();
        let next = visit.next_move().map(|mv| mv.to_string()).unwrap_or_default();
        let result = visit.game.verdict().map(|it| format!("{:+}", it.margin)).unwrap_or_default();
        let place = format!("{} game {}", visit.file, visit.game.number());
        table.row(&[&next, &year, &result, &players(&visit.game.info), &place]);
    }
    table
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
