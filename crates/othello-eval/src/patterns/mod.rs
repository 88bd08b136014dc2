//! The pattern evaluation.
//!
//! A *shape* is a group of up to ten squares, such as an edge. Each way to fill it has a weight,
//! in discs, and a position's value is the sum of the weights of what stands on every placement of
//! every shape. Weights change smoothly with the number of empty squares, so a file holds a few
//! coefficients for each, and the plain table of a *phase* of the game is made when first needed.

mod file;
pub mod phase;

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use plywood_game::{Evaluator, Score};
use plywood_machine::Path;
use plywood_othello::{Board, Othello, with_kernel};

use crate::shapes::{Configurations, FOLDING, PLACEMENTS, SLOTS};
use crate::{DISC, SURE_WIN, Sigmas, discs};
use phase::{CURVES, PHASES};

/// The units of a stored coefficient that make a disc. Rounding to them costs 0.1 discs in a sum.
pub const COEFFICIENT_UNITS: f32 = 32.0;
/// The units of a table's weight that make a disc. A search waits mostly for these to reach the
/// cache, so each is one byte; the roundings cost 0.3 discs in a sum.
const TABLE_UNITS: Score = 8;
/// A larger gain would be no calibration.
pub const MAX_GAIN: f32 = 4.0;

/// The weights of the pattern evaluation.
///
/// ```
/// use plywood_othello::Board;
/// use plywood_othello_eval::Patterns;
///
/// assert!(Patterns::builtin().discs(Board::START).abs() < 4.0);
/// ```
#[derive(Clone)]
pub struct Patterns {
    /// For each curve, its coefficient in each folded configuration and then in the bias.
    coefficients: Vec<i16>,
    /// What each phase's weights are multiplied by.
    gains: [f32; PHASES],
    sigmas: Sigmas,
    tables: [OnceLock<PhaseWeights>; PHASES],
}

/// The weights for one phase.
#[derive(Clone)]
struct PhaseWeights {
    weights: Box<[i8; SLOTS]>,
    bias: Score,
}

impl Patterns {
    /// The weights that ship with Plywood, which it learnt from its own games.
    pub fn builtin() -> Arc<Patterns> {
        static BUILTIN: LazyLock<Arc<Patterns>> = LazyLock::new(|| {
            Arc::new(Patterns::from_bytes(plywood_data::PATTERNS).expect("the built-in weights"))
        });
        Arc::clone(&BUILTIN)
    }

    /// Weights that know nothing, from which self-play can start.
    pub fn blank() -> Patterns {
        Self::new(vec![0; CURVES * Self::weight_count()], [1.0; PHASES], Sigmas::guess())
    }

    /// The expected final margin of the side to move.
    pub fn discs(&self, board: Board) -> f64 {
        discs(self.evaluate(&Othello, &board))
    }

    /// The weights with these `coefficients`, curve by curve, and a gain for each phase.
    pub fn new(coefficients: Vec<i16>, gains: [f32; PHASES], sigmas: Sigmas) -> Self {
        Self { coefficients, gains, sigmas, tables: [const { OnceLock::new() }; PHASES] }
    }

    /// How many coefficients each curve has.
    pub fn weight_count() -> usize {
        FOLDING.weights + 1
    }

    /// The mover's value in the engine's units: even, and within ±[`SURE_WIN`].
    #[inline(always)]
    pub fn value(&self, configurations: &Configurations, board: Board) -> Score {
        self.table(board.empties()).value(configurations)
    }

    /// How far deep values stray from shallow ones.
    #[inline(always)]
    pub fn sigmas(&self) -> &Sigmas {
        &self.sigmas
    }

    /// A value by which to order moves late in a solve. One table for all of those depths stays in
    /// the cache, and orders as well as one for each.
    #[inline(always)]
    pub fn late_value(&self, configurations: &Configurations) -> Score {
        const TYPICAL_EMPTIES: u32 = 12;
        self.table(TYPICAL_EMPTIES).value(configurations)
    }

    #[inline(always)]
    fn table(&self, empties: u32) -> &PhaseWeights {
        let phase = phase::of(empties);
        self.tables[phase].get_or_init(|| self.make_table(phase))
    }

    #[cold]
    fn make_table(&self, phase: usize) -> PhaseWeights {
        let mut folded = vec![0.0; Self::weight_count()];
        let planes = self.coefficients.chunks(folded.len()).zip(phase::curves(phase));
        for (plane, height) in planes.filter(|&(_, height)| height != 0.0) {
            let scale = self.gains[phase] * height * TABLE_UNITS as f32 / COEFFICIENT_UNITS;
            folded
                .iter_mut()
                .zip(plane)
                .for_each(|(sum, &coefficient)| *sum += scale * f32::from(coefficient));
        }
        let round = |weight: f32| (weight + 0.5_f32.copysign(weight)) as i8;
        let bias = folded[FOLDING.weights].round() as Score;
        let folded: Vec<_> = folded.into_iter().map(round).collect();
        let weights: Vec<_> = FOLDING.weight_of_slot.iter().map(|&w| folded[w as usize]).collect();
        let weights = weights.try_into().expect("a weight for each slot");
        PhaseWeights { weights, bias }
    }
}

impl PhaseWeights {
    #[inline(always)]
    fn value(&self, configurations: &Configurations) -> Score {
        ((self.bias + self.sum(configurations)) * (DISC / TABLE_UNITS)).clamp(-SURE_WIN, SURE_WIN)
    }

    /// Not inlined: the configurations are best read from memory, not picked out of vector registers.
    #[inline(never)]
    fn sum(&self, configurations: &Configurations) -> Score {
        let weight = |lane: usize| Score::from(self.weights[configurations.slot(lane)]);
        // Written out, so that each shape's place in the table is a constant in the code.
        macro_rules! sum_of_fours {
            ($($first:literal)*) => {
                0 $(+ weight($first) + weight($first + 1) + weight($first + 2) + weight($first + 3))*
            };
        }
        const { assert!(PLACEMENTS == 64) };
        sum_of_fours!(0 4 8 12 16 20 24 28 32 36 40 44 48 52 56 60)
    }
}

impl Evaluator<Othello> for Patterns {
    fn evaluate(&self, _: &Othello, board: &Board) -> Score {
        with_kernel!(Path::best(), |_kernel| self.value(&Configurations::of(*board), *board))
    }

    fn units_per_point(&self) -> Score {
        DISC
    }

    fn counts_points(&self) -> bool {
        true
    }
}

impl fmt::Debug for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Patterns").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use plywood_othello::random_boards;

    #[test]
    fn every_image_of_a_board_has_its_value() {
        let patterns = Patterns::builtin();
        for board in [9, 30, 45].into_iter().flat_map(|empties| random_boards(empties, 0).take(50))
        {
            for symmetry in 1..8 {
                assert_eq!(patterns.discs(board.transform(symmetry)), patterns.discs(board));
            }
        }
    }
}
