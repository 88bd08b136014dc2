//! Puts the games of a test's shards back in the order of one process.
//!
//! Games that end sooner are no fair sample, so a pair counts only after all the pairs before it.

use std::collections::BTreeMap;

/// The games that wait for their turn, each known by a `T`.
#[derive(Debug)]
pub(super) struct Order<T> {
    /// How many games the match has.
    games: u64,
    /// The pair that is to count next.
    pub next: u64,
    /// By the pair's number, and then by the rank of the shard that played this copy of it.
    waiting: BTreeMap<u64, BTreeMap<usize, [Option<T>; 2]>>,
}

impl<T> Order<T> {
    pub fn new(games: u64) -> Self {
        Self { games, next: 0, waiting: BTreeMap::new() }
    }

    /// Takes in a game. Of several copies of a pair, that of the lowest `rank` counts.
    pub fn push(&mut self, number: u64, rank: usize, game: T) {
        if number / 2 >= self.next {
            let legs = self.waiting.entry(number / 2).or_default().entry(rank).or_default();
            legs[number as usize % 2] = Some(game);
        }
    }

    /// Whether some shard has played the whole of this pair.
    pub fn has(&self, pair: u64) -> bool {
        pair < self.next || self.best_rank(pair).is_some()
    }

    /// The pair after the last that any shard has played.
    pub fn end(&self) -> u64 {
        self.waiting.last_key_value().map_or(self.next, |(pair, _)| pair + 1)
    }

    /// The games of the next pair, if it has been played.
    pub fn pop(&mut self) -> Option<impl Iterator<Item = T> + use<T>> {
        let rank = self.best_rank(self.next)?;
        let legs = self.waiting.remove(&self.next)?.remove(&rank)?;
        self.next += 1;
        Some(legs.into_iter().flatten())
    }

    /// Gives up on the next pair, and says whether any is left after it.
    pub fn skip(&mut self) -> bool {
        self.waiting.remove(&self.next);
        self.waiting.first_key_value().inspect(|&(&pair, _)| self.next = pair).is_some()
    }

    fn best_rank(&self, pair: u64) -> Option<usize> {
        let length = self.games.saturating_sub(2 * pair).clamp(1, 2) as usize;
        let mut copies = self.waiting.get(&pair)?.iter();
        copies.find(|(_, legs)| legs[..length].iter().all(Option::is_some)).map(|(&rank, _)| rank)
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng as _;

    use super::*;
    use crate::{Hypothesis, Model, Sprt, Tally};

    /// A test of two equal players on four shards of very different speeds. Each plays many games at
    /// once, and a win takes a tenth of the time of a loss.
    fn verdict(seed: u64, keeps_order: bool) -> Hypothesis {
        const SLOWNESS: [f64; 4] = [1.0, 2.0, 5.0, 20.0];
        const AT_ONCE: u64 = 64;

        let rng = &mut plywood_game::rng(seed);
        let mut play = |pair: u64| {
            let margins = [(); 2].map(|()| if rng.random() { 1.0 } else { -1.0 });
            let length: f64 = margins.iter().map(|it| 0.55 - 0.45 * it).sum();
            let start = (pair / 4 / AT_ONCE) as f64 * 2.0;
            (SLOWNESS[pair as usize % 4] * (start + length), pair, margins)
        };
        let mut pairs = Vec::from_iter((0..4000).map(&mut play));
        pairs.sort_by(|one, other| one.0.total_cmp(&other.0));

        let test = Sprt::new(0.0, 50.0, Model::Normalized).unwrap();
        let (mut order, mut tally) = (Order::new(u64::MAX), Tally::default());
        for (arrival, (_, pair, margins)) in (0..).zip(pairs) {
            let first = 2 * if keeps_order { pair } else { arrival };
            (first..).zip(margins).for_each(|(number, margin)| order.push(number, 0, margin));
            while let Some(margins) = order.pop() {
                tally.add_pair(Vec::from_iter(margins).try_into().unwrap());
                if let Some(verdict) = test.llr(&tally.outcomes()).and_then(|it| test.verdict(it)) {
                    return verdict;
                }
            }
        }
        panic!("no verdict");
    }

    #[test]
    fn uneven_shards_give_about_one_wrong_verdict_in_twenty() {
        let wrong = |tests, keeps_order| {
            (0..tests).filter(|&seed| verdict(seed, keeps_order) == Hypothesis::H1).count()
        };
        let (in_order, as_they_end) = (wrong(1000, true), wrong(20, false));
        println!("{in_order} of 1000 are wrong in order, and {as_they_end} of 20 as they end");
        assert!((25..=70).contains(&in_order) && as_they_end > 10, "{in_order} {as_they_end}");
    }

    #[test]
    fn a_pair_is_taken_whole_from_the_shard_of_the_lowest_rank() {
        let mut order = Order::new(3);
        for (number, rank) in [(2, 5), (0, 0), (1, 2), (0, 2), (0, 1), (1, 1)] {
            order.push(number, rank, rank);
        }
        assert_eq!(Vec::from_iter(std::iter::from_fn(|| order.pop()).flatten()), [1, 1, 5]);
    }
}
