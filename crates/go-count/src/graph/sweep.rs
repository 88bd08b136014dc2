//! The counts of all frontier states, point after point. The states are dealt by their hash into
//! shards, each small enough for the processor's cache, on which threads work side by side.

use std::hash::BuildHasher;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use num_bigint::BigUint;
use plywood_game::{Stop, mix};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::frontier::{MAX_SLOTS, State, Step, free_width};
use crate::{CountError, Memory};

const STATES_IN_A_SHARD: usize = 1 << 15;

/// Most frontiers fit in one vector register.
const FEW_SLOTS: usize = 16;

pub fn count(
    steps: &[Step],
    limit: Memory,
    stop: &Stop,
    progress: impl FnMut(u64, u64),
) -> Result<BigUint, CountError> {
    let width = free_width(steps);
    // A colouring and its twin share a state, which has at least a byte for each slot and a limb.
    let least_bytes = 3_f64.powi(width as i32) / 2.0 * (FEW_SLOTS + size_of::<u64>()) as f64;
    if least_bytes > limit.0 as f64 {
        return Err(CountError::OutOfReach(format!(
            "the count needs more than {limit} of memory, with {width} points on its frontier"
        )));
    }
    let sweep = Sweep { limit, stop, bytes: 0.into() };
    match steps.iter().all(|step| step.slot < FEW_SLOTS) {
        true => sweep.run::<FEW_SLOTS>(steps, progress),
        false => sweep.run::<MAX_SLOTS>(steps, progress),
    }
}

struct Sweep<'a> {
    limit: Memory,
    stop: &'a Stop,
    /// What all shards hold.
    bytes: AtomicU64,
}

impl Sweep<'_> {
    fn run<const SLOTS: usize>(
        &self,
        steps: &[Step],
        mut progress: impl FnMut(u64, u64),
    ) -> Result<BigUint, CountError> {
        let mut first = Shard::<SLOTS>::new(1, 0);
        first.add(State::BLANK, &[1]);
        self.bytes.store(first.bytes(), Relaxed);
        let (mut shards, mut colorings) = (vec![first], BigUint::from(1_u8));
        for (done, step) in (1..).zip(steps) {
            colorings *= step.stones.len();
            let Some(next) = self.add_point(shards, step, colorings.iter_u64_digits().len()) else {
                let (limit, all) = (self.limit, steps.len());
                return Err(match self.stop.is_requested() {
                    true => CountError::Interrupted,
                    false => CountError::OutOfReach(format!(
                        "the count needs more than {limit} of memory at point {done} of {all}"
                    )),
                });
            };
            shards = next;
            progress(done, steps.len() as u64);
        }
        // The frontier is empty now, so there is at most one state.
        let limbs = shards.iter().flat_map(|shard| &shard.counts);
        Ok(BigUint::from_bytes_le(&Vec::from_iter(limbs.flat_map(|limb| limb.to_le_bytes()))))
    }

    fn add_point<const SLOTS: usize>(
        &self,
        shards: Vec<Shard<SLOTS>>,
        step: &Step,
        limbs: usize,
    ) -> Option<Vec<Shard<SLOTS>>> {
        let states: usize = shards.iter().map(|shard| shard.numbers.len()).sum();
        let count = states.div_ceil(STATES_IN_A_SHARD).max(1);
        let next = Vec::from_iter((0..count).map(|_| Mutex::new(None)));
        shards.into_par_iter().try_for_each(|shard| {
            let mut dealt = vec![Vec::new(); count];
            for (state, &number) in &shard.numbers {
                for next in step.stones.iter().filter_map(|&stone| state.after(step, stone)) {
                    let hash = mix(FxBuildHasher.hash_one(next)) >> 32;
                    dealt[((hash * count as u64) >> 32) as usize].push((next, number));
                }
            }
            for (target, states) in next.iter().zip(dealt) {
                let mut target = target.lock().expect("no thread panics");
                let before = target.as_ref().map_or(0, Shard::bytes);
                let target = target.get_or_insert_with(|| Shard::new(limbs, shard.numbers.len()));
                states
                    .into_iter()
                    .for_each(|(state, number)| target.add(state, shard.count(number)));
                let bytes = self.bytes.fetch_add(target.bytes() - before, Relaxed);
                if bytes > self.limit.0 || self.stop.is_requested() {
                    return None;
                }
            }
            self.bytes.fetch_sub(shard.bytes(), Relaxed);
            Some(())
        })?;
        Some(
            next.into_iter()
                .filter_map(|shard| shard.into_inner().expect("no thread panics"))
                .collect(),
        )
    }
}

struct Shard<const SLOTS: usize> {
    /// Where each state's count is.
    numbers: FxHashMap<State<SLOTS>, u32>,
    /// So many `limbs` for each state, the lowest first.
    counts: Vec<u64>,
    limbs: usize,
}

impl<const SLOTS: usize> Shard<SLOTS> {
    fn new(limbs: usize, states: usize) -> Self {
        let numbers = FxHashMap::with_capacity_and_hasher(states, FxBuildHasher);
        Self { numbers, counts: Vec::with_capacity(limbs * states), limbs }
    }

    #[inline]
    fn count(&self, number: u32) -> &[u64] {
        &self.counts[number as usize * self.limbs..][..self.limbs]
    }

    #[inline]
    fn add(&mut self, state: State<SLOTS>, count: &[u64]) {
        let unused = self.numbers.len() as u32;
        let number = *self.numbers.entry(state).or_insert(unused);
        if number == unused {
            self.counts.resize(self.counts.len() + self.limbs, 0);
        }
        let mut carry = false;
        for (index, limb) in
            self.counts[number as usize * self.limbs..][..self.limbs].iter_mut().enumerate()
        {
            (*limb, carry) = limb.carrying_add(count.get(index).copied().unwrap_or(0), carry);
        }
    }

    /// A hash table is at most seven eighths full, and has a byte more for each place.
    fn bytes(&self) -> u64 {
        let table = self.numbers.capacity() * 8 / 7 * (size_of::<(State<SLOTS>, u32)>() + 1);
        (table + size_of::<u64>() * self.counts.capacity()) as u64
    }
}
