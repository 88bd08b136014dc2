//! One list of ratings from the folders of many matches.

mod pool;

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use crate::report::markup::aligned;
use crate::report::{estimate, percent};
use crate::statistics::ratings;
use crate::{MatchError, Rating, Tally};
use pool::Pool;

/// The players of some matches, fitted to all their games at once. It is shown as a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RatingList {
    /// By group, and within one the strongest first.
    pub players: Vec<RatedPlayer>,
    /// Whether a chain of games joins any two players, so that there is one group.
    pub connected: bool,
    /// What the user should know before trusting the list.
    pub warnings: Vec<String>,
}

/// A line of a [`RatingList`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RatedPlayer {
    /// Its name.
    pub name: String,
    /// Its rating, unless it has finished no pair of games.
    pub elo: Option<f64>,
    /// Half the 95% interval of its distance from the anchor, or else from its group's mean.
    pub elo_error: Option<f64>,
    /// How many games it played.
    pub games: u64,
    /// Its share of their points, from 0 to 1.
    pub score: Option<f64>,
    /// Ratings compare only within a group. They count from 1, which is the anchor's or else the largest.
    pub group: usize,
}

impl RatingList {
    /// Rates the players in `folders`. The `anchor` is the name of one and the rating that it is to
    /// have. The ratings of a group with no anchor average zero.
    pub fn read(folders: &[PathBuf], anchor: Option<(&str, f64)>) -> Result<Self, MatchError> {
        let mut pool = Pool::default();
        folders.iter().try_for_each(|folder| pool.add(folder))?;
        let anchor =
            anchor.map(|(name, elo)| find(&pool, name).map(|place| (place, elo))).transpose()?;

        let mut groups = pool.groups();
        let lacks_anchor =
            |group: &[usize]| anchor.is_none_or(|(place, _)| !group.contains(&place));
        groups.sort_by_key(|group| (lacks_anchor(group), std::cmp::Reverse(group.len())));
        let players = (1..)
            .zip(&groups)
            .flat_map(|(number, group)| rate(&pool, number, group, anchor))
            .collect();

        let connected = groups.len() <= 1;
        if !connected {
            pool.warnings.push(unconnected_warning(&pool, &groups));
        }
        Ok(Self { players, connected, warnings: pool.warnings })
    }
}

fn find(pool: &Pool, name: &str) -> Result<usize, MatchError> {
    let names: Vec<_> = pool.names().collect();
    names.iter().position(|&known| known == name).ok_or_else(|| {
        MatchError::Settings(format!(
            "there is no player {name:?} to anchor; expected one of {}",
            names.join(", ")
        ))
    })
}

fn unconnected_warning(pool: &Pool, groups: &[Vec<usize>]) -> String {
    let names = |group: &Vec<usize>| {
        let names: Vec<_> = group.iter().map(|&place| pool.name(place)).collect();
        names.join(", ")
    };
    let listed: Vec<_> = groups.iter().map(names).collect();
    format!(
        "the players are not connected by games, so ratings compare only within each of these {} \
         groups: {}",
        groups.len(),
        listed.join("; ")
    )
}

/// The lines of one group, in order.
fn rate(
    pool: &Pool,
    number: usize,
    group: &[usize],
    anchor: Option<(usize, f64)>,
) -> Vec<RatedPlayer> {
    let within = |place: usize| group.binary_search(&place).ok();
    let inside =
        |([one, other], tally): ([usize; 2], Tally)| Some(([within(one)?, within(other)?], tally));
    let (pairings, tallies): (Vec<_>, Vec<_>) = pool.meetings().filter_map(inside).unzip();
    let (anchor, offset) = anchor.and_then(|(place, elo)| Some((within(place)?, elo))).unzip();

    let line = |(&place, rating): (&usize, Rating)| {
        let rating = Some(rating).filter(|_| group.len() > 1);
        let total = pool.total(place);
        RatedPlayer {
            name: pool.name(place).to_owned(),
            elo: rating.map(|rating| rating.elo + offset.unwrap_or(0.0)),
            elo_error: rating.map(|rating| rating.error),
            games: total.games(),
            score: (total.games() > 0).then(|| total.score()),
            group: number,
        }
    };
    let mut lines: Vec<_> =
        group.iter().zip(ratings(group.len(), &pairings, &tallies, anchor)).map(line).collect();
    lines.sort_by(|one, other| other.elo.unwrap_or(0.0).total_cmp(&one.elo.unwrap_or(0.0)));
    lines
}

impl fmt::Display for RatingList {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let columns = if self.connected { 4 } else { 5 };
        let heading = ["Player", "Elo", "Games", "Score", "Group"].map(String::from);
        let row = |player: &RatedPlayer| {
            let score = player.score.map(percent).unwrap_or_default();
            [
                player.name.clone(),
                estimate(player.elo, player.elo_error),
                player.games.to_string(),
                score,
                player.group.to_string(),
            ]
        };
        let rows = [heading].into_iter().chain(self.players.iter().map(row));
        f.write_str(&aligned(&rows.map(|cells| cells[..columns].to_vec()).collect()))
    }
}
