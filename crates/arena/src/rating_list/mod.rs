//! One list of ratings from the folders of many matches, and from records of games.

mod pool;

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use crate::report::markup::aligned;
use crate::report::{estimate, percent};
use crate::statistics::{Meeting, anchored_ratings};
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
    /// Half the 95% interval of its distance from the anchors, or else from its group's mean.
    pub elo_error: Option<f64>,
    /// How many games it played.
    pub games: u64,
    /// Its share of their points, from 0 to 1.
    pub score: Option<f64>,
    /// Ratings compare only within a group. They count from 1, those with anchors first, and then the largest.
    pub group: usize,
}

/// The games of a file of records.
#[derive(Clone, Debug)]
pub struct Records {
    /// Where they come from.
    pub file: PathBuf,
    /// The name of the game.
    pub game: &'static str,
    /// Those that have names and a result.
    pub games: Vec<RecordedGame>,
}

/// What a rating needs of a game on record.
#[derive(Clone, Debug)]
pub struct RecordedGame {
    /// Black's name and White's.
    pub players: [String; 2],
    /// Black's margin, of which only the sign counts.
    pub margin: f64,
    /// The same for a copy of the game in another file.
    pub fingerprint: u64,
}

impl RatingList {
    /// Rates the players in `folders` and `records`. An anchor is the name of one and the rating that it
    /// is to have. The ratings of a group with no anchor average zero.
    pub fn read(
        folders: &[PathBuf],
        records: Vec<Records>,
        anchors: &[(String, f64)],
    ) -> Result<Self, MatchError> {
        let mut pool = Pool::default();
        folders.iter().try_for_each(|folder| pool.add(folder))?;
        records.into_iter().try_for_each(|records| pool.add_records(records))?;
        let anchors = find(&pool, anchors)?;

        let mut groups = pool.groups();
        let lacks_anchor = |group: &[usize]| !anchors.iter().any(|it| group.contains(&it.0));
        groups.sort_by_cached_key(|group| (lacks_anchor(group), std::cmp::Reverse(group.len())));
        let players = rate(&pool, &groups, &anchors);

        let connected = groups.len() <= 1;
        if !connected {
            let names =
                |group: &Vec<usize>| listed(group.iter().map(|&it| &pool.names()[it]), ", ");
            pool.warnings.push(format!(
                "the players are not connected by games, so ratings compare only within each of \
                 these {} groups: {}",
                groups.len(),
                listed(groups.iter().map(names), "; ")
            ));
        }
        Ok(Self { players, connected, warnings: pool.warnings })
    }
}

/// The anchors by their players' places.
fn find(pool: &Pool, anchors: &[(String, f64)]) -> Result<Vec<(usize, f64)>, MatchError> {
    let mut found: Vec<(usize, f64)> = Vec::new();
    for (name, elo) in anchors {
        let place = pool.names().get_index_of(name).ok_or_else(|| {
            let names = listed(pool.names().iter(), ", ");
            MatchError::Settings(format!(
                "there is no player {name:?} to anchor; expected one of {names}"
            ))
        })?;
        if found.iter().any(|it| it.0 == place) {
            return Err(MatchError::Settings(format!("{name} has two anchors")));
        }
        found.push((place, *elo));
    }
    Ok(found)
}

/// As many of `items` as a message has room for.
fn listed(items: impl ExactSizeIterator<Item = impl ToString>, separator: &str) -> String {
    const MOST: usize = 12;

    let rest = (items.len() > MOST).then(|| format!("and {} more", items.len() - MOST));
    Vec::from_iter(items.take(MOST).map(|item| item.to_string()).chain(rest)).join(separator)
}

/// The lines of each group in turn, the strongest first.
fn rate(pool: &Pool, groups: &[Vec<usize>], anchors: &[(usize, f64)]) -> Vec<RatedPlayer> {
    // Each player's group, and its place in that.
    let mut seats = vec![(0, 0); pool.names().len()];
    for (number, group) in groups.iter().enumerate() {
        group.iter().enumerate().for_each(|(seat, &place)| seats[place] = (number, seat));
    }
    let mut meetings: Vec<Vec<Meeting>> = vec![Vec::new(); groups.len()];
    for mut meeting in pool.meetings() {
        let group = seats[meeting.players[0]].0;
        meeting.players = meeting.players.map(|place| seats[place].1);
        meetings[group].push(meeting);
    }

    let (totals, mut lines) = (pool.totals(), Vec::new());
    for (number, (group, meetings)) in groups.iter().zip(meetings).enumerate() {
        let own = anchors.iter().filter(|it| seats[it.0].0 == number);
        let anchors = Vec::from_iter(own.map(|&(place, elo)| (seats[place].1, elo)));
        let line = |(&place, rating): (&usize, Rating)| {
            let (rating, total): (_, Tally) =
                (Some(rating).filter(|_| group.len() > 1), totals[place]);
            RatedPlayer {
                name: pool.names()[place].clone(),
                elo: rating.map(|rating| rating.elo),
                elo_error: rating.map(|rating| rating.error),
                games: total.games(),
                score: (total.games() > 0).then(|| total.score()),
                group: number + 1,
            }
        };
        let first = lines.len();
        lines
            .extend(group.iter().zip(anchored_ratings(group.len(), &meetings, &anchors)).map(line));
        lines[first..]
            .sort_by(|one, other| other.elo.unwrap_or(0.0).total_cmp(&one.elo.unwrap_or(0.0)));
    }
    lines
}

impl fmt::Display for RatingList {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let columns = if self.connected { 4 } else { 5 };
        let heading = ["Player", "Elo", "Games", "Score", "Group"].map(String::from);
        let row = |player: &RatedPlayer| {
            let score = player.score.map(percent).unwrap_or_default();
            [
                player.name.replace(char::is_control, " "),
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
