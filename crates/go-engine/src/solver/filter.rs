//! Which keys may be in the table. Most that are looked up are not, and this says so sooner: a
//! node's children have their bits in one page of memory, where each has its bucket in another.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use plywood_game::mix;
use plywood_machine::{HugeBuffer, prefetch};

const WORDS_IN_A_PAGE: usize = 512;

pub struct Filter(HugeBuffer<[AtomicU64; WORDS_IN_A_PAGE]>);

/// A key's bit.
#[derive(Clone, Copy)]
pub struct Mark<'a>(&'a AtomicU64, u64);

impl Filter {
    pub fn new(bytes: usize) -> std::io::Result<Self> {
        HugeBuffer::try_zeroed((bytes / (8 * WORDS_IN_A_PAGE)).max(1)).map(Self)
    }

    /// `stones` are those that a move leaves as they are.
    #[inline(always)]
    pub fn mark(&self, stones: u64, hash: u64) -> Mark<'_> {
        let page = &self.0[((u128::from(mix(stones)) * self.0.len() as u128) >> 64) as usize];
        Mark(&page[(hash >> 6) as usize % WORDS_IN_A_PAGE], 1 << (hash % 64))
    }
}

impl Mark<'_> {
    #[inline(always)]
    pub fn prefetch(self) {
        prefetch(self.0);
    }

    #[inline(always)]
    pub fn is_set(self) -> bool {
        self.0.load(Relaxed) & self.1 != 0
    }

    /// A needless write would take the line from other threads' caches.
    pub fn set(self) {
        if !self.is_set() {
            self.0.fetch_or(self.1, Relaxed);
        }
    }
}
