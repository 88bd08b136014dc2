//! How far a deep search's value strays from a shallow one's, which ProbCut must know.
//!
//! *Sigma* is the root mean square of that difference, in discs. It is measured for some phases
//! and depths, and carried to all others by a formula whose logarithm is linear in a few [`terms`].

use plywood_learn::least_squares;

/// From none to all 64.
const COUNTS: usize = 65;

/// The formula for one evaluation.
#[derive(Clone, Debug, PartialEq)]
pub struct Sigmas {
    coefficients: [f32; Self::TERMS],
    /// The formula's factors, so that a search multiplies and never takes a logarithm.
    by_empties: [f32; COUNTS],
    by_shallow: [f32; COUNTS],
    by_gap: [f32; COUNTS],
    to_the_end: f32,
}

/// A sigma that was measured between searches of two depths.
pub struct Observation {
    /// The empty squares of the positions.
    pub empties: u32,
    /// The lesser depth.
    pub shallow: u32,
    /// The greater one.
    pub deep: u32,
    /// In discs.
    pub sigma: f32,
}

fn terms(empties: u32, shallow: u32, gap: u32) -> [f32; Sigmas::TERMS] {
    let phase = (empties as f32 - 30.0) / 30.0;
    let to_the_end = f32::from(shallow + gap == empties);
    // Each further ply changes the value less than the one before it.
    let reach = 1.0 - (gap.max(1) as f32).sqrt().recip();
    [1.0, phase, phase * phase, (1.0 + shallow as f32).ln(), reach, to_the_end]
}

impl Sigmas {
    pub(crate) const TERMS: usize = 6;

    /// A guess of 5 discs everywhere, for weights that have too few games to measure.
    const GUESS: [f32; Self::TERMS] = [1.6, 0.0, 0.0, 0.0, 0.0, 0.0];
    /// A larger coefficient would be no measurement.
    pub(crate) const MAX_COEFFICIENT: f32 = 10.0;

    /// For an evaluation that has not been measured.
    pub fn guess() -> Self {
        Self::new(Self::GUESS)
    }

    /// The formula that comes closest to `observations`.
    pub fn fit(observations: &[Observation]) -> Self {
        let row = |&Observation { empties, shallow, deep, sigma }: &Observation| {
            (terms(empties, shallow, deep - shallow), sigma.ln())
        };
        let rows: Vec<_> = observations.iter().map(row).collect();
        Self::from_coefficients(least_squares(&rows, Self::GUESS)).unwrap_or_else(Self::guess)
    }

    /// The formula with these coefficients, if they are within reason.
    pub(crate) fn from_coefficients(coefficients: [f32; Self::TERMS]) -> Option<Self> {
        let is_sound = |coefficient: &f32| coefficient.abs() < Self::MAX_COEFFICIENT;
        coefficients.iter().all(is_sound).then(|| Self::new(coefficients))
    }

    pub(crate) fn coefficients(&self) -> [f32; Self::TERMS] {
        self.coefficients
    }

    /// No two values are further apart than the two ends of the scale.
    #[inline(always)]
    pub fn between(&self, empties: u32, shallow: u32, deep: u32) -> f32 {
        let end = if deep == empties { self.to_the_end } else { 1.0 };
        let sigma = end
            * self.by_empties[empties as usize]
            * self.by_shallow[shallow as usize]
            * self.by_gap[(deep - shallow) as usize];
        sigma.min(128.0)
    }

    fn new(coefficients: [f32; Self::TERMS]) -> Self {
        let factors = |which: std::ops::Range<usize>| {
            std::array::from_fn(|count| {
                let terms = terms(count as u32, count as u32, count as u32);
                which.clone().map(|term| coefficients[term] * terms[term]).sum::<f32>().exp()
            })
        };
        Self {
            coefficients,
            by_empties: factors(0..3),
            by_shallow: factors(3..4),
            by_gap: factors(4..5),
            to_the_end: coefficients[5].exp(),
        }
    }
}
