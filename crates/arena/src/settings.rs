use std::collections::BTreeMap;

use plywood_files::Shard;
use serde::{Deserialize, Serialize};

use crate::schedule::Stage;
use crate::{Adjudication, Entrant, Sprt, TimeControl};

/// Everything that decides which games a match has and how they go.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The name of the game.
    pub game: String,
    /// The options of its rules, such as the size and the komi.
    pub rules: BTreeMap<String, String>,
    /// Who plays. Results are given from the side of the first.
    pub players: Vec<Entrant>,
    /// Who meets whom.
    pub tournament: Tournament,
    /// How many games each pairing plays, unless the test ends the match sooner.
    pub games: u64,
    /// Words that tell the match's openings from any others.
    pub openings: String,
    /// Where the players' random choices come from.
    pub seed: u64,
    /// The time of each player that has none of its own.
    #[serde(flatten)]
    pub time_control: TimeControl,
    /// The test whose verdict ends the match.
    pub sprt: Option<Sprt>,
    /// The part of the match that is played here.
    pub shard: Shard,
    /// When a game is ended early.
    #[serde(default, skip_serializing_if = "Adjudication::is_default")]
    pub adjudication: Adjudication,
    /// Whether a folder goes on with players whose programs or weights have changed.
    #[serde(skip)]
    pub allow_changed_players: bool,
    /// The size that the match had each time before players joined it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier_stages: Vec<Stage>,
}

/// Who meets whom when there are more than two players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tournament {
    /// Each meets every other.
    #[default]
    RoundRobin,
    /// The first meets every other.
    Gauntlet,
}

impl Settings {
    /// The most players that a match can have.
    pub(crate) const MAX_PLAYERS: usize = 64;

    /// The most games that a match can have, and so the length of one that only a test ends.
    pub const MAX_GAMES: u64 = 1_000_000_000;

    /// An untimed round robin of `game`, with `games` games a pairing and no players yet.
    pub fn new(game: &str, games: u64, seed: u64) -> Self {
        Self { game: game.to_owned(), games, seed, ..Self::default() }
    }

    /// Adds a player. A name that is taken gets a number.
    pub fn add_player(&mut self, name: &str, spec: &str) -> &mut Entrant {
        self.enter(Entrant { name: name.to_owned(), spec: spec.to_owned(), ..Entrant::default() })
    }

    pub(crate) fn enter(&mut self, mut entrant: Entrant) -> &mut Entrant {
        entrant.name = free_name(&entrant.name, |name| self.player_named(name).is_some());
        self.players.push_mut(entrant)
    }

    /// These settings with the players called as they call themselves. A name that two would
    /// share, as two builds of one engine do, says less than the names that they have.
    pub(crate) fn with_own_names(&self, own_names: &[Option<String>]) -> Self {
        let mut renamed = self.clone();
        let offers = self.players.iter().zip(own_names);
        let offers: Vec<_> =
            offers.map(|(player, own)| own.as_ref().filter(|_| player.takes_own_name)).collect();
        for (player, &offer) in renamed.players.iter_mut().zip(&offers) {
            let is_shared = offers.iter().filter(|&&other| other == offer).count() > 1;
            if let Some(name) = offer.filter(|name| !is_shared && self.player_named(name).is_none())
            {
                player.name.clone_from(name);
            }
        }
        renamed
    }

    pub(crate) fn time_control_of(&self, player: usize) -> TimeControl {
        self.players[player].time_control.unwrap_or(self.time_control)
    }

    /// Where the player of this name stands in [`players`](Self::players).
    pub fn player_named(&self, name: &str) -> Option<usize> {
        self.players.iter().position(|player| player.name == name)
    }

    /// Whether nothing but the test's verdict ends the match.
    pub fn is_open_ended(&self) -> bool {
        self.sprt.is_some() && self.games == Self::MAX_GAMES
    }

    pub(crate) fn is_shared_test(&self) -> bool {
        self.sprt.is_some() && self.shard != Shard::WHOLE
    }

    /// The players who meet, the earlier first.
    pub(crate) fn pairings(&self) -> Vec<[usize; 2]> {
        let count = self.players.len();
        let hosts = if self.tournament == Tournament::Gauntlet { 1 } else { count };
        (0..hosts).flat_map(|host| (host + 1..count).map(move |guest| [host, guest])).collect()
    }

    /// The earlier stages, and then the present one.
    pub(crate) fn stages(&self) -> impl Iterator<Item = Stage> {
        self.earlier_stages
            .iter()
            .copied()
            .chain([Stage { players: self.players.len(), games: self.games }])
    }

    /// Says why these settings make no match, if they do not.
    pub(crate) fn check(&self) -> Result<(), String> {
        let (count, most) = (self.players.len(), Self::MAX_PLAYERS);
        if !(2..=most).contains(&count) {
            return Err(format!("a match has 2 to {most} players, not {count}"));
        }
        for (index, Entrant { name, .. }) in self.players.iter().enumerate() {
            if self.player_named(name) != Some(index) || name.contains(char::is_control) {
                return Err(format!("the name {name:?} is doubled or has a control character"));
            }
        }
        self.adjudication.check()?;
        if !self.stages().is_sorted_by(|a, b| a.players < b.players && a.games <= b.games) {
            return Err("the earlier stages are not smaller than the match".to_owned());
        }
        let most = Self::MAX_GAMES / self.pairings().len() as u64;
        match self.sprt {
            Some(_) if count > 2 => Err(format!("an SPRT compares 2 players, not {count}")),
            _ if !(1..=most).contains(&self.games) => {
                Err(format!("a pairing plays 1 to {most} games, not {}", self.games))
            }
            _ => Ok(()),
        }
    }
}

/// The `wanted` name, with a number if it is taken.
pub(crate) fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2_u64..).map(|number| format!("{wanted} ({number})"));
    let mut names = [wanted.to_owned()].into_iter().chain(numbered);
    names.find(|name| !is_taken(name)).expect("there are more numbers than players")
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// A match of `games` games between players named by single letters.
    pub(crate) fn between(names: &str, games: u64) -> Settings {
        let mut settings = Settings::new("test", games, 1);
        for name in names.chars() {
            settings.add_player(&name.to_string(), "spec");
        }
        settings
    }

    #[test]
    fn a_taken_name_gets_a_number() {
        let names: Vec<_> = between("aaa", 2).players.into_iter().map(|it| it.name).collect();
        assert_eq!(names, ["a", "a (2)", "a (3)"]);
    }

    #[test]
    fn programs_take_their_own_names_unless_those_tell_them_apart_less() {
        let named = |own: [&str; 3]| {
            let mut settings = between("abc", 2);
            settings.players[..2].iter_mut().for_each(|player| player.takes_own_name = true);
            let players = settings.with_own_names(&own.map(|name| Some(name.to_owned()))).players;
            players.into_iter().map(|player| player.name).collect::<Vec<_>>()
        };
        assert_eq!(named(["X", "Y", "Z"]), ["X", "Y", "c"]);
        assert_eq!(named(["X", "X", "Z"]), ["a", "b", "c"]);
        assert_eq!(named(["c", "Y", "Z"]), ["a", "Y", "c"]);
    }
}
