//! How a weight may vary over the game: as a sum of a few fixed curves over the empties.

/// A phase is two counts of empties, two apart. Sharing a table spares the cache, and keeps to one
/// parity because who has the last move matters in Othello.
#[inline(always)]
pub const fn of(empties: u32) -> usize {
    (empties / 4 * 2 + empties % 2) as usize
}

/// How many phases a game has.
pub const PHASES: usize = of(64) + 1;

/// How many curves there are, and so how many coefficients a weight has.
pub const CURVES: usize = 12;

/// Where the seven bumps peak. They are closest where values change fastest.
const BUMPS: [f32; 7] = [3.0, 10.0, 17.0, 24.0, 32.0, 42.0, 56.0];
/// Where the three curves peak whose sign follows the parity.
const PARITY_BUMPS: [f32; 3] = [6.0, 20.0, 44.0];

/// The curves' heights. Under a ridge penalty, a higher curve is a cheaper one to use: most of a
/// weight should be common to the whole game.
const LEVEL_HEIGHT: f32 = 0.75;
const TREND_HEIGHT: f32 = 0.6;
const BUMP_HEIGHT: f32 = 0.5;
const PARITY_HEIGHT: f32 = 0.25;

/// The value of each curve in the middle of a phase.
pub fn curves(phase: usize) -> [f32; CURVES] {
    let at = (phase / 2 * 4 + phase % 2 + 1) as f32;
    let sign = if phase.is_multiple_of(2) { 1.0 } else { -1.0 };
    let mut curves = [0.0; CURVES];
    curves[0] = LEVEL_HEIGHT;
    curves[1] = TREND_HEIGHT * (at - 26.0) / 26.0;
    interpolate(&mut curves[2..9], &BUMPS, at, BUMP_HEIGHT);
    interpolate(&mut curves[9..], &PARITY_BUMPS, at, sign * PARITY_HEIGHT);
    curves
}

/// Shares `height` between the two peaks on either side of `at`.
fn interpolate(shares: &mut [f32], peaks: &[f32], at: f32, height: f32) {
    let above = peaks.partition_point(|&peak| peak <= at).clamp(1, peaks.len() - 1);
    let share = ((at - peaks[above - 1]) / (peaks[above] - peaks[above - 1])).clamp(0.0, 1.0);
    shares[above - 1] = height * (1.0 - share);
    shares[above] = height * share;
}
