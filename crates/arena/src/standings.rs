use std::collections::{BTreeMap, HashSet};

use bitvec::vec::BitVec;
use plywood_files::Shard;
use plywood_game::Score;

use crate::pairs::{Unpaired, fingerprint};
use crate::schedule::{Fixture, Schedule};
use crate::statistics::ratings;
use crate::{Ending, Entry, Hypothesis, MatchError, Rating, Settings, Tally};

/// Pairs are compared with this many of the first. A file of openings has room for fewer.
const REMEMBERED_PAIRS: usize = 1 << 23;

/// A test gives up at this many repeats, if they come in a row or are most of its pairs: the
/// openings are used up, and the pairs that are left over are no fair sample.
const HOPELESS_REPEATS: u64 = 50;

/// A chart has no room for more points than this.
const MAX_SNAPSHOTS: usize = 400;

/// Enough forfeits to see what is wrong; the log has them all.
const KEPT_FORFEITS: usize = 10;

/// All that the games of a match add up to. It takes one bit for each game, and is otherwise of
/// bounded size.
#[derive(Clone, Debug)]
pub struct Standings {
    settings: Settings,
    schedule: Schedule,
    /// For each game's number, whether it has been counted.
    counted: BitVec,
    games: u64,
    /// For each pairing, from the side of its earlier player.
    tallies: Vec<Tally>,
    /// Each with its margin and its fingerprint.
    unpaired: Unpaired<(f64, u64)>,
    pair_fingerprints: HashSet<u64>,
    /// The pairs that were, move for move, copies of an earlier pair, and so are no evidence.
    pub(crate) repeated_pairs: u64,
    repeats_in_a_row: u64,
    /// How many games were ended by the solver or by the players' scores.
    pub adjudicated: u64,
    /// The games of Go in which dead stones that counted as alive changed the winner.
    pub(crate) won_by_dead_stones: u64,
    pub(crate) cpu_seconds: Vec<f64>,
    /// How many games each player forfeited.
    pub(crate) forfeits: Vec<u64>,
    pub(crate) first_forfeits: Vec<Entry>,
    /// How often the first player had each margin, in half points.
    margins: BTreeMap<i64, u64>,
    history: Vec<Tally>,
    pairs_per_snapshot: u64,
    /// The first verdict that the test reached.
    pub verdict: Option<Hypothesis>,
    /// Whether the games come in the order of one process, as a verdict needs.
    pub(crate) is_in_order: bool,
    /// Whether the test has ended with no verdict, for want of new games.
    has_given_up: bool,
}

impl Standings {
    /// The standings before any game.
    pub fn new(settings: Settings) -> Result<Self, MatchError> {
        settings.check().map_err(MatchError::Settings)?;
        let schedule = Schedule::new(&settings);
        Ok(Self {
            counted: BitVec::new(),
            games: 0,
            tallies: vec![Tally::default(); schedule.pairings.len()],
            unpaired: Unpaired::default(),
            pair_fingerprints: HashSet::new(),
            repeated_pairs: 0,
            repeats_in_a_row: 0,
            adjudicated: 0,
            won_by_dead_stones: 0,
            cpu_seconds: vec![0.0; settings.players.len()],
            forfeits: vec![0; settings.players.len()],
            first_forfeits: Vec::new(),
            margins: BTreeMap::new(),
            history: Vec::new(),
            pairs_per_snapshot: 1,
            verdict: None,
            is_in_order: settings.shard == Shard::WHOLE,
            has_given_up: false,
            settings,
            schedule,
        })
    }

    /// The match's settings. Players are known elsewhere by their places in these.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// How many games have been played.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// How many games the match, or this shard of it, has at most.
    pub fn scheduled_games(&self) -> u64 {
        self.schedule.games()
    }

    /// How many games were forfeited, by any player.
    pub fn total_forfeits(&self) -> u64 {
        self.forfeits.iter().sum()
    }

    /// Whether nothing is left to play.
    pub fn is_finished(&self) -> bool {
        self.verdict.is_some() || self.has_given_up || self.games == self.scheduled_games()
    }

    /// What to tell the user if dead stones that counted as alive changed the winner of any game.
    pub fn dead_stone_warning(&self) -> Option<String> {
        let (changed, games) = (self.won_by_dead_stones, self.games);
        (changed > 0).then(|| {
            format!(
                "dead stones that were left on the board changed the winner of {changed} of \
                 {games} games. They count as alive here: --rules chinese takes them off"
            )
        })
    }

    /// One player's results against all the others.
    pub fn total(&self, player: usize) -> Tally {
        let opponents = 0..self.settings.players.len();
        opponents.filter_map(|it| self.between(player, it)).fold(Tally::default(), |a, b| a + b)
    }

    /// One player's results against another, if they meet.
    pub fn between(&self, player: usize, opponent: usize) -> Option<Tally> {
        let pairing = [player.min(opponent), player.max(opponent)];
        let tally = self.tallies[self.schedule.pairings.binary_search(&pairing).ok()?];
        Some(if player < opponent { tally } else { tally.reversed() })
    }

    /// Each player's rating.
    pub(crate) fn ratings(&self) -> Vec<Rating> {
        ratings(self.settings.players.len(), &self.schedule.pairings, &self.tallies)
    }

    /// What to tell the user if pairs were repeated.
    pub fn repeat_warning(&self) -> Option<String> {
        let (repeated, pairs) = (self.repeated_pairs, self.games / 2);
        let consequence = match self.settings.sprt {
            Some(_) if self.has_given_up => "the test has ended with no verdict",
            Some(_) => "the test and the error bars leave them out",
            None => "the error bars leave them out",
        };
        (repeated > 0).then(|| {
            format!(
                "{repeated} of {pairs} pairs of games repeat an earlier pair move for move. \
                 Repeats are no evidence, so {consequence}: more openings would tell more"
            )
        })
    }

    /// The first player's margins, rising, each with the number of games that had it.
    pub(crate) fn margins(&self) -> impl Iterator<Item = (f64, u64)> {
        self.margins.iter().map(|(&halves, &games)| (halves as f64 / 2.0, games))
    }

    /// The first player's results at even intervals through the match, and now.
    pub fn history(&self) -> impl Iterator<Item = Tally> {
        let now = Some(self.total(0));
        self.history.iter().copied().chain(now.filter(|now| self.history.last() != Some(now)))
    }

    /// The log-likelihood ratio of the match's test, in which no pair counts twice.
    pub fn llr(&self) -> Option<f64> {
        self.settings.sprt?.llr(&self.tallies[0].outcomes())
    }

    pub(crate) fn has(&self, number: u64) -> bool {
        self.counted.get(number as usize).is_some_and(|bit| *bit)
    }

    /// Those of a pair's games that are still to be played.
    pub(crate) fn remaining_in(&self, pair: u64) -> impl Iterator<Item = Fixture> {
        let new = [2 * pair, 2 * pair + 1].into_iter().filter(|&number| !self.has(number));
        new.filter_map(|number| self.schedule.fixture(number))
    }

    /// The games that are still to be played, in order.
    pub(crate) fn remaining(&self) -> impl Iterator<Item = Fixture> + use<> {
        let counted = self.counted.clone();
        let is_new = move |it: &Fixture| !counted.get(it.number as usize).is_some_and(|bit| *bit);
        self.schedule.clone().into_fixtures().filter(is_new)
    }

    /// Counts a game, or says why it does not belong to this match.
    pub(crate) fn add(&mut self, entry: &Entry) -> Result<(), String> {
        let fixture = self.fixture_of(entry)?;
        let index = entry.number as usize;
        self.counted.resize(self.counted.len().max(index + 1), false);
        self.counted.set(index, true);
        self.games += 1;
        for (player, seconds) in fixture.players.into_iter().zip(entry.cpu_seconds) {
            self.cpu_seconds[player] += seconds;
        }
        self.adjudicated +=
            u64::from(matches!(entry.ending, Some(Ending::Solved | Ending::Adjudication { .. })));
        let without_dead = entry.scoring.as_ref().and_then(|scoring| scoring.margin_without_dead);
        self.won_by_dead_stones += u64::from(without_dead.is_some());
        if let Some(side) = entry.forfeiter() {
            self.forfeits[fixture.players[side.index()]] += 1;
            if self.first_forfeits.len() < KEPT_FORFEITS {
                self.first_forfeits.push(entry.clone());
            }
        }

        let margin = entry.host_margin();
        self.tallies[fixture.pairing].add_game(margin);
        if fixture.players.contains(&0) {
            *self.margins.entry((2.0 * margin).round() as i64).or_default() += 1;
        }
        let game = (margin, fingerprint(entry, fixture.players));
        if let Some([one, other]) = self.unpaired.pair(entry.number, game) {
            self.add_pair(&fixture, [one.0, other.0], one.1 ^ other.1);
        }
        Ok(())
    }

    fn fixture_of(&self, entry: &Entry) -> Result<Fixture, String> {
        let number = entry.number;
        let fixture = self.schedule.fixture(number);
        let fixture = fixture.ok_or_else(|| format!("this match has no game {number}"))?;
        let [black, white] = fixture.players.map(|player| &self.settings.players[player].name);
        if self.has(number) {
            Err(format!("game {number} is there twice"))
        } else if (black, white) != (&entry.black, &entry.white) {
            Err(format!("game {number} should have {black:?} as Black and {white:?} as White"))
        } else if entry.margin.abs() > f64::from(Score::MAX) {
            Err(format!("game {number} has an impossible margin"))
        } else {
            Ok(fixture)
        }
    }

    fn add_pair(&mut self, fixture: &Fixture, margins: [f64; 2], fingerprint: u64) {
        let tally = &mut self.tallies[fixture.pairing];
        if self.pair_fingerprints.contains(&fingerprint) {
            tally.add_repeated_pair(margins);
            self.repeated_pairs += 1;
            self.repeats_in_a_row += 1;
        } else {
            tally.add_pair(margins);
            self.repeats_in_a_row = 0;
            if self.pair_fingerprints.len() < REMEMBERED_PAIRS {
                self.pair_fingerprints.insert(fingerprint);
            }
        }
        let is_open = self.is_in_order && self.verdict.is_none() && !self.has_given_up;
        if let Some(test) = self.settings.sprt.filter(|_| is_open) {
            self.verdict = self.llr().and_then(|llr| test.verdict(llr));
            self.has_given_up = self.verdict.is_none() && self.is_stuck_in_repeats();
        }
        if fixture.players.contains(&0) {
            self.take_snapshot();
        }
    }

    fn is_stuck_in_repeats(&self) -> bool {
        let are_most = 2 * self.repeated_pairs > self.games / 2;
        self.repeats_in_a_row >= HOPELESS_REPEATS
            || are_most && self.repeated_pairs >= HOPELESS_REPEATS
    }

    /// When the history is full, every other snapshot goes and they are taken half as often.
    fn take_snapshot(&mut self) {
        let tally = self.total(0);
        if tally.pairs.iter().sum::<u64>().is_multiple_of(self.pairs_per_snapshot) {
            self.history.push(tally);
        }
        if self.history.len() == MAX_SNAPSHOTS {
            self.history = self.history.iter().copied().skip(1).step_by(2).collect();
            self.pairs_per_snapshot *= 2;
        }
    }
}
