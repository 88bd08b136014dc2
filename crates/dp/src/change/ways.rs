use num_bigint::BigUint;

use super::{Currency, MAX_TABLE, check_reach};
use crate::Error;

/// Several seconds of additions of big integers.
const MAX_ADDITIONS: u64 = 400_000_000;

impl Currency {
    /// In how many ways `amount` can be paid, when the order of the coins does not matter.
    ///
    /// The recurrence is `ways(n, k) = ways(n, k - 1) + ways(n - coin[k], k)`. It makes the answer
    /// the coefficient of `xⁿ` in `p(x) / ∏(1 - x^coin)`, where `p = 1`, and Bostan and Mori's
    /// method halves `n` at each step. Multiplying above and below by `1 + x^coin` for each odd coin
    /// leaves only even powers below, so only the terms of `p` with the parity of `n` matter. With
    /// `s` the sum of the coins, that takes O(coins × s × log amount) additions, and never many
    /// more than the recurrence's O(coins × amount).
    pub fn ways(&self, amount: u64) -> Result<BigUint, Error> {
        let Some((mut coins, mut amount)) = self.in_lowest_terms(amount) else {
            return Ok(BigUint::ZERO);
        };
        check_cost(&coins, amount)?;
        let mut above = vec![BigUint::from(1_u8)];
        while amount > 0 {
            for coin in &mut coins {
                if coin.is_multiple_of(2) {
                    *coin /= 2;
                } else {
                    add_shifted(&mut above, *coin, amount);
                }
            }
            above = above.into_iter().skip(amount as usize % 2).step_by(2).collect();
            amount /= 2;
        }
        Ok(above.into_iter().next().unwrap_or_default())
    }
}

/// Multiplies by `1 + x^shift`, and drops the powers above `max_power`.
fn add_shifted(terms: &mut Vec<BigUint>, shift: u64, max_power: u64) {
    if shift > max_power {
        return;
    }
    let shift = shift as usize;
    terms.resize(((terms.len() + shift - 1) as u64).min(max_power) as usize + 1, BigUint::ZERO);
    for power in (shift..terms.len()).rev() {
        let (lower, rest) = terms.split_at_mut(power);
        rest[0] += &lower[power - shift];
    }
}

fn check_cost(coins: &[u64], amount: u64) -> Result<(), Error> {
    let degree = coins.iter().fold(0_u64, |sum, &coin| sum.saturating_add(coin)).saturating_mul(2);
    // A big integer takes about four times the room of a small one.
    check_reach("big integers", degree.min(amount), MAX_TABLE / 4)?;
    let terms: u64 = (0..u64::BITS).map(|halvings| degree.min(amount >> halvings)).sum();
    check_reach("additions", terms.saturating_mul(coins.len() as u64), MAX_ADDITIONS)
}
