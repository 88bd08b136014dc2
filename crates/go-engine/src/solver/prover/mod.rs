//! Go under superko as a graph for proof-number search: one thread's part in a proof.
//!
//! On the way down a node has its [`expansion`], and on the way back up its [`conclusion`].

mod conclusion;
mod expansion;
mod node;
mod shared;

use std::sync::atomic::Ordering::Relaxed;

use plywood_go::Move;
use plywood_search::proof_number::Graph;

pub use self::node::{Branch, best_win};
use self::node::{Node, refute};
pub use self::shared::Shared;
use super::advice::Adviser;
use super::policy::Policy;
use super::proof::{Path, Proof};
use super::state::{Points, State, Target};
use super::territory::Territories;
use super::zones::Pattern;

/// Deeper than this, threads seldom meet.
const SHARED_PLIES: usize = 16;

/// What is kept of a node while the search is below it.
struct Frame {
    state: State,
    nodes_before: u64,
    /// Where superko forbids a stone, and the earlier boards that do so.
    forbidden: Points,
    needs: u32,
    /// Whether no earlier board could spoil a zone of the opponent's.
    may_use_zones: bool,
}

/// What a thread keeps from one search to the next.
/// It shares no cache line with another thread's.
#[repr(align(128))]
pub struct Experience {
    territories: Territories,
    policy: Policy,
    adviser: Option<Adviser>,
    /// By target, how many more nodes were proved for Black than for White.
    leads: [i64; 256],
    pub nodes: u64,
}

impl Experience {
    pub fn new(shared: &Shared) -> Self {
        let size = shared.rules.size;
        let policy = Policy::new(size, shared.weights.clone());
        Self {
            territories: Territories::default(),
            policy,
            adviser: Adviser::new(size),
            leads: [0; 256],
            nodes: 0,
        }
    }
}

pub struct Prover<'a> {
    shared: &'a Shared,
    own: &'a mut Experience,
    path: Path,
    target: Target,
    frames: Vec<Frame>,
    last_node: u64,
}

impl<'a> Prover<'a> {
    /// A prover of the position that follows `path`, which visits at most so many `nodes`.
    pub fn new(
        shared: &'a Shared,
        own: &'a mut Experience,
        path: Path,
        target: Target,
        nodes: u64,
    ) -> Self {
        Self { shared, last_node: own.nodes + nodes, own, path, target, frames: Vec::new() }
    }
}

impl Graph for Prover<'_> {
    type Node = Node;

    fn enter(&mut self, node: &Node, children: &mut Vec<Branch>) {
        if self.frames.len() <= SHARED_PLIES {
            self.shared.workers(node.key).fetch_add(1, Relaxed);
        }
        plywood_machine::Path::best().enter(
            #[inline(always)]
            || self.expand(node, children),
        );
    }

    fn leave(&mut self, Branch { node, numbers }: &mut Branch, children: &[Branch]) {
        let frame = self.frames.pop().expect("it was entered");
        self.path.pop();
        if self.frames.len() <= SHARED_PLIES {
            self.shared.workers(node.key).fetch_sub(1, Relaxed);
        }
        self.conclude(node, *numbers, &frame, children);
        if let Some(proof) = node.proof {
            self.own.leads[self.target as u8 as usize] += proof.winner.signed(1);
        }
    }

    #[inline(always)]
    fn infer(&mut self, children: &mut [Branch], solved: usize) {
        let Frame { state, may_use_zones, .. } = self.frames.last().expect("it was entered");
        let Node { state: after, proof, .. } = children[solved].node;
        if let Some(Proof { winner, zone: Some(zone), .. }) = proof
            && winner == after.mover
            && after.own == state.other
            && *may_use_zones
        {
            refute(state, children, Pattern::new(zone, after.other));
        }
    }

    fn null_move(&self, children: &[Branch]) -> Option<usize> {
        children.last().filter(|child| child.node.mv == Move::Pass).map(|_| children.len() - 1)
    }

    fn is_taken(&self, child: &Node) -> bool {
        // The numbers cannot tell who will win: they are largest for a win that is hard.
        let is_favorite = child.state.mover.signed(self.own.leads[self.target as u8 as usize]) > 0;
        is_favorite
            && self.frames.len() <= SHARED_PLIES
            && self.shared.workers(child.key).load(Relaxed) > 0
    }

    fn is_spent(&self) -> bool {
        self.own.nodes >= self.last_node || self.shared.is_done.load(Relaxed)
    }
}
