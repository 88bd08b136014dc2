//! The linear-time solution.
//!
//! If three neighbours have a ≤ b ≥ c, whoever takes one of the outer two will see the opponent
//! take b and then take the other, so they can be fused into one coin worth a − b + c. When no more
//! fuse, the row falls and then rises. Its largest coin is then always at an end, and taking it is
//! best.

use super::End;

/// A row of coins, played perfectly by both sides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The first player's total.
    pub first: i128,
    /// The second player's total.
    pub second: i128,
    /// The end that each coin is taken from, the first player's first.
    pub moves: Vec<End>,
}

/// An odd number of neighbours that are taken in one run.
#[derive(Clone, Copy)]
struct Fused {
    /// What the player who starts the run gains by it.
    gain: i128,
    coins: usize,
}

/// Plays a row perfectly, in O(n) time. No sum can overflow.
///
/// ```
/// let solution = plywood_dp::coins::solve(&[8, 15, 3, 7]);
/// assert_eq!((solution.first, solution.second), (22, 11));
/// ```
pub fn solve<T: Copy + Into<i64>>(coins: &[T]) -> Solution {
    let values = || coins.iter().map(|&coin| i128::from(coin.into()));
    let valley = fuse(values());
    let mut rest = valley.as_slice();
    let mut moves = Vec::with_capacity(coins.len());
    let mut lead = 0;
    while let (Some(left), Some(right)) = (rest.first(), rest.last()) {
        let (taken, end, others) = if left.gain >= right.gain {
            (left, End::Left, &rest[1..])
        } else {
            (right, End::Right, &rest[..rest.len() - 1])
        };
        lead += if moves.len() % 2 == 0 { taken.gain } else { -taken.gain };
        moves.resize(moves.len() + taken.coins, end);
        rest = others;
    }
    let total: i128 = values().sum();
    Solution { first: (total + lead) / 2, second: (total - lead) / 2, moves }
}

fn fuse(values: impl Iterator<Item = i128>) -> Vec<Fused> {
    let mut row: Vec<Fused> = Vec::new();
    for gain in values {
        let mut c = Fused { gain, coins: 1 };
        while let [.., a, b] = row[..]
            && a.gain <= b.gain
            && b.gain >= c.gain
        {
            c = Fused { gain: a.gain - b.gain + c.gain, coins: a.coins + b.coins + c.coins };
            row.truncate(row.len() - 2);
        }
        row.push(c);
    }
    row
}
