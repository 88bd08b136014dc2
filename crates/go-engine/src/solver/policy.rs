//! Which moves look best, which only guides the search.
//!
//! A move's score is in bits: one less makes a win by it look twice the work. It is the sum of a
//! little Go knowledge and of weights that are learnt from the proofs as they are found, by a
//! softmax over hashed features. Those do the work of the history and killer heuristics, and keep
//! a side to shapes that it has won with before.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use plywood_game::Side;
use plywood_go::{Point, PointSet, Size};
use plywood_machine::{HugeBuffer, prefetch};

use super::MAX_POINTS;
use super::state::{Points, Rules, State};

// These were tuned on the node counts of boards from 3x5 to 4x5, and of positions on 5x5.
const LIBERTY: f32 = 1.2;
const STONE: f32 = 1.3;
/// Of the Euler number: the strings less the holes in them.
const EULER: f32 = -1.7;
const ON_EDGE: f32 = -2.15;
const SELF_ATARI: f32 = -2.0;
const TWO_LIBERTIES: f32 = -0.6;
const ESCAPE: f32 = 0.3;
const CAPTURE: f32 = 2.7;
const ATARI: f32 = -0.2;
const FILLS_OWN_EYE: f32 = -5.3;
const TOUCHES_OWN: f32 = 2.9;

const FEATURES: usize = 6;

/// The features that many positions share learn slowly.
const RATES: [f32; FEATURES] = [0.8, 0.8, 0.72, 0.15, 0.15, 0.15];

/// So many of the features go by all of one side's stones, and threads learn those together. The
/// others change so often that threads would wait for each other's caches.
const SHARED_FEATURES: usize = 2;
const OWN_BYTES: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Prior {
    pub score: f32,
    features: [u32; FEATURES],
}

impl Prior {
    /// Of a move that was not scored. It has no share in a lesson.
    pub const NONE: Self = Self { score: f32::MIN, features: [0; FEATURES] };
}

/// The liberties of the strings that are short of them.
pub struct Tactics {
    escapes: Points,
    reliefs: Points,
    ataris: Points,
}

impl Tactics {
    #[inline(always)]
    pub fn of(rules: &Rules, state: &State) -> Self {
        let empty = rules.empty(state);
        let mut tactics =
            Self { escapes: Points::EMPTY, reliefs: Points::EMPTY, ataris: Points::EMPTY };
        for string in rules.grid.parts(state.own) {
            let liberties = rules.grid.adjacent(string) & empty;
            match liberties.len() {
                1 => tactics.escapes |= liberties,
                2 => tactics.reliefs |= liberties,
                _ => {}
            }
        }
        for string in rules.grid.parts(state.other) {
            let liberties = rules.grid.adjacent(string) & empty;
            if liberties.len() == 2 {
                tactics.ataris |= liberties;
            }
        }
        tactics
    }
}

/// The bits of floats. A lesson that is lost in a race between threads does no harm.
pub struct Weights(HugeBuffer<AtomicU32>);

impl Weights {
    /// With no experience, in about so many `bytes`.
    pub fn new(bytes: usize) -> Self {
        Self(HugeBuffer::zeroed((bytes / size_of::<f32>()).clamp(1 << 16, 1 << 26)))
    }

    /// Where the weights of all points begin, which lie together so that they come in one fetch.
    #[inline(always)]
    fn row(&self, kind: u64, side: Side, context: u64) -> u32 {
        let word =
            context.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ (kind << 1 | side.index() as u64) << 20;
        let hash = (word ^ word >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32;
        ((hash * (self.0.len() - MAX_POINTS) as u64) >> 32) as u32
    }
}

pub struct Policy {
    shared: Arc<Weights>,
    own: Weights,
    width: u32,
    first_column: Points,
    edge: Points,
    /// The 3x3 square around each point.
    surroundings: Vec<Points>,
}

impl Policy {
    pub fn new(size: Size, shared: Arc<Weights>) -> Self {
        let around = |centre| {
            let (x, y) = size.coordinates(centre);
            let is_near = |&point: &Point| {
                let (column, row) = size.coordinates(point);
                column.abs_diff(x) <= 1 && row.abs_diff(y) <= 1
            };
            size.points().filter(is_near).collect()
        };
        Self {
            shared,
            own: Weights::new(OWN_BYTES),
            width: size.width() as u32,
            first_column: size.points().step_by(size.width()).collect(),
            edge: size.points().filter(|&point| size.neighbors(point).count() < 4).collect(),
            surroundings: size.points().map(around).collect(),
        }
    }

    /// Starts to fetch the weights that go by all of one side's stones.
    #[inline(always)]
    pub fn prefetch(&self, state: &State) {
        const WEIGHTS_IN_A_CACHE_LINE: usize = 16;
        for (kind, stones) in [(1, state.own), (2, state.other)] {
            let first = self.shared.row(kind, state.mover, stones.0[0]) as usize;
            let weights = &self.shared.0[first..][..self.surroundings.len()];
            weights
                .iter()
                .step_by(WEIGHTS_IN_A_CACHE_LINE)
                .chain(weights.last())
                .for_each(prefetch);
        }
    }

    /// Of the stone on `point` that turns `before` into `after`, in answer to the move numbered `last`.
    #[inline(always)]
    pub fn prior(
        &self,
        rules: &Rules,
        before: &State,
        after: &State,
        point: Point,
        last: u64,
        tactics: &Tactics,
    ) -> Prior {
        let grid = &rules.grid;
        let stone = Points::single(point);
        let empty = rules.empty(after);
        let liberties = (grid.adjacent(grid.flood(stone, after.other)) & empty).len();
        let captures = (before.other - after.own).len();
        let [escapes, relieves, ataris] =
            [tactics.escapes, tactics.reliefs, tactics.ataris].map(|points| points.contains(point));
        let when = |holds: bool, weight: f32| if holds { weight } else { 0.0 };
        let knowledge = self.worth(rules, after.other, empty) - self.worth(rules, after.own, empty)
            + when(liberties <= 1, SELF_ATARI)
            + when(liberties == 2, TWO_LIBERTIES)
            + when(escapes && liberties > 1, ESCAPE)
            + when(captures > 0, CAPTURE)
            + when(ataris, ATARI)
            + when(grid.adjacent(stone).meets(before.own), TOUCHES_OWN)
            + when(grid.adjacent(stone).is_within(before.own), FILLS_OWN_EYE);

        let near = self.surroundings[point.index()];
        let facts = [captures > 0, !tactics.escapes.is_empty(), escapes, relieves, ataris];
        let facts =
            facts.into_iter().fold(liberties.min(3) as u64, |all, fact| all << 1 | u64::from(fact));
        let neighbors = (before.own & near).0[0] ^ (before.other & near).0[0].rotate_left(32);
        let row = |kind, context| self.own.row(kind, before.mover, context);
        let at = point.index() as u32;
        let features = [
            self.shared.row(1, before.mover, before.own.0[0]) + at,
            self.shared.row(2, before.mover, before.other.0[0]) + at,
            row(0, neighbors) + at,
            row(3, (liberties.min(4) << 2 | captures.min(3)) as u64) + at,
            row(4, last) + at,
            row(5, facts),
        ];
        let mut score = knowledge;
        for weight in self.weights(features) {
            score += f32::from_bits(weight.load(Relaxed));
        }
        Prior { score, features }
    }

    /// Makes the winning move likelier, and all `moves` less likely by as much as they were favoured.
    pub fn learn(&self, winner: &Prior, moves: impl Iterator<Item = Prior> + Clone, step: f32) {
        let best = moves.clone().map(|prior| prior.score).fold(f32::MIN, f32::max);
        let total: f32 = moves.clone().map(|prior| exp2(prior.score - best)).sum();
        self.nudge(winner, step);
        moves.for_each(|prior| self.nudge(&prior, -step * exp2(prior.score - best) / total));
    }

    fn nudge(&self, prior: &Prior, step: f32) {
        for (weight, rate) in self.weights(prior.features).into_iter().zip(RATES) {
            weight.store((f32::from_bits(weight.load(Relaxed)) + rate * step).to_bits(), Relaxed);
        }
    }

    #[inline(always)]
    fn weights(&self, features: [u32; FEATURES]) -> [&AtomicU32; FEATURES] {
        std::array::from_fn(|index| {
            let weights = if index < SHARED_FEATURES { &*self.shared } else { &self.own };
            &weights.0[features[index] as usize]
        })
    }

    #[inline(always)]
    fn worth(&self, rules: &Rules, stones: Points, empty: Points) -> f32 {
        let count = |points: Points| points.len() as f32;
        let around = rules.grid.adjacent(stones);
        let above = |points: Points| points & PointSet([points.0[0] >> self.width]);
        let beside = stones & PointSet([(stones - self.first_column).0[0] >> 1]);
        let euler = count(stones) - count(beside) - count(above(stones)) + count(above(beside));
        LIBERTY * count(around & empty)
            + STONE * count(stones)
            + EULER * euler
            + ON_EDGE * count(stones & self.edge)
    }
}

/// Two to the power, within 6%: a float's bits are nearly its logarithm.
#[inline(always)]
pub fn exp2(power: f32) -> f32 {
    const ONE: f32 = (1 << 23) as f32;
    f32::from_bits(((power.clamp(-60.0, 60.0) + 127.0) * ONE) as i32 as u32)
}
