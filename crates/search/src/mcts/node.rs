use std::ops::{Not, Range};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64};

use plywood_game::Score;

use super::Prior;

/// A certain result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Proof {
    Loss = 1,
    Draw,
    Win,
}

impl Proof {
    pub fn of_margin(margin: Score) -> Self {
        match margin {
            ..0 => Self::Loss,
            0 => Self::Draw,
            1.. => Self::Win,
        }
    }

    pub fn reward(self) -> f32 {
        match self {
            Self::Loss => 0.0,
            Self::Draw => 0.5,
            Self::Win => 1.0,
        }
    }
}

impl Not for Proof {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

/// A move and its results, as the player who makes it sees them. Two fit in a cache line.
#[derive(Debug, Default)]
pub struct Node {
    /// The sum of the rewards, imagined ones included, in units of which `WIN` make a win.
    rewards: AtomicU64,
    visits: AtomicU32,
    /// Under RAVE the sums of the indirect rewards and of their weights. Under PUCT the prior
    /// probability and the mean margin. Threads may overwrite each other's updates to these bits,
    /// which costs far less than the few lost samples are worth.
    floats: [AtomicU32; 2],
    first_child: AtomicU32,
    child_count: AtomicU16,
    move_index: AtomicU16,
    prior_visits: AtomicU16,
    proof: AtomicU8,
}

const WIN: u64 = 1 << 16;

/// The root has index 0, so no children start there.
const NO_CHILDREN: u32 = 0;
const BEING_EXPANDED: u32 = u32::MAX;

impl Node {
    #[inline]
    pub fn with_prior(move_index: u16, prior: Prior) -> Self {
        let prior_visits = prior.wins.saturating_add(prior.losses);
        Self {
            rewards: (u64::from(prior.wins) * WIN).into(),
            move_index: move_index.into(),
            prior_visits: prior_visits.into(),
            ..Self::default()
        }
    }

    #[inline]
    pub fn with_probability(move_index: u16, probability: f32) -> Self {
        let floats = [probability.to_bits().into(), 0.into()];
        Self { floats, move_index: move_index.into(), ..Self::default() }
    }

    /// Overwrites a node that no other thread can reach yet.
    #[inline]
    pub fn assign(&self, other: &Node) {
        self.rewards.store(other.rewards.load(Relaxed), Relaxed);
        self.visits.store(other.visits.load(Relaxed), Relaxed);
        self.set_float(0, other.float(0));
        self.set_float(1, other.float(1));
        self.first_child.store(other.first_child.load(Relaxed), Relaxed);
        self.child_count.store(other.child_count.load(Relaxed), Relaxed);
        self.move_index.store(other.move_index.load(Relaxed), Relaxed);
        self.prior_visits.store(other.prior_visits.load(Relaxed), Relaxed);
        self.proof.store(other.proof.load(Relaxed), Relaxed);
    }

    #[inline]
    pub fn move_index(&self) -> usize {
        self.move_index.load(Relaxed).into()
    }

    #[inline]
    pub fn visits(&self) -> u32 {
        self.visits.load(Relaxed)
    }

    /// The sum of the rewards and their number, the prior's included.
    #[inline]
    pub fn results(&self) -> (f32, f32) {
        // Signed numbers become floats in one instruction.
        let rewards = self.rewards.load(Relaxed) as i64 as f32 / WIN as f32;
        let count = i64::from(self.visits()) + i64::from(self.prior_visits.load(Relaxed));
        (rewards, count as f32)
    }

    /// The weighted sum of the indirect rewards, and of their weights.
    #[inline]
    pub fn rave_results(&self) -> (f32, f32) {
        (self.float(0), self.float(1))
    }

    #[inline]
    pub fn probability(&self) -> f32 {
        self.float(0)
    }

    #[inline]
    pub fn margin(&self) -> f32 {
        self.float(1)
    }

    #[inline]
    pub fn win_rate(&self) -> Option<f32> {
        let (rewards, count) = self.results();
        self.proof().map(Proof::reward).or((count > 0.0).then(|| (rewards / count).min(1.0)))
    }

    /// Counts a simulation, as a virtual loss until it is rewarded.
    #[inline]
    pub fn visit(&self) {
        self.visits.fetch_add(1, Relaxed);
    }

    #[inline]
    pub fn add_reward(&self, reward: f32) {
        self.rewards.fetch_add(u64::from((reward * WIN as f32) as u32), Relaxed);
    }

    #[inline]
    pub fn add_rave(&self, reward: f32, weight: f32) {
        let (rewards, weights) = self.rave_results();
        self.set_float(0, rewards + reward * weight);
        self.set_float(1, weights + weight);
    }

    /// Takes the margin of a simulation that has been counted into the mean.
    #[inline]
    pub fn add_margin(&self, margin: f32) {
        let mean = self.margin();
        self.set_float(1, mean + (margin - mean) / self.visits().max(1) as f32);
    }

    #[inline]
    pub fn proof(&self) -> Option<Proof> {
        match self.proof.load(Relaxed) {
            0 => None,
            1 => Some(Proof::Loss),
            2 => Some(Proof::Draw),
            _ => Some(Proof::Win),
        }
    }

    pub fn set_proof(&self, proof: Option<Proof>) {
        self.proof.store(proof.map_or(0, |proof| proof as u8), Relaxed);
    }

    /// Where the children are in the tree's array; nowhere, for a leaf.
    #[inline]
    pub fn children(&self) -> Range<usize> {
        match self.first_child.load(Acquire) {
            NO_CHILDREN | BEING_EXPANDED => 0..0,
            first => first as usize..first as usize + usize::from(self.child_count.load(Relaxed)),
        }
    }

    /// Whether the caller is the one thread that may give this leaf its children.
    #[inline]
    pub fn claim(&self) -> bool {
        self.first_child.compare_exchange(NO_CHILDREN, BEING_EXPANDED, Relaxed, Relaxed).is_ok()
    }

    /// Shows the children to all threads; `0..0` makes the node a leaf again.
    #[inline]
    pub fn set_children(&self, children: Range<usize>) {
        self.child_count.store(children.len() as u16, Relaxed);
        self.first_child.store(children.start as u32, Release);
    }

    #[inline]
    fn float(&self, index: usize) -> f32 {
        f32::from_bits(self.floats[index].load(Relaxed))
    }

    #[inline]
    fn set_float(&self, index: usize, number: f32) {
        self.floats[index].store(number.to_bits(), Relaxed);
    }
}
