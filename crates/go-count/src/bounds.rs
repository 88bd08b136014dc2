//! Bounds on the number of games, and the rough figures that are often quoted for it.

use std::f64::consts::{LN_10, LOG10_2};

use crate::{CountError, Magnitude, Rectangle, Tower, approximate_count};

/// From here on, Stirling's series with one correction is right to seven digits.
const STIRLING_FROM: u64 = 32;

/// Allis's typical game of 19x19 has 150 moves with 250 choices each.
const ALLIS_BRANCHING_PER_POINT: f64 = 250.0 / 361.0;
const ALLIS_DEPTH_PER_POINT: f64 = 150.0 / 361.0;

/// What is known of the number of games on a board of N points, under positional superko.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// N!: the orders in which to fill the board.
    pub factorial: Magnitude,
    /// The choices at a typical move: Allis's figure for 19x19, scaled to the board.
    pub branching: u64,
    /// The length of a typical game, scaled likewise.
    pub depth: u64,
    /// `branching` to the power of `depth`.
    pub typical: Magnitude,
    /// The legal positions, as [`approximate_count`] gives them.
    pub legal: Magnitude,
    /// There are at least so many games.
    pub lower: Tower,
    /// There are at most so many: N to the power of `legal`, since no game repeats a position.
    pub upper: Tower,
}

/// The figures for games of L moves on N points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sequences {
    /// N·(N−1)·…·(N−L+1): the sequences in which no point is played twice.
    pub falling_factorial: Magnitude,
    /// N^L: all sequences of points.
    pub power: Magnitude,
}

impl Bounds {
    /// The figures for `board`.
    pub fn of(board: Rectangle) -> Result<Self, CountError> {
        let points = board.area();
        let scaled = |per_point: f64| (points as f64 * per_point).round().max(1.0) as u64;
        let branching = scaled(ALLIS_BRANCHING_PER_POINT);
        let depth = scaled(ALLIS_DEPTH_PER_POINT);
        let factorial = falling_factorial(points, points);
        let legal = approximate_count(board)?;

        // Black alone can fill all but the last point in any order, so N! is a lower bound too.
        let width = board.width().into();
        let length = board.length().into();
        let combs = [comb_games(width, length), comb_games(length, width)].into_iter().flatten();
        let lower =
            combs.fold(factorial.into(), |best, bound| if bound > best { bound } else { best });
        let exponent = Magnitude { log10: legal.log10 + (points as f64).log10().log10() };
        let typical = power(branching, depth);
        Ok(Self { factorial, branching, depth, typical, legal, lower, upper: Tower { exponent } })
    }
}

impl Sequences {
    /// The figures for games of `moves` moves on `board`.
    pub fn of(board: Rectangle, moves: u64) -> Self {
        let points = board.area();
        Self { falling_factorial: falling_factorial(points, moves), power: power(points, moves) }
    }
}

/// Tromp and Farnebäck split a board into two connected sets of k points and l points that touch
/// both, and show that it then has (k!)^(2^(l−1)) games or more.
///
/// Here the sets are combs with their spines along the left and right edges. Their teeth take
/// turns, with a free row between each and the next, in the lowest 4j+3 rows. The combs share any
/// rows above those equally; the foot of the left spine is freed to even out an odd number, and
/// with no rows above, the tip of each spine is.
fn comb_games(columns: u64, rows: u64) -> Option<Tower> {
    let rows_above = rows.checked_sub(3).filter(|_| columns >= 3)? % 4;
    let freed = if rows_above == 0 { 2 } else { rows_above * columns % 2 };
    let free = (columns - 2) * ((rows - rows_above) / 2) + freed;
    let comb = (columns * rows - free) / 2;
    let log10 = falling_factorial(comb, comb).log10.log10() + (free - 1) as f64 * LOG10_2;
    Some(Tower { exponent: Magnitude { log10 } })
}

fn power(base: u64, exponent: u64) -> Magnitude {
    Magnitude { log10: exponent as f64 * (base as f64).log10() }
}

/// n! / (n − factors)!, in a form that subtracts no huge number from another.
fn falling_factorial(n: u64, factors: u64) -> Magnitude {
    let Some(rest) = n.checked_sub(factors) else { return Magnitude { log10: f64::NEG_INFINITY } };
    let split = STIRLING_FROM.clamp(rest, n);
    let small: f64 = (rest..split).map(|below| (below as f64 + 1.0).ln()).sum();
    let top = n as f64;
    let bottom = split as f64;
    let between = (n - split) as f64;
    let large = (bottom + 0.5) * (between / bottom).ln_1p() + between * (top.ln() - 1.0)
        - between / (12.0 * top * bottom);
    Magnitude { log10: (small + large) / LN_10 }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;

    use super::*;

    #[test]
    fn falling_factorials_agree_with_whole_numbers() {
        for n in [1, 2, 31, 32, 33, 361, u64::MAX] {
            for factors in [0, 1, 2, 30, 33, 340, 361, 362] {
                let exact: BigUint = (0..factors).map(|i| n.saturating_sub(i)).product();
                let (found, exact) = (falling_factorial(n, factors), Magnitude::from(&exact));
                assert!(
                    found == exact || (found.log10 - exact.log10).abs() < 1e-7,
                    "{n} {factors}"
                );
            }
        }
    }

    #[test]
    fn combs_give_the_published_bound_on_its_squares() {
        for n in [3, 7, 11, 19] {
            let (k, l) = (n - 1 + (n - 2) * (n + 1) / 4, 2 + (n - 2) * (n - 1) / 2);
            let exponent = falling_factorial(k, k).log10 * 2_f64.powi(l as i32 - 1);
            assert!((comb_games(n, n).unwrap().exponent.log10 - exponent.log10()).abs() < 1e-9);
        }
    }
}
