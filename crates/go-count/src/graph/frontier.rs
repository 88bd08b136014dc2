//! The state of a frontier, and how one more point changes it.
//!
//! Each point keeps a slot while it is on the frontier, and a state has a byte for each slot: 0 for
//! an empty point or none, and for a stone twice a number plus its colour. The number is 1 if its
//! string has a liberty, and else 2 more than the string's first slot.

use plywood_game::Side;

use super::order::Progress;
use super::{Given, Graph, Link};

pub const MAX_SLOTS: usize = 64;

const EMPTY: u8 = 0;
const ALIVE: u8 = 2;
const NEEDY: u8 = 4;

/// What the sweep does for one point.
pub struct Step {
    /// What the point may hold.
    pub stones: Vec<Option<Side>>,
    pub slot: usize,
    /// The slots of its neighbours that came before it.
    neighbors: Vec<(usize, Link)>,
    /// The slots that are free after it.
    leaving: Vec<usize>,
    /// Whether no later point has a fixed colour, so that a state and its twin in the other colours
    /// have the same future, and can be counted as one.
    joins_twins: bool,
}

pub fn steps(graph: &Graph, order: &[usize]) -> Vec<Step> {
    let last_stone = order.iter().rposition(|&point| matches!(graph.given[point], Given::Stone(_)));
    let (mut progress, mut slots, mut used) =
        (Progress::new(graph), vec![None; order.len()], 0_u64);
    let step = |(index, &point): (usize, &usize)| {
        let slot = used.trailing_ones() as usize;
        let neighbors = graph.neighbors[point]
            .iter()
            .filter_map(|&other| Some((slots[other]?, graph.link(point, other))))
            .collect();
        slots[point] = Some(slot);
        let leaving = Vec::from_iter(progress.take(point).into_iter().filter_map(|it| slots[it]));
        used = leaving.iter().fold(used | 1 << slot, |used, slot| used ^ 1 << slot);
        let stones = match graph.given[point] {
            Given::Anything => vec![None, Some(Side::Black), Some(Side::White)],
            Given::Empty => vec![None],
            Given::Stone(side) => vec![Some(side)],
        };
        Step { stones, slot, neighbors, leaving, joins_twins: Some(index) >= last_stone }
    };
    order.iter().enumerate().map(step).collect()
}

/// The most points on the frontier at once that take every colouring. Fixed stones can forbid some,
/// so with those there are none for certain.
pub fn free_width(steps: &[Step]) -> u32 {
    let widen = |free: &mut u64, step: &Step| {
        *free |= u64::from(step.stones.len() > 1) << step.slot;
        step.leaving.iter().for_each(|slot| *free &= !(1 << slot));
        Some(free.count_ones())
    };
    let steps = steps.iter().take_while(|step| step.joins_twins);
    steps.scan(0, widen).max().unwrap_or(0)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct State<const SLOTS: usize>(pub [u8; SLOTS]);

impl<const SLOTS: usize> State<SLOTS> {
    pub const BLANK: Self = Self([EMPTY; SLOTS]);

    /// The state once the point of `step` holds `stone`, unless that shuts in a string.
    #[inline]
    pub fn after(mut self, step: &Step, stone: Option<Side>) -> Option<Self> {
        match stone {
            Some(side) => self.place(step, side.index() as u8),
            None => {
                for &(slot, _) in &step.neighbors {
                    let string = self.0[slot] & !1;
                    self.relabel(string, string.min(ALIVE));
                }
            }
        }
        for &slot in &step.leaving {
            let label = std::mem::replace(&mut self.0[slot], EMPTY);
            if label & !1 == needy(slot) {
                let first = self.first(|it| it & !1 == needy(slot))?;
                self.relabel(needy(slot), needy(first));
            }
        }
        if step.joins_twins
            && let Some(first) = self.first(|it| it != EMPTY)
        {
            let swap = self.0[first] & 1;
            self.0 = self.0.map(|label| if label == EMPTY { EMPTY } else { label ^ swap });
        }
        Some(self)
    }

    /// The least label of the strings that it joins is right for all of them.
    #[inline]
    fn place(&mut self, step: &Step, color: u8) {
        let joins = |label: u8, link: Link| label != EMPTY && link[usize::from(label & 1 != color)];
        let mut joined = needy(step.slot);
        for &(slot, link) in &step.neighbors {
            if self.0[slot] == EMPTY || joins(self.0[slot], link) {
                joined = joined.min((self.0[slot] & !1).max(ALIVE));
            }
        }
        for &(slot, link) in &step.neighbors {
            let string = self.0[slot] & !1;
            self.relabel(string, if joins(self.0[slot], link) { joined } else { string });
        }
        self.0[step.slot] = joined | color;
    }

    /// Each stone keeps its colour.
    #[inline]
    fn relabel(&mut self, old: u8, new: u8) {
        self.0 = self.0.map(|label| if label & !1 == old { new | label & 1 } else { label });
    }

    /// Tests all slots at once, which is quicker than to stop at the first.
    #[inline]
    fn first(&self, is_wanted: impl Fn(u8) -> bool) -> Option<usize> {
        let wanted = self.0.map(|label| u8::from(is_wanted(label)));
        let words = wanted.as_chunks().0.iter().map(|&bytes| u128::from_le_bytes(bytes));
        let (index, word) = words.enumerate().find(|&(_, word)| word != 0)?;
        Some(16 * index + word.trailing_zeros() as usize / 8)
    }
}

impl<const SLOTS: usize> std::hash::Hash for State<SLOTS> {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.0);
    }
}

fn needy(slot: usize) -> u8 {
    NEEDY + 2 * slot as u8
}
