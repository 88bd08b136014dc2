//! Sharing a search among threads: young brothers wait.
//!
//! Once the first move of a node has failed to beat the threshold, the others will probably all have to
//! be searched, so they are offered to any idle thread. If one beats the threshold after all, everything
//! below the node is abandoned. A thread that waits for its helpers helps them in turn.
//! The root and the other principal nodes share their later moves in the same way.

use std::ptr;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use plywood_game::Score;
use plywood_othello::Board;
use plywood_othello::kernel::Kernel;

use super::bound::Best;
use super::node::Node;
use super::ordering::Child;
use super::static_eval::StaticEval;
use super::worker::Worker;
use super::{Certainty, Effort, Halted};

/// The least depths at which a move takes long enough, some 50 µs, to be worth handing over.
const MIDGAME_SPLIT_DEPTH: u32 = 7;
const EXACT_SPLIT_DEPTH: u32 = 15;
const SELECTIVE_SPLIT_DEPTH: u32 = 17;
/// Work usually turns up within microseconds, so a thread looks this often before it naps.
const EAGER_LOOKS: u32 = 2000;
const NAP: Duration = Duration::from_micros(100);

/// A node whose remaining moves any thread may search.
pub(super) struct Split {
    parent: Option<Arc<Split>>,
    board: Board,
    effort: Effort,
    threshold: Score,
    is_cut: AtomicBool,
    /// Whether it has no more moves to give.
    is_spent: AtomicBool,
    /// How many of its moves are being searched.
    running: AtomicU32,
    progress: Mutex<Progress>,
}

struct Progress {
    waiting: std::vec::IntoIter<Child>,
    best: Best,
}

/// The splits on offer.
pub(super) struct Offers {
    /// Each thread has a list of its own, the oldest first, so that they seldom wait for each other.
    lists: Vec<OfferList>,
    /// How many have ever been made. A thread that found none waits for this to change.
    made: AtomicU64,
}

/// A cache line to itself.
#[derive(Default)]
#[repr(align(64))]
struct OfferList(Mutex<Vec<Arc<Split>>>);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Split {
    fn lineage(&self) -> impl Iterator<Item = &Split> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }

    pub fn is_abandoned(&self) -> bool {
        self.lineage().any(|split| split.is_cut.load(Relaxed))
    }

    fn take_move(&self) -> Option<Child> {
        let mut progress = lock(&self.progress);
        let child = progress.waiting.next().filter(|_| !self.is_abandoned());
        self.is_spent.store(child.is_none() || progress.waiting.len() == 0, Relaxed);
        self.running.fetch_add(child.is_some().into(), Relaxed);
        child
    }
}

impl Offers {
    pub fn new(threads: usize) -> Self {
        let lists = std::iter::repeat_with(OfferList::default).take(threads).collect();
        Self { lists, made: AtomicU64::new(0) }
    }

    fn add(&self, thread: usize, split: &Arc<Split>) {
        lock(&self.lists[thread].0).push(Arc::clone(split));
        self.made.fetch_add(1, Release);
    }

    /// A thread's splits are one inside another, so it is always the last that ends.
    fn withdraw_last(&self, thread: usize) {
        lock(&self.lists[thread].0).pop();
    }

    /// The deepest split that has a move left, which must be below `ancestor` if there is one.
    fn deepest(&self, ancestor: Option<&Split>) -> Option<Arc<Split>> {
        let is_open = |split: &&Arc<Split>| {
            !split.is_spent.load(Relaxed)
                && ancestor.is_none_or(|ancestor| split.lineage().any(|it| ptr::eq(it, ancestor)))
        };
        let oldest = |list: &OfferList| lock(&list.0).iter().find(is_open).cloned();
        self.lists.iter().filter_map(oldest).max_by_key(|split| split.effort.depth)
    }
}

impl<K: Kernel, E: StaticEval> Worker<'_, K, E> {
    #[inline(always)]
    pub(super) fn may_split(&self, board: Board, effort: Effort) -> bool {
        let least_depth = match effort.certainty {
            _ if effort.depth < board.empties() => MIDGAME_SPLIT_DEPTH,
            Certainty::Exact => EXACT_SPLIT_DEPTH,
            _ => SELECTIVE_SPLIT_DEPTH,
        };
        self.team.has_helpers && effort.depth >= least_depth
    }

    /// Searches the `rest` of a node's moves with whoever will help, and returns the best.
    #[inline(never)]
    pub(super) fn split(
        &mut self,
        board: Board,
        rest: Vec<Child>,
        effort: Effort,
        threshold: Score,
        best: Best,
    ) -> Result<Best, Halted> {
        let split = Arc::new(Split {
            parent: self.split.clone(),
            board,
            effort,
            threshold,
            is_cut: AtomicBool::new(false),
            is_spent: AtomicBool::new(false),
            running: AtomicU32::new(0),
            progress: Mutex::new(Progress { waiting: rest.into_iter(), best }),
        });
        let mut next = split.take_move();
        self.team.offers.add(self.index, &split);
        while let Some(child) = next {
            self.search_move(&split, &child);
            next = split.take_move();
        }
        self.team.offers.withdraw_last(self.index);
        self.help_while(Some(&split), || split.running.load(Acquire) > 0);
        // A move that was halted left no result, but whatever halted it halts this thread too.
        self.check()?;
        Ok(lock(&split.progress).best)
    }

    pub(super) fn help_while(&mut self, ancestor: Option<&Split>, is_needed: impl Fn() -> bool) {
        let offers = &self.team.offers;
        let mut looks = 0;
        let mut seen_in_vain = None;
        while is_needed() {
            let made = Some(offers.made.load(Acquire));
            if made != seen_in_vain {
                let Some(split) = offers.deepest(ancestor) else {
                    seen_in_vain = made;
                    continue;
                };
                if let Some(child) = split.take_move() {
                    self.search_move(&split, &child);
                    looks = 0;
                }
            } else if looks < EAGER_LOOKS {
                looks += 1;
                std::thread::yield_now();
            } else {
                std::thread::sleep(NAP);
            }
        }
    }

    fn search_move(&mut self, split: &Arc<Split>, child: &Child) {
        let outer = self.split.replace(Arc::clone(split));
        let worker = &mut *self;
        let result = compiled!(
            worker.kernel,
            worker.scout_child(&Node::new(split.board), child, split.effort, split.threshold)
        );
        self.split = outer;
        if let Ok(bound) = result {
            let mut progress = lock(&split.progress);
            progress.best.add(child.square, bound, split.threshold);
            split.is_cut.fetch_or(progress.best.beats(split.threshold), Relaxed);
        }
        split.running.fetch_sub(1, Release);
    }
}
