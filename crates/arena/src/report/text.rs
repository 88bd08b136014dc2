use super::markup::aligned;
use super::tables::tables;
use super::{heading, notes};
use crate::{Figures, Standings};

/// The standings as tables for a terminal.
pub fn text_report(standings: &Standings) -> String {
    let mut blocks = vec![heading(standings)];
    blocks.extend(tables(standings).iter().map(aligned));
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
