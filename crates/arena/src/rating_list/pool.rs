//! The players and results of many matches, with each player and each game in it once.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use plywood_files::FileError;

use crate::pairs::{Unpaired, fingerprint};
use crate::settings::free_name;
use crate::tuning::PLAN_FILE;
use crate::{Entrant, MatchReader, Settings, Tally, TimeControl, read_settings};

/// The time of the fit grows with the cube of this.
const MAX_PLAYERS: usize = 500;

#[derive(Default)]
pub(super) struct Pool {
    players: Vec<Member>,
    /// From the side of the earlier player.
    tallies: BTreeMap<[usize; 2], Tally>,
    pub(super) warnings: Vec<String>,
    /// For each pair of games by its fingerprint, the most times that one folder has it.
    copies: HashMap<u64, u32>,
    /// With the name of its game.
    first_folder: Option<(PathBuf, String)>,
    /// The folders' real paths.
    seen: HashSet<PathBuf>,
}

struct Member {
    /// What the list calls it, and no other.
    name: String,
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
        let game = &settings.game;
        let (first, usual) = self.first_folder.get_or_insert((folder.to_owned(), game.clone()));
        if usual != game {
            let cause = format!("is a match of {game}, and {} one of {usual}", first.display());
            return Err(FileError::new(folder, cause));
        }
        self.count(folder, &settings)?;
        if self.players.len() > MAX_PLAYERS {
            return Err(FileError::new(
                folder,
                format_args!("takes the list past the limit of {MAX_PLAYERS} players"),
            ));
        }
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
        let reader = MatchReader::recount(folder, settings.clone(), |entry| {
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
        self.warnings
            .extend(reader.standings().repeat_warning().map(|it| format!("{shown}: {it}")));
        Ok(())
    }

    /// Counts a pair, or a game that lacks its twin, unless an earlier folder has it as often as
    /// this one has by now.
    fn count_games(&mut self, games: &[Game], copies_here: &mut HashMap<u64, u32>) {
        let fingerprint = games.iter().fold(0, |all, game| all ^ game.fingerprint);
        let here = *copies_here.entry(fingerprint).and_modify(|count| *count += 1).or_insert(1);
        let counted = self.copies.entry(fingerprint).or_default();
        if here <= *counted {
            return;
        }
        *counted = here;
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
        let name = free_name(wanted, |name| self.names().any(|taken| taken == name));
        if name != *wanted {
            let is_known = self.players.iter().any(|it| is_same_player(&it.entrant, entrant));
            let cause =
                if is_known { "has other rules or another clock" } else { "is another player" };
            self.warnings.push(format!("{wanted} {cause} in {shown}, and is listed as {name}"));
        }
        self.players.push(Member { name, entrant: entrant.clone(), conditions });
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
