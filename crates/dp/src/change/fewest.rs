use super::{Currency, MAX_TABLE, check_reach};
use crate::Error;

/// A few seconds of work.
const MAX_STEPS: u64 = 2_000_000_000;

/// Leaves room to add one.
const UNPAYABLE: u32 = u32::MAX - 1;

impl Currency {
    /// The fewest coins that pay `amount`, as pairs of a value and a count, largest value first;
    /// `None` if nothing pays it.
    ///
    /// The recurrence is `fewest(n) = 1 + min(fewest(n - coin))`, with `fewest(0) = 0`. Among any
    /// `c` smaller coins, some add up to a multiple of the largest coin `c` and could be exchanged
    /// for fewer. So all but about `c²` is paid in that coin, and the cost is
    /// O(coins × min(amount, c²)).
    pub fn fewest(&self, amount: u64) -> Result<Option<Vec<(u64, u64)>>, Error> {
        let Some((coins, amount)) = self.in_lowest_terms(amount) else { return Ok(None) };
        let Some((&largest, smaller)) = coins.split_last() else {
            return Ok((amount == 0).then(Vec::new));
        };
        let most_in_smaller = (largest - 1).saturating_mul(smaller.last().map_or(0, |&next| next));
        let mut counts = vec![0; coins.len()];
        counts[smaller.len()] = amount.saturating_sub(most_in_smaller) / largest;
        let rest = amount - counts[smaller.len()] * largest;
        check_reach("table entries", rest, MAX_TABLE)?;
        check_reach("steps", rest.saturating_mul(coins.len() as u64), MAX_STEPS)?;

        let mut rest = rest as usize;
        let fewest = fill_table(&coins, rest);
        while rest > 0 {
            let is_best = |&coin: &u64| {
                rest.checked_sub(coin as usize).is_some_and(|less| fewest[less] + 1 == fewest[rest])
            };
            let Some(index) = coins.iter().rposition(is_best) else { return Ok(None) };
            counts[index] += 1;
            rest -= coins[index] as usize;
        }
        let used = self.coins.iter().copied().zip(counts).rev().filter(|&(_, count)| count > 0);
        Ok(Some(used.collect()))
    }
}

fn fill_table(coins: &[u64], amount: usize) -> Vec<u32> {
    let mut fewest = vec![UNPAYABLE; amount + 1];
    fewest[0] = 0;
    for &coin in coins {
        for paid in coin as usize..=amount {
            fewest[paid] = fewest[paid].min(fewest[paid - coin as usize] + 1);
        }
    }
    fewest
}
