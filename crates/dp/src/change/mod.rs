//! Coin change: paying an amount exactly, with any number of coins of each value.
//!
//! ```
//! use plywood_dp::change::Currency;
//!
//! let currency = Currency::new(&[1, 3, 4])?;
//! assert_eq!(currency.fewest(6)?, Some(vec![(3, 2)]));
//! assert_eq!(currency.ways(6)?, 4_u32.into());
//! # Ok::<(), plywood_dp::Error>(())
//! ```

mod fewest;
mod ways;

use crate::Error;

/// The longest table that is filled.
const MAX_TABLE: u64 = 20_000_000;

/// The values that coins have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Currency {
    /// In increasing order, and never empty.
    coins: Vec<u64>,
}

impl Currency {
    /// Coins of these values, of which repeats count once.
    pub fn new(coins: &[u64]) -> Result<Self, Error> {
        let mut coins = coins.to_vec();
        coins.sort_unstable();
        coins.dedup();
        if coins.first().is_some_and(|&least| least > 0) {
            Ok(Self { coins })
        } else {
            Err(Error("there must be at least one coin, and each must be worth at least 1".into()))
        }
    }

    /// The coins that fit into `amount`, and the amount, in units of the coins' greatest common
    /// divisor; `None` if the amount is no whole number of those.
    fn in_lowest_terms(&self, amount: u64) -> Option<(Vec<u64>, u64)> {
        let coins = self.coins.iter().filter(|&&coin| coin <= amount);
        let unit = coins.clone().fold(0, |unit, &coin| gcd(coin, unit)).max(1);
        amount
            .is_multiple_of(unit)
            .then(|| (coins.map(|coin| coin / unit).collect(), amount / unit))
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn check_reach(what: &'static str, needed: u64, limit: u64) -> Result<(), Error> {
    let refusal = || format!("out of reach: it needs {needed} {what}, and the limit is {limit}");
    if needed <= limit { Ok(()) } else { Err(Error(refusal())) }
}
