//! The players and results of many matches, with each player and each game in it once.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use indexmap::IndexSet;
use plywood_files::FileError;

use super::Records;
use crate::folder::LogReader;
use crate::pairs::{Unpaired, fingerprint};
use crate::settings::free_name;
use crate::statistics::Meeting;
use crate::tuning::PLAN_FILE;
use crate::{Entrant, Settings, Tally, TimeControl, read_settings};

const MAX_PLAYERS: usize = 100_000;

#[derive(Default)]
pub(super) struct Pool {
    /// What the list calls each player, and no other.
    names: IndexSet<String>,
    /// The first of them, who come from matches.
    players: Vec<Member>,
    /// From the side of the earlier player.
    tallies: BTreeMap<[usize; 2], Tally>,
    /// The same for games from records, which are not in pairs.
    singles: BTreeMap<[usize; 2], Tally>,
    pub(super) warnings: Vec<String>,
    /// For each pair of games by its fingerprint, the most times that one folder has it.
    copies: HashMap<u64, u32>,
    /// With the name of its game.
    first_source: Option<(PathBuf, String)>,
    /// The folders' real paths.
    seen: HashSet<PathBuf>,
}

struct Member {
    /// As the first match that has it does.
    entrant: Entrant,
    conditions: Conditions,
}

/// What a player's strength depends on, beside the player.
#[derive(PartialEq)]
struct Conditions {
    rules: BTreeMap<String, String>,
    time_control: TimeControl,
}

/// A game, from the side of the earlier of its players in the pool.
#[derive(Clone, Copy, Default)]
struct Game {
    pairing: [usize; 2],
    margin: f64,
    fingerprint: u64,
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
        let settings = read_settings(folder)?;
        self.check_game(folder, &settings.game)?;
        self.count(folder, &settings)?;
        self.check_size(folder)
    }

    /// Comes after all the folders. A name that the list has already is that player's.
    pub(super) fn add_records(&mut self, records: Records) -> Result<(), FileError> {
        self.check_game(&records.file, records.game)?;
        let mut copies_here = HashMap::new();
        for game in records.games {
            let [black, white] = game.players.map(|name| self.names.insert_full(name).0);
            if black != white && self.count_copy(game.fingerprint, &mut copies_here).is_some() {
                let tally = self.singles.entry([black.min(white), black.max(white)]).or_default();
                tally.add_game(if black < white { game.margin } else { -game.margin });
            }
        }
        self.check_size(&records.file)
    }

    fn check_game(&mut self, path: &Path, game: &str) -> Result<(), FileError> {
        let (first, usual) = self.first_source.get_or_insert((path.to_owned(), game.to_owned()));
        if usual == game {
            return Ok(());
        }
        Err(FileError::new(
            path,
            format!("has games of {game}, and {} of {usual}", first.display()),
        ))
    }

    fn check_size(&self, path: &Path) -> Result<(), FileError> {
        if self.names.len() <= MAX_PLAYERS {
            return Ok(());
        }
        Err(FileError::new(path, format!("takes the list past the limit of {MAX_PLAYERS} players")))
    }

    /// The players' names, by their places.
    pub(super) fn names(&self) -> &IndexSet<String> {
        &self.names
    }

    /// Each player's results against all the others.
    pub(super) fn totals(&self) -> Vec<Tally> {
        let mut totals = vec![Tally::default(); self.names.len()];
        for (&[one, other], &tally) in self.tallies.iter().chain(&self.singles) {
            totals[one] = totals[one] + tally;
            totals[other] = totals[other] + tally.reversed();
        }
        totals
    }

    /// Those that have finished a pair of games, or have a game on record.
    pub(super) fn meetings(&self) -> impl Iterator<Item = Meeting> {
        let paired = self.tallies.iter().filter_map(|(&it, tally)| Meeting::of_pairs(it, tally));
        paired.chain(self.singles.iter().map(|(&it, tally)| Meeting::of_games(it, tally)))
    }

    /// The sets of players that games connect, each in rising order.
    pub(super) fn groups(&self) -> Vec<Vec<usize>> {
        let mut parents = Vec::from_iter(0..self.names.len());
        let root = |parents: &mut [usize], mut place: usize| {
            while parents[place] != place {
                parents[place] = parents[parents[place]];
                place = parents[place];
            }
            place
        };
        for meeting in self.meetings() {
            let [one, other] = meeting.players.map(|place| root(&mut parents, place));
            parents[one.max(other)] = one.min(other);
        }
        let mut groups = vec![Vec::new(); parents.len()];
        (0..parents.len()).for_each(|place| groups[root(&mut parents, place)].push(place));
        groups.retain(|group| !group.is_empty());
        groups
    }

    fn count(&mut self, folder: &Path, settings: &Settings) -> Result<(), FileError> {
        let mut places = Vec::new();
        for (player, entrant) in settings.players.iter().enumerate() {
            // The margin is the referee's, and gives no time to think.
            let time_control =
                TimeControl { time_margin: Duration::ZERO, ..settings.time_control_of(player) };
            let conditions = Conditions { rules: settings.rules.clone(), time_control };
            places.push(self.place_of(entrant, conditions, folder, &places));
        }
        let place = |name: &str| places[settings.player_named(name).expect("the log is checked")];
        let (mut unpaired, mut copies_here) = (Unpaired::default(), HashMap::new());
        let reader = LogReader::recount(folder, settings.clone(), |entry| {
            let [black, white] = [place(&entry.black), place(&entry.white)];
            let game = Game {
                pairing: [black.min(white), black.max(white)],
                margin: if black < white { entry.margin } else { -entry.margin },
                fingerprint: fingerprint(entry, (black, white, &settings.rules)),
            };
            if let Some(pair) = unpaired.pair(entry.number, game) {
                self.count_games(&pair, &mut copies_here);
            }
        })?;
        unpaired.into_games().for_each(|game| self.count_games(&[game], &mut copies_here));
        let shown = folder.display();
        self.warnings.extend(reader.standings.repeat_warning().map(|it| format!("{shown}: {it}")));
        Ok(())
    }

    /// How often this source has now had a pair or a game, unless an earlier one has it as often.
    fn count_copy(&mut self, fingerprint: u64, copies_here: &mut HashMap<u64, u32>) -> Option<u32> {
        let here = *copies_here.entry(fingerprint).and_modify(|count| *count += 1).or_insert(1);
        let counted = self.copies.entry(fingerprint).or_default();
        (here > *counted).then(|| {
            *counted = here;
            here
        })
    }

    /// Counts a pair, or a game that lacks its twin.
    fn count_games(&mut self, games: &[Game], copies_here: &mut HashMap<u64, u32>) {
        let fingerprint = games.iter().fold(0, |all, game| all ^ game.fingerprint);
        let Some(here) = self.count_copy(fingerprint, copies_here) else { return };
        let tally = self.tallies.entry(games[0].pairing).or_default();
        games.iter().for_each(|game| tally.add_game(game.margin));
        match games {
            [one, other] if here > 1 => tally.add_repeated_pair([one.margin, other.margin]),
            [one, other] => tally.add_pair([one.margin, other.margin]),
            _ => {}
        }
    }

    /// Finds `entrant` among the players who are not `taken` by others of its match, or adds it.
    fn place_of(
        &mut self,
        entrant: &Entrant,
        conditions: Conditions,
        folder: &Path,
        taken: &[usize],
    ) -> usize {
        let mut free = (0..self.players.len()).filter(|place| !taken.contains(place));
        let known = free.find(|&place| {
            let member = &self.players[place];
            member.conditions == conditions && is_same_player(&member.entrant, entrant)
        });
        let (wanted, shown) = (&entrant.name, folder.display());
        if let Some(place) = known {
            let member = &mut self.players[place].entrant;
            member.complete_from(entrant);
            if !member.has_text_of(entrant) {
                self.warnings.push(format!(
                    "{wanted} has another text in {shown}, and is rated as one player"
                ));
            }
            return place;
        }
        let name = free_name(wanted, |name| self.names.contains(name));
        if name != *wanted {
            let is_known = self.players.iter().any(|it| is_same_player(&it.entrant, entrant));
            let cause =
                if is_known { "has other rules or another clock" } else { "is another player" };
            self.warnings.push(format!("{wanted} {cause} in {shown}, and is listed as {name}"));
        }
        self.names.insert(name);
        self.players.push(Member { entrant: entrant.clone(), conditions });
        self.players.len() - 1
    }
}

/// A name that the user gave tells who a player is. One that a program gave itself does not, since
/// all its builds and settings have it.
fn is_same_player(one: &Entrant, other: &Entrant) -> bool {
    let is_self_named = one.takes_own_name || other.takes_own_name;
    let is_called_alike =
        if is_self_named { one.has_text_of(other) } else { one.name == other.name };
    is_called_alike && one.changes(other).is_empty()
}
