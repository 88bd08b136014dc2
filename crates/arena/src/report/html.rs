use plywood_chart::{LineChart, histogram};

use super::markup::{element, page, table};
use super::tables::{cross_table, tables};
use super::{heading, notes};
use crate::Standings;

/// The standings as one page that needs no other file: the tables, the first player's Elo over
/// time and its margins, and the course of the test if there is one.
pub fn html_report(standings: &Standings) -> String {
    let mut tables = tables(standings);
    if standings.settings().players.len() == 2 {
        tables.push(cross_table(standings, &[0, 1]));
    }
    let mut body: Vec<_> = tables.iter().map(table).collect();
    body.extend(notes(standings).iter().map(|note| element("p", note)));
    body.extend(standings.repeat_warning().map(|it| element("p", &format!("Warning: {it}"))));
    body.extend([elo_chart(standings), margin_chart(standings)]);
    body.extend(test_chart(standings));
    page(&heading(standings), &body)
}

fn elo_chart(standings: &Standings) -> String {
    /// The huge errors of the first games would flatten the rest of the line.
    const SKIPPED_SHARE: u64 = 20;

    let first_shown = standings.total(0).games() / SKIPPED_SHARE;
    let points = standings.history().filter(|it| it.games() >= first_shown).filter_map(|tally| {
        Some((tally.games() as f64, tally.elo()?, tally.outcomes().elo_error()?))
    });
    let title = format!("Elo of {} over time, with its 95% interval", first_name(standings));
    LineChart::new(&title, "games", "Elo").line_with_errors("", points).level("even", 0.0).svg()
}

fn margin_chart(standings: &Standings) -> String {
    let title = format!("Margins of {}", first_name(standings));
    histogram(&title, "final margin", "games", &Vec::from_iter(standings.margins()))
}

fn test_chart(standings: &Standings) -> Option<String> {
    let test = standings.settings().sprt?;
    let (lower, upper) = test.llr_bounds();
    let points =
        standings.history().filter_map(|it| Some((it.games() as f64, test.llr(&it.outcomes())?)));
    let chart = LineChart::new(&format!("SPRT {test}"), "games", "LLR").line("", points);
    Some(chart.level("H1 accepted", upper).level("H0 accepted", lower).svg())
}

fn first_name(standings: &Standings) -> &str {
    &standings.settings().players[0].name
}
