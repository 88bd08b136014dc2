//! Standings for people, as text or as a page, and for programs.
//!
//! The text and the page show the same tables and notes, and differ only in their markup.

mod figures;
mod html;
pub(crate) mod markup;
mod summary;
mod tables;

use crate::Standings;
pub use figures::Figures;
pub use html::html_report;
pub use summary::{PlayerSummary, Results, Summary};

/// The standings as tables for a terminal.
pub fn text_report(standings: &Standings) -> String {
    let mut blocks = vec![heading(standings)];
    blocks.extend(tables::tables(standings).iter().map(markup::aligned));
    blocks.push(notes(standings).join("\n"));
    blocks.join("\n\n").trim_end().to_owned()
}

/// The first player's results in a few words, to go beside a progress bar.
pub fn progress_note(standings: &Standings) -> String {
    let tally = standings.total(0);
    let elo = Figures::of_tally(&tally).elo_text();
    let llr = standings.llr().map(|llr| format!(", LLR {llr:.2}")).unwrap_or_default();
    format!("+{} ={} -{}, Elo {elo}{llr}", tally.wins, tally.draws, tally.losses)
}

/// What was played: "go (komi 7.5, size 9x9): 20 games".
fn heading(standings: &Standings) -> String {
    let settings = standings.settings();
    let mut heading = settings.game.clone();
    let rules: Vec<_> = settings.rules.iter().map(|(key, it)| format!("{key} {it}")).collect();
    if !rules.is_empty() {
        heading += &format!(" ({})", rules.join(", "));
    }
    if settings.shard.count() > 1 {
        heading += &format!(", shard {}", settings.shard);
    }
    let (played, all) = (standings.games(), standings.scheduled_games());
    if standings.is_finished() || settings.is_open_ended() {
        format!("{heading}: {played} {}", if played == 1 { "game" } else { "games" })
    } else {
        format!("{heading}: {played} of {all} games")
    }
}

/// The figures that fit in no table, a sentence each.
fn notes(standings: &Standings) -> Vec<String> {
    let mut notes = Vec::new();
    if standings.settings().players.len() == 2 {
        notes.push(format!("Pairs (LL, LD, DD or WL, WD, WW): {:?}", standings.total(0).pairs));
        notes.extend(Figures::of(standings).to_string().lines().map(String::from));
    } else {
        let elo = Figures::of(standings).elo_text();
        let first = &standings.settings().players[0].name;
        notes.push("Each Elo in the table is against the mean of all the players".to_owned());
        notes.push(format!("Elo of {first} against its opponents: {elo}"));
    }
    let adjudicated = standings.adjudicated;
    notes.extend((adjudicated > 0).then(|| format!("Adjudicated games: {adjudicated}")));
    notes.extend(standings.dead_stone_warning().map(|warning| format!("Warning: {warning}")));
    notes.extend(standings.first_forfeits.iter().map(|entry| format!("Forfeit in {entry}")));
    let unlisted = standings.total_forfeits() - standings.first_forfeits.len() as u64;
    notes.extend((unlisted > 0).then(|| format!("Further forfeits: {unlisted}")));
    notes
}

const UNDEFINED: &str = "n/a";

pub(crate) fn estimate(value: Option<f64>, error: Option<f64>) -> String {
    match (value, error) {
        (Some(value), Some(error)) => format!("{} ± {error:.1}", signed(value, 1)),
        (Some(value), None) => format!("{} ± {UNDEFINED}", signed(value, 1)),
        (None, _) => UNDEFINED.to_owned(),
    }
}

fn signed(value: f64, decimals: usize) -> String {
    let text = format!("{value:+.decimals$}");
    if text.contains(|c| ('1'..='9').contains(&c)) { text } else { text[1..].to_owned() }
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
