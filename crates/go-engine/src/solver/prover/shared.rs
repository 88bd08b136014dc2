//! The tables that all threads work in.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8};

use plywood_go::Move;

use super::node::{Branch, Node, branch};
use crate::solver::policy::Weights;
use crate::solver::state::{Rules, State, Target};
use crate::solver::symmetry::{Mirrors, Turn};
use crate::solver::table::{Key, ProofTable};
use crate::solver::zones::Patterns;

/// The counters of threads at work. Positions that share one only look busier than they are.
const WORKPLACES: usize = 1 << 16;

pub struct Shared {
    pub rules: Rules,
    pub table: ProofTable,
    /// Set when one thread has the answer, or the time is up.
    pub is_done: AtomicBool,
    pub(super) mirrors: Mirrors,
    pub(super) patterns: Patterns,
    pub(super) weights: Arc<Weights>,
    /// How many threads are below the positions of each hash.
    workers: Vec<AtomicU8>,
}

impl Shared {
    pub fn new(rules: Rules, bytes: usize) -> std::io::Result<Self> {
        let for_policy = bytes / 24;
        let bytes = bytes - for_policy;
        let for_patterns = bytes / 5;
        Ok(Self {
            table: ProofTable::new(bytes - for_patterns)?,
            is_done: AtomicBool::new(false),
            mirrors: Mirrors::new(rules.size),
            patterns: Patterns::new(for_patterns),
            weights: Arc::new(Weights::new(for_policy)),
            workers: (0..WORKPLACES).map(|_| AtomicU8::new(0)).collect(),
            rules,
        })
    }

    pub(super) fn workers(&self, key: Key) -> &AtomicU8 {
        &self.workers[key.hash as usize % WORKPLACES]
    }

    pub(crate) fn root(&self, state: State, target: Target) -> Branch {
        let mut root = branch(state, Move::Pass);
        self.locate(&mut root.node, target);
        root
    }

    /// Finds where the table has `node`, and starts to fetch its mark.
    #[inline(always)]
    pub(super) fn locate(&self, node: &mut Node, target: Target) {
        let state = node.state;
        let own = self.mirrors.images(state.own);
        let other = self.mirrors.images(state.other);
        let turn = Turn::least(&own, &other);
        let ko = state.ko.map(|ko| self.mirrors.turned_point(ko, turn));
        let least = State { own: turn.of(&own), other: turn.of(&other), ko, ..state };
        node.turn = turn;
        node.key = Key::new(&least, target);
        self.table.mark(node.key).prefetch();
    }
}
