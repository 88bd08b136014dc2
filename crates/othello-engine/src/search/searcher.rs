//! What lasts from one search to the next, and the starting of threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use plywood_machine::{Path, Portable, can_reserve, thread_cpu_time};
use plywood_othello::kernel::Kernel;
use plywood_othello::with_kernel;
use plywood_othello_eval::{Evaluation, Network, Patterns};

use super::split::Offers;
use super::static_eval::StaticEval;
use super::table::SharedTable;
use super::worker::{OwnTables, Team, Worker};
use super::{Limits, Search};

/// What a search may use of the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resources {
    /// How many threads search, from 1 to [`MAX_THREADS`](Self::MAX_THREADS).
    pub threads: usize,
    /// The transposition table's size in MiB, from 1 to [`MAX_HASH_MIB`](Self::MAX_HASH_MIB).
    pub hash_mib: usize,
    /// Which instructions to use.
    pub path: Path,
}

impl Resources {
    /// The most threads; a larger number counts as this.
    pub const MAX_THREADS: usize = 256;
    /// The largest table; a larger size counts as this.
    pub const MAX_HASH_MIB: usize = 16_384;

    /// Whether the system would grant the memory. A search that it refuses ends the program.
    pub fn fit_in_memory(self) -> bool {
        let table = self.hash_mib.min(Self::MAX_HASH_MIB) << 20;
        let helpers = self.threads.clamp(1, Self::MAX_THREADS) - 1;
        can_reserve(std::iter::repeat_n(HELPER_STACK + OWN_TABLES, helpers).chain([table]))
    }
}

impl Default for Resources {
    fn default() -> Self {
        Self { threads: 1, hash_mib: 32, path: Path::best() }
    }
}

/// Room for 60 plies, each of which may be ordering its moves or helping with another's.
const HELPER_STACK: usize = 8 << 20;
/// More than the tables of one thread take.
const OWN_TABLES: usize = 4 << 20;

pub(crate) struct Searcher {
    path: Path,
    table: SharedTable,
    /// One for each thread.
    own_tables: Vec<OwnTables>,
    helper_time: Duration,
    late_guide: Option<Arc<Patterns>>,
}

impl Searcher {
    pub fn new(resources: Resources) -> Self {
        let threads = resources.threads.clamp(1, Resources::MAX_THREADS);
        Self {
            path: resources.path,
            table: SharedTable::new(resources.hash_mib.clamp(1, Resources::MAX_HASH_MIB) << 20),
            own_tables: (0..threads).map(|_| OwnTables::new()).collect(),
            helper_time: Duration::ZERO,
            late_guide: None,
        }
    }

    /// The same, with `patterns` to order moves near the end, whatever the evaluation is.
    pub fn with_late_guide(self, patterns: Arc<Patterns>) -> Self {
        Self { late_guide: Some(patterns), ..self }
    }

    /// One thread and the least table, for the many small searches of training.
    pub fn small() -> Self {
        Self::new(Resources { hash_mib: 1, ..Resources::default() })
    }

    /// Forgets every earlier search.
    pub fn clear(&mut self) {
        self.table.clear();
        self.own_tables.iter_mut().for_each(|own| own.endgame.clear());
    }

    /// The CPU time that threads other than the caller's have spent.
    pub fn helper_time(&self) -> Duration {
        self.helper_time
    }

    /// Lends `job` a search that evaluates with `evaluation`. But for patterns, whose values are
    /// not cached, that must be the same one each time.
    pub fn run<R>(
        &mut self,
        evaluation: &Evaluation,
        limits: Limits,
        job: impl FnOnce(&mut dyn Search) -> R,
    ) -> R {
        let mut job = Some(job);
        let mut result = None;
        self.lead(evaluation, limits, &mut |search| result = job.take().map(|job| job(search)));
        result.expect("the job has run")
    }

    /// Not generic, so that the search is compiled once, and in this crate.
    #[inline(never)]
    fn lead(&mut self, evaluation: &Evaluation, limits: Limits, job: &mut Job) {
        self.table.start_search();
        let team = &Team {
            table: &self.table,
            limits,
            late_guide: self.late_guide.as_deref(),
            has_helpers: self.own_tables.len() > 1,
            offers: Offers::new(self.own_tables.len()),
            halted: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
        };
        let tables = &mut self.own_tables;
        self.helper_time += if let Some(network) = evaluation.get::<Network>() {
            with_kernel!(self.path, |kernel| lead_with(kernel, network, team, tables, job))
        } else if let Some(patterns) = evaluation.get::<Patterns>() {
            with_kernel!(self.path, |kernel| lead_with(kernel, patterns, team, tables, job))
        } else {
            // Such an evaluation picks its own instructions, and takes most of the time.
            lead_with(Portable, evaluation, team, tables, job)
        };
    }
}

type Job<'a> = dyn FnMut(&mut dyn Search) + 'a;

/// Runs `job` on this thread with helpers for the other `tables`, and returns their CPU time.
fn lead_with<K: Kernel, E: StaticEval>(
    kernel: K,
    evaluation: &E,
    team: &Team,
    tables: &mut [OwnTables],
    job: &mut Job,
) -> Duration {
    let (own_table, tables) = tables.split_first_mut().expect("there is at least one thread");
    std::thread::scope(|scope| {
        let spawn = |(index, table)| {
            let serve = move || {
                Worker::new(kernel, evaluation, team, index, table).serve();
                thread_cpu_time()
            };
            // A thread that cannot be had only makes the search slower.
            std::thread::Builder::new().stack_size(HELPER_STACK).spawn_scoped(scope, serve).ok()
        };
        let helpers: Vec<_> = (1..).zip(tables).filter_map(spawn).collect();
        job(&mut Worker::new(kernel, evaluation, team, 0, own_table));
        team.halted.store(true, Relaxed);
        helpers.into_iter().map(|helper| helper.join().expect("a helper does not panic")).sum()
    })
}
