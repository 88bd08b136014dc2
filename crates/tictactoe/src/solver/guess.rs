//! The numbers that a new position starts with. The constants were tuned on Qubic and 6x5.

use plywood_search::proof_number::Numbers;

use super::cells::{CERTAIN, Weights, potential, union};
use crate::{Cell, Cells};

/// What a cell's weight on the defender's lines counts for, against that on the attacker's.
const DEFENDER_WEIGHT: f32 = 0.96;

/// The same for all of his lines together.
const DEFENDER_POTENTIAL: f32 = 1.14;

/// A threat that is not part of a winning sequence is mostly wasted, by the attacker and by the
/// defender.
const THREAT_PENALTIES: [f32; 2] = [0.13, 0.4];

/// The growth of a move's cost, in logs, with the weight that it lacks of the heaviest.
const RANK_SLOPE: f32 = 2.3;

/// The fall of the attacker's costs, in logs, with his lead in potential.
const LEAD_SLOPE: f32 = 1.8;

/// A move of the attacker must hold against every reply.
const ATTACK_COST: f32 = 1.85;

/// The numbers after each of `cells`. `open` has what the attacker's open lines lack, and the
/// defender's.
pub(super) fn guesses(
    open: &[Vec<u64>; 2],
    attacks: bool,
    cells: u64,
) -> impl Fn(Cell) -> Numbers + use<> {
    let share = |weight: u32| weight as f32 / CERTAIN as f32;
    let mover = usize::from(!attacks);
    let threatening = union(open[mover].iter().filter(|line| line.count_ones() == 2));
    let [attacker, defender] = open.each_ref().map(Weights::of);
    let worth = move |cell: Cell| {
        let penalty = if threatening & cell.bit() == 0 { 0.0 } else { THREAT_PENALTIES[mover] };
        share(attacker.at(cell)) + DEFENDER_WEIGHT * share(defender.at(cell)) - penalty
    };
    let best = Cells(cells).map(&worth).fold(f32::MIN, f32::max);
    let lead = share(potential(&open[0])) - DEFENDER_POTENTIAL * share(potential(&open[1]));
    let ease = (LEAD_SLOPE * lead).exp();
    move |cell| {
        let rank = (RANK_SLOPE * (best - worth(cell))).exp();
        match attacks {
            true => Numbers { win: ease, loss: ATTACK_COST * rank / ease },
            false => Numbers { win: 1.0 / ease, loss: rank * ease },
        }
    }
}
