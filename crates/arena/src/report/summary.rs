use serde::Serialize;

use crate::{Figures, Standings, Tally};

/// Some games from one player's side, as figures for other programs.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Results {
    /// How many games it played.
    pub games: u64,
    /// How many it won.
    pub wins: u64,
    /// How many it drew.
    pub draws: u64,
    /// How many it lost.
    pub losses: u64,
    /// Its score, its Elo and the rest.
    #[serde(flatten)]
    pub figures: Figures,
    /// Its mean margin in points.
    pub mean_margin: Option<f64>,
}

/// The standings as figures for other programs, from the first player's side.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    /// Its games.
    #[serde(flatten)]
    pub results: Results,
    /// Its pairs of games that gave 0, ½, 1, 1½ and 2 points.
    pub pairs: [u64; 5],
    /// How many games were forfeited, by any player.
    pub forfeits: u64,
    /// How many were ended by the solver or by the players' scores.
    pub adjudicated: u64,
    /// In how many dead stones that counted as alive changed the winner.
    pub won_by_dead_stones: u64,
    /// How many pairs of games repeat an earlier pair.
    pub repeated_pairs: u64,
    /// How many games all the players played.
    pub total_games: u64,
    /// Whether nothing is left to play.
    pub finished: bool,
    /// Each player, in the order of the settings.
    pub players: Vec<PlayerSummary>,
}

/// One player's part of a [`Summary`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlayerSummary {
    /// Its name.
    pub name: String,
    /// The CPU time that it used.
    pub cpu_seconds: f64,
    /// How many games it forfeited.
    pub forfeits: u64,
    /// Its Elo over the mean of all the players.
    pub rating: f64,
    /// The error of that.
    pub rating_error: f64,
    /// Its wins, draws and losses against each player that it meets: a row of the cross-table.
    pub against: Vec<Option<[u64; 3]>>,
}

impl From<Tally> for Results {
    fn from(tally: Tally) -> Self {
        let Tally { wins, draws, losses, .. } = tally;
        let mean_margin = (tally.games() > 0).then(|| tally.mean_margin());
        Self {
            games: tally.games(),
            wins,
            draws,
            losses,
            figures: Figures::of_tally(&tally),
            mean_margin,
        }
    }
}

impl Summary {
    /// The figures of `standings`.
    pub fn new(standings: &Standings) -> Self {
        let tally = standings.total(0);
        Self {
            results: Results { figures: Figures::of(standings), ..tally.into() },
            pairs: tally.pairs,
            forfeits: standings.total_forfeits(),
            adjudicated: standings.adjudicated,
            won_by_dead_stones: standings.won_by_dead_stones,
            repeated_pairs: standings.repeated_pairs,
            total_games: standings.games(),
            finished: standings.is_finished(),
            players: players(standings),
        }
    }
}

fn players(standings: &Standings) -> Vec<PlayerSummary> {
    let (entrants, ratings) = (&standings.settings().players, standings.ratings());
    let record = |tally: Tally| [tally.wins, tally.draws, tally.losses];
    let summary = |player: usize| PlayerSummary {
        name: entrants[player].name.clone(),
        cpu_seconds: (standings.cpu_seconds[player] * 1e6).round() / 1e6,
        forfeits: standings.forfeits[player],
        rating: ratings[player].elo,
        rating_error: ratings[player].error,
        against: (0..entrants.len()).map(|it| standings.between(player, it).map(record)).collect(),
    };
    (0..entrants.len()).map(summary).collect()
}
