//! Coins in a row: two players take turns to take the coin at either end, and each wants the
//! larger total.
//!
//! The mover's lead on the coins from `i` to `j` is
//!
//! ```text
//! lead(i, j) = max(coin[i] - lead(i + 1, j), coin[j] - lead(i, j - 1))
//! ```
//!
//! and 0 on no coins. [`IntervalTable`] fills this in, in O(n²) time and space. [`solve`] finds
//! the same lead and a whole line of best play in O(n). [`Coins`] is the game for the searches.

mod fusion;
mod game;
mod perfect;
mod table;

pub use fusion::{Solution, solve};
pub use game::{Coins, End, Lead, Row};
pub use perfect::Perfect;
pub use table::IntervalTable;
