//! What results say about strength. The formulas are fastchess's, so that the figures mean what
//! engine authors expect.

mod information;
mod outcomes;
mod ratings;
mod sprt;
mod tally;

pub use outcomes::Outcomes;
pub use ratings::Rating;
pub(crate) use ratings::{Meeting, anchored_ratings, ratings};
pub use sprt::{Hypothesis, Model, Sprt};
pub use tally::Tally;

/// Elo for each unit of the logarithm of the odds.
const ELO_SCALE: f64 = 400.0 / std::f64::consts::LN_10;

/// The standard deviations on each side of a 95% interval.
const Z_95: f64 = 1.959_963_984_540_054;

fn finite(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}

/// The mean and variance of a score that takes evenly spaced values from 0 to 1 with these shares.
fn moments(shares: &[f64]) -> (f64, f64) {
    let weighted = || shares.iter().zip(scores(shares.len()));
    let mean: f64 = weighted().map(|(share, score)| share * score).sum();
    (mean, weighted().map(|(share, score)| share * (score - mean).powi(2)).sum())
}

/// `count` evenly spaced scores from 0 to 1.
fn scores(count: usize) -> impl Iterator<Item = f64> {
    (0..count).map(move |index| index as f64 / (count - 1) as f64)
}
