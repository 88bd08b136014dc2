//! The transposition table, which all threads share.
//!
//! It knows a position by its least mirror image, and holds all of that, so two positions are never
//! confused. A bucket has a version that is odd while it is written (a seqlock): a reader takes a
//! half-written bucket for a miss, and a second writer waits.

use std::array;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use plywood_game::{Side, mix};
use plywood_go::PointSet;
use plywood_machine::{HugeBuffer, prefetch};
use plywood_search::proof_number::Numbers;

use super::filter::{Filter, Mark};
use super::proof::Proof;
use super::state::{State, Target};

const WAYS: usize = 5;

/// The version, each way's hash, and then each way's other words.
type Bucket = [AtomicU64; 32];

const BODY_WORDS: usize = 5;

/// An entry as it is stored: its hash and its body.
pub type Words = [u64; 1 + BODY_WORDS];

/// A question. The hash is one to one in the opponent's stones, and so stands for them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Key {
    pub hash: u64,
    own: u64,
    flags: u16,
}

impl Key {
    #[inline(always)]
    pub fn new(state: &State, target: Target) -> Self {
        // There is no ko just after a pass, so the two share a field.
        let last_move = state.ko.map_or(u16::from(state.passed), |ko| ko.index() as u16 + 2);
        let flags = u16::from(target as u8) << 8 | last_move << 1 | state.mover.index() as u16;
        let own = state.own.0[0];
        Self {
            hash: mix(mix(own ^ u64::from(flags).rotate_right(16)) ^ state.other.0[0]),
            own,
            flags,
        }
    }

    /// The same question, as it comes up after one path only. Two such keys are alike only if 64
    /// bits of hash are, as with the signature of a path.
    #[inline(always)]
    pub fn after(self, path_hash: u64) -> Self {
        Self { hash: mix(self.hash ^ path_hash), ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    /// They are open even beside a proof, for the paths on which that does not hold.
    pub numbers: Numbers,
    /// With the signature of the path that it was made on.
    pub proof: Option<(Proof, u64)>,
    /// The bits of the number of nodes that were spent on it.
    pub work: u8,
}

/// The fields of the word that holds an entry's small parts, each as its lowest bit.
const WORK: u32 = 16;
const KIND: u32 = 21;
const FEWEST: u32 = 24;
const NEEDS: u32 = 32;

const MAX_WORK: u8 = 31;

/// The bits of the kind.
const PROVED: u64 = 1;
const BY_WHITE: u64 = 2;
const HAS_ZONE: u64 = 4;

impl Entry {
    fn pack(&self, key: Key) -> Words {
        let numbers =
            u64::from(self.numbers.win.to_bits()) << 32 | u64::from(self.numbers.loss.to_bits());
        let mut small = u64::from(key.flags) | u64::from(self.work.clamp(1, MAX_WORK)) << WORK;
        let Some((proof, signature)) = self.proof else {
            return [key.hash, key.own, small, numbers, 0, 0];
        };
        let by_white = if proof.winner == Side::White { BY_WHITE } else { 0 };
        small |= (PROVED | by_white | proof.zone.map_or(0, |_| HAS_ZONE)) << KIND;
        small |= u64::from(proof.fewest) << FEWEST | u64::from(proof.needs) << NEEDS;
        [key.hash, key.own, small, numbers, proof.zone.unwrap_or(proof.kept).0[0], signature]
    }

    /// A proof with a zone keeps all the winner's stones, so it is given back with its zone for those.
    #[inline(always)]
    fn unpack([_, _, small, numbers, points, signature]: Words) -> Self {
        let kind = small >> KIND;
        let proof = Proof {
            winner: if kind & BY_WHITE == 0 { Side::Black } else { Side::White },
            needs: (small >> NEEDS) as u32,
            kept: PointSet([points]),
            fewest: (small >> FEWEST) as u8,
            zone: (kind & HAS_ZONE != 0).then_some(PointSet([points])),
        };
        Self {
            numbers: Numbers {
                win: f32::from_bits((numbers >> 32) as u32),
                loss: f32::from_bits(numbers as u32),
            },
            proof: (kind & PROVED != 0).then_some((proof, signature)),
            work: work(small),
        }
    }
}

fn work(small: u64) -> u8 {
    (small >> WORK) as u8 & MAX_WORK
}

/// A proof counts four times its work, since open numbers soon go stale.
fn worth(small: u64) -> u8 {
    work(small) + 2 * ((small >> KIND) & PROVED) as u8
}

fn key_of([hash, own, small, ..]: Words) -> Key {
    Key { hash, own, flags: small as u16 }
}

pub struct ProofTable {
    buckets: HugeBuffer<Bucket>,
    filter: Filter,
}

impl ProofTable {
    pub fn new(bytes: usize) -> std::io::Result<Self> {
        let for_filter = bytes / 100;
        let buckets = HugeBuffer::try_zeroed(((bytes - for_filter) / size_of::<Bucket>()).max(1))?;
        Ok(Self { buckets, filter: Filter::new(for_filter)? })
    }

    #[inline(always)]
    fn bucket(&self, hash: u64) -> &Bucket {
        &self.buckets[((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn mark(&self, key: Key) -> Mark<'_> {
        self.filter.mark(key.own, key.hash)
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        if self.mark(key).is_set() {
            prefetch(self.bucket(key.hash));
        }
    }

    #[inline(always)]
    pub fn prefetch_for_put(&self, key: Key) {
        self.bucket(key.hash).iter().step_by(8).for_each(prefetch);
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<Entry> {
        if !self.mark(key).is_set() {
            return None;
        }
        let bucket = self.bucket(key.hash);
        let way = (0..WAYS).find(|way| bucket[1 + way].load(Relaxed) == key.hash)?;
        read_whole(bucket, way).filter(|&words| key_of(words) == key).map(Entry::unpack)
    }

    /// A proof that is there stays, unless `entry` has another.
    pub fn put(&self, key: Key, entry: Entry) {
        self.update(key, |old| {
            let old = old.unwrap_or(entry);
            Entry { proof: entry.proof.or(old.proof), work: entry.work.max(old.work), ..entry }
        });
    }

    /// Replaces the entry of the same key, or else the one that is worth least.
    fn update(&self, key: Key, change: impl FnOnce(Option<Entry>) -> Entry) {
        self.mark(key).set();
        let bucket = self.bucket(key.hash);
        let version = loop {
            let even = bucket[0].load(Relaxed) & !1;
            if bucket[0].compare_exchange_weak(even, even + 1, Acquire, Relaxed).is_ok() {
                break even;
            }
            std::thread::yield_now();
        };
        fence(Release);
        let ways: [Words; WAYS] = array::from_fn(|way| read(bucket, way));
        let same = ways.iter().position(|&words| key_of(words) == key);
        let way = same.or((0..WAYS).min_by_key(|&way| worth(ways[way][2]))).unwrap_or(0);
        let words = change(same.map(|way| Entry::unpack(ways[way]))).pack(key);
        for (index, word) in words.into_iter().enumerate() {
            bucket[place(way, index)].store(word, Relaxed);
        }
        bucket[0].store(version + 2, Release);
    }

    /// The entries that cost at least so much work.
    pub fn most_expensive(&self, least_work: u8) -> impl Iterator<Item = Words> {
        let all = self
            .buckets
            .iter()
            .flat_map(|bucket| (0..WAYS).filter_map(|way| read_whole(bucket, way)));
        all.filter(move |words| work(words[2]) >= least_work)
    }

    pub fn restore(&self, words: Words) {
        self.update(key_of(words), |_| Entry::unpack(words));
    }
}

#[inline(always)]
fn place(way: usize, word: usize) -> usize {
    if word == 0 { 1 + way } else { WAYS + BODY_WORDS * way + word }
}

#[inline(always)]
fn read(bucket: &Bucket, way: usize) -> Words {
    array::from_fn(|word| bucket[place(way, word)].load(Relaxed))
}

#[inline(always)]
fn read_whole(bucket: &Bucket, way: usize) -> Option<Words> {
    let version = bucket[0].load(Acquire);
    let words = read(bucket, way);
    fence(Acquire);
    (version.is_multiple_of(2) && bucket[0].load(Relaxed) == version).then_some(words)
}
