//! The `features` evaluation: a weighted sum of what Othello players look at.
//!
//! Each [term](terms) has a weight for the opening, the midgame and the endgame, and the weights
//! in between are blended, so that no move makes the evaluation jump.

mod source;
mod table;
pub mod terms;
mod text;

use std::sync::{Arc, LazyLock};

use plywood_game::{EVALUATION_LIMIT, Evaluator, Score};
use plywood_machine::Path;
use plywood_othello::{Board, Othello, Square, with_kernel};
use serde::{Deserialize, Serialize};

pub use self::source::Language;
use self::terms::{Counts, TERM_COUNT, TERMS, counts_with};
pub use self::text::{GivenWeights, WeightsError};
use crate::simple::SQUARE_CLASSES;

/// The phases, whose weights hold exactly at 60, 30 and 0 empty squares.
pub(crate) const PHASES: [&str; 3] = ["opening", "midgame", "endgame"];

/// The empty squares from one phase to the next.
const PHASE_LENGTH: Score = 30;

/// The weights of the `features` evaluation. As text they are a TOML file.
///
/// ```
/// use plywood_othello_eval::Weights;
///
/// let text = Weights::builtin().to_string();
/// assert_eq!(text.parse(), Ok(Weights::builtin()));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weights(
    /// By term and phase, in thousandths of a disc: whole numbers are stored and resumed exactly.
    pub [[Score; PHASES.len()]; TERM_COUNT],
);

impl Weights {
    /// The units of a weight that make a disc.
    pub const UNITS_PER_DISC: Score = 1000;

    /// The largest weight.
    pub const LIMIT: Score = 1_000_000 * Self::UNITS_PER_DISC;

    /// The weights of `eval=features`.
    pub fn builtin() -> Self {
        include_str!("builtin.toml").parse().expect("the built-in weights are valid")
    }

    /// A checksum that tells these weights from others.
    pub fn checksum(&self) -> u32 {
        crc32fast::hash(self.to_string().as_bytes())
    }

    fn largest(&self) -> Score {
        self.0.as_flattened().iter().map(|weight| weight.saturating_abs()).max().unwrap_or(0)
    }

    /// What a disc on `square` is worth, in discs, averaged over the phases.
    pub fn square(&self, square: Square) -> f64 {
        let class = SQUARE_CLASSES.iter().position(|class| class.contains(square));
        let weights = self.0[class.expect("every square has a class")];
        weights.map(f64::from).iter().sum::<f64>() / f64::from(Self::UNITS_PER_DISC) / 3.0
    }

    /// The weights at so many `empties`, over `divisor`.
    fn blended(&self, empties: Score, divisor: Score) -> Counts {
        let played = (2 * PHASE_LENGTH - empties).max(0);
        let phase = (played / PHASE_LENGTH).min(1);
        let onward = played - phase * PHASE_LENGTH;
        self.0.map(|weights| {
            let weight =
                |step: usize| weights[phase as usize + step].clamp(-Self::LIMIT, Self::LIMIT);
            let [from, to] = [0, 1].map(|step| weight(step) / divisor);
            from + (to - from) * onward / PHASE_LENGTH
        })
    }
}

/// `features`: square classes, mobility, frontier, corners, stability and parity, by phase.
#[derive(Clone, Debug)]
pub struct Features {
    /// The blended weights for each number of empty squares.
    by_empties: Arc<[Counts; 65]>,
    /// How many of their units make a disc.
    units: Score,
}

impl Features {
    /// The evaluation with these weights.
    pub fn new(weights: &Weights) -> Self {
        /// The counts of a position add up to under 256, so no sum passes the limit on evaluations.
        const MAX_UNITS: Score = EVALUATION_LIMIT / 256;

        let fits = |divisor: &Score| weights.largest() / divisor <= MAX_UNITS;
        let divisor = [1, 10, 100].into_iter().find(fits).unwrap_or(Weights::UNITS_PER_DISC);
        let blend = |empties| weights.blended(empties as Score, divisor);
        let units = Weights::UNITS_PER_DISC / divisor;
        Self { by_empties: Arc::new(std::array::from_fn(blend)), units }
    }

    /// The evaluation with the [built-in](Weights::builtin) weights.
    pub fn builtin() -> Self {
        static BUILTIN: LazyLock<Features> = LazyLock::new(|| Features::new(&Weights::builtin()));
        BUILTIN.clone()
    }

    /// The features' names, as a weights file has them.
    pub fn names() -> [&'static str; TERM_COUNT] {
        TERMS.map(|term| term.name)
    }

    /// What each feature counts on `board`, for the mover less the opponent.
    pub fn counts(board: Board) -> [Score; TERM_COUNT] {
        terms::counts(board)
    }

    /// What each feature adds to the value of `board`, in discs.
    pub(crate) fn shares(&self, board: Board) -> impl Iterator<Item = f64> {
        let weights = self.by_empties[board.empties() as usize];
        let products =
            weights.into_iter().zip(Self::counts(board)).map(|(weight, count)| weight * count);
        products.map(|units| self.in_discs(units))
    }

    /// The value in discs of a board with so many `empties` and these [`counts`](Self::counts).
    pub fn discs(&self, empties: u32, counts: &Counts) -> f64 {
        self.in_discs(self.weigh(empties, counts))
    }

    fn in_discs(&self, units: Score) -> f64 {
        f64::from(units) / f64::from(self.units)
    }

    #[inline(always)]
    fn weigh(&self, empties: u32, counts: &Counts) -> Score {
        let mut sum = 0;
        for (weight, count) in self.by_empties[empties as usize].iter().zip(counts) {
            sum += weight * count;
        }
        sum
    }
}

impl Evaluator<Othello> for Features {
    #[inline]
    fn evaluate(&self, _: &Othello, &board: &Board) -> Score {
        with_kernel!(Path::best(), |kernel| self
            .weigh(board.empties(), &counts_with(kernel, board)))
    }

    fn units_per_point(&self) -> Score {
        self.units
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_are_blended_between_the_phases() {
        let weights = Weights([[600, 0, -3000]; TERM_COUNT]);
        let blends = [64, 60, 45, 30, 10, 0].map(|empties| weights.blended(empties, 1)[0]);
        assert_eq!(blends, [600, 600, 300, 0, -2000, -3000]);
    }
}
