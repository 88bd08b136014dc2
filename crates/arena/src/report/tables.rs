use super::markup::Rows;
use super::{UNDEFINED, estimate, percent, signed};
use crate::{Figures, Standings};

/// Two players in their own order; or more by rating, and then their cross-table.
pub(super) fn tables(standings: &Standings) -> Vec<Rows> {
    if standings.settings().players.len() == 2 {
        return vec![results(standings, &[0, 1], |player| {
            Figures::of_tally(&standings.total(player)).elo_text()
        })];
    }
    let ratings = standings.ratings();
    let mut ranking: Vec<_> = (0..ratings.len()).collect();
    ranking.sort_by(|&a, &b| ratings[b].elo.total_cmp(&ratings[a].elo));
    let rating = |player: usize| estimate(Some(ratings[player].elo), Some(ratings[player].error));
    vec![results(standings, &ranking, rating), cross_table(standings, &ranking)]
}

fn results(standings: &Standings, order: &[usize], elo: impl Fn(usize) -> String) -> Rows {
    let heading =
        ["Player", "Wins", "Draws", "Losses", "Score", "Mean margin", "Elo", "CPU s", "Forfeits"];
    let rows = order.iter().map(|&player| {
        let tally = standings.total(player);
        let if_played = |figure| if tally.games() > 0 { figure } else { UNDEFINED.to_owned() };
        vec![
            standings.settings().players[player].name.clone(),
            tally.wins.to_string(),
            tally.draws.to_string(),
            tally.losses.to_string(),
            if_played(percent(tally.score())),
            if_played(signed(tally.mean_margin(), 2)),
            if_played(elo(player)),
            format!("{:.2}", standings.cpu_seconds[player]),
            standings.forfeits[player].to_string(),
        ]
    });
    [heading.map(String::from).to_vec()].into_iter().chain(rows).collect()
}

/// Wins, draws and losses of the player of each row against the player of each column.
pub(super) fn cross_table(standings: &Standings, order: &[usize]) -> Rows {
    let ranks = (1..=order.len()).map(|rank| rank.to_string());
    let heading = ["Wins-draws-losses".to_owned()].into_iter().chain(ranks).collect();
    let rows = order.iter().zip(1..).map(|(&player, rank)| {
        let name = format!("{rank}. {}", standings.settings().players[player].name);
        let cells = order.iter().map(|&opponent| match standings.between(player, opponent) {
            Some(tally) => format!("{}-{}-{}", tally.wins, tally.draws, tally.losses),
            None => "·".to_owned(),
        });
        [name].into_iter().chain(cells).collect()
    });
    [heading].into_iter().chain(rows).collect()
}
