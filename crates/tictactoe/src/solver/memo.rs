//! The tables that threads share. Keys are whole positions, so none is ever taken for another.

use std::hash::Hash;

use dashmap::{DashMap, DashSet};
use derive_more::Deref;
use rustc_hash::FxBuildHasher;

use crate::TicTacToe;

/// This fills a hash table of 2^23 places, which is about 300 MB.
const MAX_ENTRIES: usize = 7_000_000;

/// A map of bounded size.
#[derive(Debug, Deref)]
pub(super) struct Memo<K: Eq + Hash, V>(DashMap<K, V, FxBuildHasher>);

impl<K: Eq + Hash, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(DashMap::default())
    }
}

impl<K: Eq + Hash, V> Memo<K, V> {
    #[inline]
    pub(super) fn copied(&self, key: &K) -> Option<V>
    where
        V: Copy,
    {
        self.get(key).map(|value| *value)
    }

    /// If it is full, forgets the half with the most `marks`, which are the quickest to find again.
    pub(super) fn trim(&self, marks: impl Fn(&K) -> u32) {
        if self.len() < MAX_ENTRIES {
            return;
        }
        let mut counts = [0; TicTacToe::MAX_CELLS + 1];
        self.iter().for_each(|entry| counts[marks(entry.key()) as usize] += 1);
        let mut total = 0;
        let fit = counts.iter().take_while(|&count| {
            total += count;
            total <= MAX_ENTRIES / 2
        });
        let limit = fit.count() as u32;
        self.retain(|key, _| marks(key) < limit);
    }
}

/// The positions that some thread is working on.
#[derive(Debug, Default)]
pub(super) struct Busy(DashSet<[u64; 2], FxBuildHasher>);

/// A position is busy until this is dropped.
pub(super) struct Claim<'a>(&'a Busy, [u64; 2]);

impl Busy {
    /// There is none if the position is busy already.
    pub(super) fn claim(&self, marks: [u64; 2]) -> Option<Claim<'_>> {
        self.0.insert(marks).then(|| Claim(self, marks))
    }

    pub(super) fn has(&self, marks: [u64; 2]) -> bool {
        self.0.contains(&marks)
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.0.remove(&self.1);
    }
}
