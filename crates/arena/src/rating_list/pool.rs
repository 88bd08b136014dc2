//! The players and results of many matches, with each player in it once.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use plywood_files::{FileError, Shard};

use crate::settings::free_name;
use crate::tuning::PLAN_FILE;
use crate::{Entrant, MatchReader, Settings, Standings, Tally};

/// The time of the fit grows with the cube of this.
const MOST_PLAYERS: usize = 500;

#[derive(Default)]
pub(super) struct Pool {
    players: Vec<Member>,
    /// From the side of the earlier player.
    tallies: BTreeMap<[usize; 2], Tally>,
    pub(super) warnings: Vec<String>,
    folders: Vec<(PathBuf, Settings)>,
    /// The folders' real paths.
    seen: HashSet<PathBuf>,
}

struct Member {
    /// What the list calls it, and no other.
    name: String,
    /// As the first match that has it does.
    entrant: Entrant,
}

impl Pool {
    pub(super) fn add(&mut self, folder: &Path) -> Result<(), FileError> {
        let shown = folder.display();
        if !self.seen.insert(folder.canonicalize().unwrap_or_else(|_| folder.to_owned())) {
            return Ok(());
        } else if folder.join(PLAN_FILE).exists() {
            self.warnings.push(format!(
                "{shown} is left out: it holds a tuning, whose players change as it goes"
            ));
            return Ok(());
        }
        let reader = MatchReader::open(folder)?;
        let standings = reader.standings();
        self.compare_with_the_others(folder, standings.settings())?;
        self.warnings
            .extend(standings.repeat_warning().map(|warning| format!("{shown}: {warning}")));
        self.count(folder, standings);
        if self.players.len() > MOST_PLAYERS {
            return Err(FileError::new(
                folder,
                format_args!("takes the list past the limit of {MOST_PLAYERS} players"),
            ));
        }
        self.folders.push((folder.to_owned(), standings.settings().clone()));
        Ok(())
    }

    /// The players' names, by their places.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.players.iter().map(|member| member.name.as_str())
    }

    pub(super) fn name(&self, place: usize) -> &str {
        &self.players[place].name
    }

    /// One player's results against all the others.
    pub(super) fn total(&self, place: usize) -> Tally {
        let own = self.tallies.iter().filter(|(pairing, _)| pairing.contains(&place));
        own.fold(Tally::default(), |sum, (pairing, &tally)| {
            sum + if pairing[0] == place { tally } else { tally.reversed() }
        })
    }

    /// The pairings that have finished a pair of games.
    pub(super) fn meetings(&self) -> impl Iterator<Item = ([usize; 2], Tally)> {
        let all = self.tallies.iter().map(|(&pairing, &tally)| (pairing, tally));
        all.filter(|(_, tally)| tally.pairs != [0; 5])
    }

    /// The sets of players that games connect, each in rising order.
    pub(super) fn groups(&self) -> Vec<Vec<usize>> {
        let mut labels: Vec<_> = (0..self.players.len()).collect();
        for ([one, other], _) in self.meetings() {
            let (kept, dropped) = (labels[one], labels[other]);
            labels.iter_mut().filter(|label| **label == dropped).for_each(|label| *label = kept);
        }
        let mut groups = vec![Vec::new(); labels.len()];
        for (place, label) in labels.into_iter().enumerate() {
            groups[label].push(place);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }

    fn compare_with_the_others(
        &mut self,
        folder: &Path,
        settings: &Settings,
    ) -> Result<(), FileError> {
        let Some((first, usual)) = self.folders.first() else { return Ok(()) };
        let (shown, first) = (folder.display(), first.display());
        if settings.game != usual.game {
            let cause =
                format!("is a match of {}, and {first} one of {}", settings.game, usual.game);
            return Err(FileError::new(folder, cause));
        }
        if settings.rules != usual.rules || settings.time_control != usual.time_control {
            self.warnings.push(format!(
                "{shown} has other rules or clocks than {first}, and is rated with it"
            ));
        }
        if let Some((twin, _)) = self.folders.iter().find(|(_, earlier)| overlap(earlier, settings))
        {
            let twin = twin.display();
            self.warnings.push(format!("{shown} has the players, openings and seed of {twin}, so games may be counted twice"));
        }
        Ok(())
    }

    fn count(&mut self, folder: &Path, standings: &Standings) {
        let mut places = Vec::new();
        for entrant in &standings.settings().players {
            places.push(self.place_of(entrant, folder, &places));
        }
        for [host, guest] in standings.settings().pairings() {
            let (earlier, later) =
                if places[host] < places[guest] { (host, guest) } else { (guest, host) };
            let total = self.tallies.entry([places[earlier], places[later]]).or_default();
            *total = *total + standings.between(earlier, later).unwrap_or_default();
        }
    }

    /// Finds `entrant` among the players who are not `taken` by others of its match, or adds it.
    fn place_of(&mut self, entrant: &Entrant, folder: &Path, taken: &[usize]) -> usize {
        let mut free = (0..self.players.len()).filter(|place| !taken.contains(place));
        let known = free.find(|&place| is_same_player(&self.players[place].entrant, entrant));
        let (wanted, shown) = (&entrant.name, folder.display());
        if let Some(place) = known {
            if self.players[place].entrant.spec != entrant.spec {
                self.warnings.push(format!(
                    "{wanted} has another text in {shown}, and is rated as one player"
                ));
            }
            return place;
        }
        let name = free_name(wanted, |name| self.names().any(|taken| taken == name));
        if name != *wanted {
            self.warnings.push(format!(
                "{wanted} has another command or other weights in {shown}, and is listed as {name}"
            ));
        }
        self.players.push(Member { name, entrant: entrant.clone() });
        self.players.len() - 1
    }
}

/// A name that the user gave tells who a player is. One that a program gave itself does not, since
/// all its builds and settings have it.
fn is_same_player(one: &Entrant, other: &Entrant) -> bool {
    let built_in = one.built_in_weights.as_ref().zip(other.built_in_weights.as_ref());
    let has_same_weights =
        one.checksum == other.checksum && built_in.is_none_or(|(one, other)| one == other);
    let is_self_named = one.takes_own_name || other.takes_own_name;
    has_same_weights && if is_self_named { one.spec == other.spec } else { one.name == other.name }
}

/// Whether two folders begin with the same games, as a shard and its merge do.
fn overlap(one: &Settings, other: &Settings) -> bool {
    let share_pairs = one.shard == other.shard || [one.shard, other.shard].contains(&Shard::WHOLE);
    share_pairs
        && (&one.players, &one.openings, one.seed, &one.rules)
            == (&other.players, &other.openings, other.seed, &other.rules)
}
