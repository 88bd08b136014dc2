//! One thread's part in a search, and what the threads share.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use plywood_game::Score;
use plywood_machine::Portable;
use plywood_othello::kernel::Kernel;
use plywood_othello::{Board, Square};
use plywood_othello_eval::Patterns;

use super::bound::Best;
use super::cache::EvaluationCache;
use super::endgame::EndgameTable;
use super::node::Node;
use super::ordering::Child;
use super::split::{Offers, Split};
use super::static_eval::StaticEval;
use super::table::SharedTable;
use super::{Effort, Halted, Limits, Search};

pub(super) struct Team<'a> {
    pub table: &'a SharedTable,
    pub limits: Limits<'a>,
    /// What orders moves near the end, in place of a slower evaluation.
    pub late_guide: Option<&'a Patterns>,
    pub has_helpers: bool,
    pub offers: Offers,
    /// Set for good once any thread has met a limit, or the search is over.
    pub halted: AtomicBool,
    pub nodes: AtomicU64,
}

/// The tables that one thread has to itself.
pub(super) struct OwnTables {
    pub endgame: EndgameTable,
    pub cache: EvaluationCache,
}

impl OwnTables {
    pub fn new() -> Self {
        Self { endgame: EndgameTable::new(), cache: EvaluationCache::new() }
    }
}

pub(super) struct Worker<'a, K, E> {
    pub kernel: K,
    pub team: &'a Team<'a>,
    pub evaluation: &'a E,
    pub table: &'a SharedTable,
    pub own: &'a mut OwnTables,
    /// The nodes not yet added to the team's count.
    pub nodes: u64,
    poll_interval: u64,
    /// Its place in the team, from 0.
    pub index: usize,
    /// The split whose move this thread is searching.
    pub split: Option<Arc<Split>>,
}

impl<'a, K: Kernel, E: StaticEval> Worker<'a, K, E> {
    pub fn new(
        kernel: K,
        evaluation: &'a E,
        team: &'a Team<'a>,
        index: usize,
        own: &'a mut OwnTables,
    ) -> Self {
        Self {
            kernel,
            team,
            evaluation,
            table: team.table,
            own,
            nodes: 0,
            poll_interval: team.limits.poll_interval(E::POLL_INTERVAL),
            index,
            split: None,
        }
    }

    /// Helps until the search is over.
    pub fn serve(mut self) {
        let team = self.team;
        self.help_while(None, || !team.halted.load(Relaxed));
        self.poll();
    }

    /// Counts a node, and fails if its search is no longer wanted.
    #[inline(always)]
    pub fn visit(&mut self) -> Result<(), Halted> {
        self.nodes += 1;
        if self.nodes >= self.poll_interval {
            self.poll();
        }
        self.check()
    }

    #[inline(always)]
    pub fn check(&self) -> Result<(), Halted> {
        let is_abandoned = self.split.as_ref().is_some_and(|split| split.is_abandoned());
        if is_abandoned || self.team.halted.load(Relaxed) { Err(Halted) } else { Ok(()) }
    }

    #[cold]
    fn poll(&mut self) {
        let team = self.team;
        let own = std::mem::take(&mut self.nodes);
        let nodes = team.nodes.fetch_add(own, Relaxed) + own;
        if team.limits.are_reached(nodes) {
            team.halted.store(true, Relaxed);
        }
    }
}

impl<K: Kernel, E: StaticEval> Search for Worker<'_, K, E> {
    fn test(&mut self, board: Board, effort: Effort, threshold: Score) -> Result<Score, Halted> {
        Ok(compiled!(self.kernel, self.scout(&Node::new(board), effort, threshold))?.value)
    }

    fn value(
        &mut self,
        board: Board,
        effort: Effort,
        window: (Score, Score),
    ) -> Result<Score, Halted> {
        compiled!(self.kernel, self.principal(&Node::new(board), effort, window))
    }

    fn first_to_beat(
        &mut self,
        board: Board,
        squares: &[Square],
        effort: Effort,
        threshold: Score,
    ) -> Result<Option<usize>, Halted> {
        if squares.len() < 2 || !self.may_split(board, effort) {
            return Ok(None);
        }
        let child = |&square| Child::new(Portable, board, square);
        let children = squares.iter().map(child).collect();
        let best = self.split(board, children, effort, threshold, Best::NONE)?;
        Ok(squares.iter().position(|&square| square == best.square && best.beats(threshold)))
    }

    fn hash_move(&self, board: Board) -> Option<Square> {
        self.table.get(board)?.best
    }

    fn nodes(&self) -> u64 {
        self.team.nodes.load(Relaxed) + self.nodes
    }
}
