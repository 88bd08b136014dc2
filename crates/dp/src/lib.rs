//! Coin games and sequence problems by dynamic programming.
//!
//! Each problem has a fast algorithm that also gives a witness, and its docs state the textbook
//! recurrence that the tests hold it to.
//!
//! | problem | item | time |
//! |---|---|---|
//! | coins in a row | [`coins::solve`] | O(n) |
//! | take-away games | [`TakeAway`] | O(takes × period) |
//! | coin change | [`change`] | logarithmic in a large amount |
//! | longest increasing subsequence | [`longest_increasing`] | O(n log n) |
//! | maximum subarray | [`maximum_subarray`] | O(n) |
//! | edit distance | [`align::edit_distance`] | O(n × distance / 64) |
//! | longest common subsequence | [`align::lcs_length`] | O(n × differences / 64) |

pub mod align;
pub mod change;
pub mod coins;
mod increasing;
pub mod numbers;
mod subarray;
mod take_away;

pub use coins::Coins;
pub use increasing::{longest_chain, longest_increasing};
pub use subarray::{Subarray, maximum_subarray};
pub use take_away::{Period, Take, TakeAway};

/// Why a problem is not solved: it makes no sense, or is out of reach.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);
