//! Which games a match has.
//!
//! In each round, every pairing plays a pair of games from the round's opening. Games are numbered
//! through the rounds from 0, and the number alone decides who plays, with which colour, from which
//! opening and with which seed. Shards take whole pairs in turn.
//!
//! No game's number ever changes. More rounds go at the end, and when players join, their games of
//! the rounds so far go there too.

use std::ops::Range;

use plywood_files::Shard;
use serde::{Deserialize, Serialize};

use crate::Settings;

#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    pub(crate) pairings: Vec<[usize; 2]>,
    blocks: Vec<Block>,
    games_each: u64,
    shard: Shard,
}

/// The size of a match, until more players join it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stage {
    pub(crate) players: usize,
    pub(crate) games: u64,
}

/// Some rounds of some pairings, whose pairs have consecutive numbers.
#[derive(Clone, Debug)]
struct Block {
    pairs: Range<u64>,
    rounds: Range<u64>,
    pairings: Vec<usize>,
}

/// One game of a schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fixture {
    pub(crate) number: u64,
    pub(crate) round: u64,
    pub(crate) pairing: usize,
    /// Black and White.
    pub(crate) players: [usize; 2],
}

impl Schedule {
    pub(crate) fn new(settings: &Settings) -> Self {
        // The shards of a test stand in for each other.
        let shard = if settings.sprt.is_some() { Shard::WHOLE } else { settings.shard };
        let games_each = settings.games;
        let mut schedule =
            Self { pairings: settings.pairings(), blocks: Vec::new(), games_each, shard };
        let mut before = Stage { players: 0, games: 0 };
        for stage in settings.stages() {
            let old_rounds = before.games.div_ceil(2);
            schedule.add_block(0..old_rounds, before.players..stage.players);
            schedule.add_block(old_rounds..stage.games.div_ceil(2), 0..stage.players);
            before = stage;
        }
        schedule
    }

    /// Adds `rounds` for each pairing whose later player is one of `guests`.
    fn add_block(&mut self, rounds: Range<u64>, guests: Range<usize>) {
        let indices = 0..self.pairings.len();
        let pairings: Vec<_> =
            indices.filter(|&index| guests.contains(&self.pairings[index][1])).collect();
        let first = self.pairs();
        let pairs = first..first + (rounds.end - rounds.start) * pairings.len() as u64;
        if !pairs.is_empty() {
            self.blocks.push(Block { pairs, rounds, pairings });
        }
    }

    /// The game of this number, if this shard has one.
    pub(crate) fn fixture(&self, number: u64) -> Option<Fixture> {
        let (pair, leg) = (number / 2, number % 2);
        let block = self.blocks.iter().find(|block| block.pairs.contains(&pair))?;
        let place = pair - block.pairs.start;
        let round = block.rounds.start + place / block.width();
        let pairing = block.pairings[(place % block.width()) as usize];
        let mut players = self.pairings[pairing];
        players.rotate_left(leg as usize);
        let is_scheduled = self.shard.owns(pair) && 2 * round + leg < self.games_each;
        is_scheduled.then_some(Fixture { number, round, pairing, players })
    }

    /// This shard's games, in order.
    pub(crate) fn into_fixtures(self) -> impl Iterator<Item = Fixture> {
        let pairs = self.shard.items(self.pairs());
        pairs
            .flat_map(|pair| [2 * pair, 2 * pair + 1])
            .filter_map(move |number| self.fixture(number))
    }

    /// How many games this shard has. With an odd number each, the last round has first legs only.
    pub(crate) fn games(&self) -> u64 {
        let (index, count) = (u64::from(self.shard.index()), u64::from(self.shard.count()));
        let owned_before = |pair: u64| pair.saturating_sub(index).div_ceil(count);
        let in_last_round = |block: &Block| {
            owned_before(block.pairs.end) - owned_before(block.pairs.end - block.width())
        };
        let cut_short = self.blocks.iter().filter(|block| 2 * block.rounds.end > self.games_each);
        2 * owned_before(self.pairs()) - cut_short.map(in_last_round).sum::<u64>()
    }

    /// How many pairs the whole match has.
    fn pairs(&self) -> u64 {
        self.blocks.last().map_or(0, |block| block.pairs.end)
    }
}

impl Block {
    fn width(&self) -> u64 {
        self.pairings.len() as u64
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::settings::tests::between;

    /// A match that has had each of these sizes in turn.
    fn grown(sizes: &[(&str, u64)]) -> Schedule {
        let ((names, games), earlier) = sizes.split_last().unwrap();
        let mut settings = between(names, *games);
        settings.earlier_stages =
            earlier.iter().map(|&(names, games)| Stage { players: names.len(), games }).collect();
        Schedule::new(&settings)
    }

    #[test]
    fn shards_hold_every_game_once() {
        let cases: [(&[_], _); 6] = [
            (&[("ab", 10)], 4),
            (&[("ab", 1)], 3),
            (&[("abc", 5)], 2),
            (&[("abcd", 4)], 7),
            (&[("ab", 5), ("abc", 5)], 2),
            (&[("ab", 3), ("abc", 4), ("abcde", 7)], 3),
        ];
        for (sizes, shards) in cases {
            let whole = grown(sizes);
            assert_eq!(whole.games(), whole.games_each * whole.pairings.len() as u64);
            let mut joined = Vec::new();
            for index in 0..shards {
                let part = Schedule { shard: Shard::new(index, shards).unwrap(), ..whole.clone() };
                assert_eq!(part.games(), part.clone().into_fixtures().count() as u64);
                joined.extend(part.into_fixtures());
            }
            joined.sort_by_key(|fixture| fixture.number);
            assert!(whole.into_fixtures().eq(joined));
        }
    }

    #[test]
    fn a_match_that_grows_keeps_its_games_and_gains_those_of_a_fresh_one() {
        let sizes = [("ab", 3), ("abc", 3), ("abcde", 8)];
        let meeting = |fixture: Fixture| (fixture.round, fixture.players);
        for stages in 1..sizes.len() {
            let (old, new) = (grown(&sizes[..stages]), grown(&sizes[..=stages]));
            for fixture in old.into_fixtures() {
                assert_eq!(new.fixture(fixture.number).map(meeting), Some(meeting(fixture)));
            }
            let fresh: HashSet<_> =
                grown(&sizes[stages..=stages]).into_fixtures().map(meeting).collect();
            assert_eq!(new.into_fixtures().map(meeting).collect::<HashSet<_>>(), fresh);
        }
    }
}
