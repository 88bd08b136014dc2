use std::panic::resume_unwind;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use plywood_game::{
    Answer, Candidate, Clock, Decision, Game, Player, PlayerError, Playout, Record, Report, Rng,
    Stop, rng, substream,
};
use plywood_machine::thread_cpu_time;

use super::halving::Halving;
use super::simulation::Simulator;
use super::stopping::StoppingRule;
use super::tree::Tree;
use super::{MctsOptions, Policy, Selection, Uniform};
use crate::batched::Evaluate;
use crate::finding::game_over;

/// The playouts between looks at the clock, which would slow the fastest games if made always.
const CHECK_INTERVAL: u64 = 16;

/// Room is made for so many leaves of a batch. A larger batch ends early if the room runs out.
const MAX_RESERVED_LEAVES: u64 = 4096;

/// An analysis reports soon, so that there is something to show, and then less and less often.
const SHORTEST_REPORT_INTERVAL: Duration = Duration::from_millis(20);
const LONGEST_REPORT_INTERVAL: Duration = Duration::from_millis(200);

/// Plain UCT: a tree search that knows nothing but the rules.
///
/// ```
/// use plywood_game::{Clock, Playout, Record, Stop};
/// use plywood_search::mcts::{MctsOptions, Uct};
///
/// fn best_move<G: Playout>(record: &Record<G>) -> G::Move {
///     let mut uct = Uct::new(MctsOptions::playouts(1000));
///     uct.search(record, &Clock::UNLIMITED, &Stop::new())[0].mv
/// }
/// ```
pub type Uct<G> = Mcts<G, Uniform>;

/// A player that runs a Monte Carlo tree search, guided by a [`Policy`].
#[derive(Debug)]
pub struct Mcts<G: Game, P> {
    options: MctsOptions,
    policy: P,
    /// What each thread keeps for itself.
    threads: Vec<(P, Rng)>,
    pub(super) tree: Tree<G>,
    /// The game as far as the tree's root.
    searched: Option<Record<G>>,
    /// Under Gumbel, what chooses at the root.
    pub(super) halving: Option<Halving>,
    simulations: u64,
    helper_time: Duration,
}

impl<G: Playout> Uct<G> {
    /// A player that is ready for a game with seed 0.
    pub fn new(options: MctsOptions) -> Self {
        Self::with_policy(Uniform, options)
    }
}

impl<G: Game, P: Policy<G>> Mcts<G, P> {
    /// A player that is ready for a game with seed 0.
    pub fn with_policy(policy: P, options: MctsOptions) -> Self {
        Self {
            threads: Self::fresh_threads(&policy, &options, 0),
            options,
            policy,
            tree: Tree::new(options.selection.is_predicted()),
            searched: None,
            halving: None,
            simulations: 0,
            helper_time: Duration::ZERO,
        }
    }

    fn fresh_threads(policy: &P, options: &MctsOptions, seed: u64) -> Vec<(P, Rng)> {
        let mut policy = policy.clone();
        policy.new_game(seed);
        let thread = |index| (policy.clone(), rng(substream(seed, index)));
        (0..options.threads.max(1) as u64).map(thread).collect()
    }

    /// Searches the present position of `record`, and returns the moves that it considered, best
    /// first, each with its win rate and its visits. A finished game has none.
    pub fn search(
        &mut self,
        record: &Record<G>,
        clock: &Clock,
        stop: &Stop,
    ) -> Vec<Candidate<G::Move>> {
        self.run(record, clock, stop, &mut |_, _| {});
        self.tree.candidates(usize::MAX, self.halving.as_ref())
    }

    /// As [`search`](Self::search), and reports the moves now and then on the way.
    pub fn search_aloud(
        &mut self,
        record: &Record<G>,
        clock: &Clock,
        stop: &Stop,
        report: &mut Report<G::Move>,
    ) -> Vec<Candidate<G::Move>> {
        let mut reported = Instant::now();
        let mut interval = SHORTEST_REPORT_INTERVAL;
        self.run(record, clock, stop, &mut |tree, halving| {
            if reported.elapsed() >= interval {
                report(&tree.candidates(usize::MAX, halving));
                reported = Instant::now();
                interval = LONGEST_REPORT_INTERVAL.min(2 * interval);
            }
        });
        let candidates = self.tree.candidates(usize::MAX, self.halving.as_ref());
        report(&candidates);
        candidates
    }

    /// How many simulations the last search ran.
    pub fn simulations(&self) -> u64 {
        self.simulations
    }

    /// The best move after the `playouts` of its options, on one thread. In place of playing its
    /// leaves out it has `batch` of them evaluated at once, from -1 for a loss to 1 for a win.
    pub fn choose_in_batches(
        &mut self,
        record: &Record<G>,
        batch: u64,
        evaluate: &mut Evaluate<G>,
    ) -> Result<Candidate<G::Move>, PlayerError> {
        let playouts = self.options.playouts.unwrap_or(MctsOptions::DEFAULT_PLAYOUTS);
        let is_open = self.prepare(record, playouts);
        let mut simulator = Simulator::new(record, &self.options);
        while is_open && self.simulations < playouts && self.tree.root().proof().is_none() {
            let count = batch.clamp(1, playouts - self.simulations);
            self.tree.make_room(count.min(MAX_RESERVED_LEAVES) as usize, self.options.memory);
            self.simulations +=
                simulator.run_batch(&self.tree, count, &mut self.threads[0], evaluate)?;
        }
        self.best_move()
    }

    fn best_move(&self) -> Result<Candidate<G::Move>, PlayerError> {
        let best = self.tree.candidates(1, self.halving.as_ref()).pop().ok_or_else(game_over)?;
        Ok(Candidate { nodes: self.simulations, ..best })
    }

    /// Moves the root to `record` and expands it, unless the game is over.
    fn prepare(&mut self, record: &Record<G>, playouts: u64) -> bool {
        self.simulations = 0;
        self.halving = None;
        self.move_root(record);
        if record.margin().is_some() {
            return false;
        }
        self.tree.make_room(self.threads.len(), self.options.memory);
        let (policy, rng) = &mut self.threads[0];
        let mut simulator = Simulator::new(record, &self.options);
        simulator.prepare_root(&self.tree, policy, rng);
        if self.options.selection == Selection::Gumbel {
            let children = self.tree.children(self.tree.root());
            self.halving = Some(Halving::new(simulator.rule, children, playouts, 0.0, rng));
        }
        true
    }

    /// Searches in rounds, each of which lasts until the tree needs more room.
    fn run(&mut self, record: &Record<G>, clock: &Clock, stop: &Stop, watch: &mut Watch<G>) {
        let moves_left = self.policy.moves_left(record.game(), record.state());
        let stopping = StoppingRule::new(&self.options, clock, moves_left);
        if !self.prepare(record, stopping.playouts) {
            return;
        }
        let spent = Stop::new();
        while !spent.is_requested() {
            self.tree.make_room(self.threads.len(), self.options.memory);
            self.run_round(record, &stopping, [stop, &spent], watch);
        }
    }

    fn run_round(
        &mut self,
        record: &Record<G>,
        stopping: &StoppingRule,
        [stop, spent]: [&Stop; 2],
        watch: &mut Watch<G>,
    ) {
        let tree = &self.tree;
        let options = &self.options;
        let threads = self.threads.len();
        let started = AtomicU64::new(self.simulations);
        let halving = self.halving.as_ref();
        let interval = if options.selection.is_predicted() { 1 } else { CHECK_INTERVAL };
        let work = |(policy, rng): &mut (P, Rng), watch: &mut Watch<G>| {
            let mut simulator = Simulator::new(record, options);
            let one_more = |count| (count < stopping.playouts).then_some(count + 1);
            while !spent.is_requested() && tree.has_room(threads) {
                let is_over = stop.is_requested() || tree.root().proof().is_some();
                if is_over {
                    return spent.request();
                }
                let Ok(earlier) = started.fetch_update(Relaxed, Relaxed, one_more) else {
                    return spent.request();
                };
                let (root, children) = (tree.root(), tree.children(tree.root()));
                let first = halving.and_then(|it| {
                    it.due(root, children, it.round(stopping.progress(earlier))).pop()
                });
                simulator.run(tree, first, policy, rng);
                if earlier.is_multiple_of(interval) {
                    watch(tree, halving);
                    if stopping.is_met(tree, earlier + 1) {
                        spent.request();
                    }
                }
            }
        };
        let (own, helpers) = self.threads.split_first_mut().expect("there is at least one thread");
        self.helper_time += thread::scope(|scope| {
            let spawn = |helper| {
                scope.spawn(|| {
                    work(helper, &mut |_, _| {});
                    thread_cpu_time()
                })
            };
            let running: Vec<_> = helpers.iter_mut().map(spawn).collect();
            work(own, watch);
            let times = running.into_iter().map(|helper| helper.join());
            times.map(|time| time.unwrap_or_else(|panic| resume_unwind(panic))).sum::<Duration>()
        });
        self.simulations = started.into_inner();
    }

    /// Keeps the part of the tree that `record` has moved into, if it continues the last search.
    fn move_root(&mut self, record: &Record<G>) {
        let has_spare_visits = u64::from(self.tree.root().visits()) < MctsOptions::MAX_PLAYOUTS;
        let earlier = self.searched.replace(record.clone());
        let is_kept = has_spare_visits
            && earlier
                .and_then(|earlier| moves_since(&earlier, record))
                .is_some_and(|moves| self.tree.advance(moves))
            && self
                .tree
                .children(self.tree.root())
                .iter()
                .all(|it| record.is_legal(self.tree.mv(it)));
        if !is_kept {
            self.tree.clear(record.game());
        }
    }
}

/// Looks at the tree now and then during a search.
type Watch<'a, G> = dyn FnMut(&Tree<G>, Option<&Halving>) + 'a;

fn moves_since<'a, G: Game>(earlier: &Record<G>, later: &'a Record<G>) -> Option<&'a [G::Move]> {
    // The komi can change in the middle of a game, and rules can be compared only as text.
    let rules = |record: &Record<G>| format!("{:?}", record.game());
    let continues = later.states().starts_with(earlier.states()) && rules(earlier) == rules(later);
    later.moves().strip_prefix(earlier.moves()).filter(|_| continues)
}

impl<G: Game, P: Policy<G>> Player<G> for Mcts<G, P> {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.threads = Self::fresh_threads(&self.policy, &self.options, seed);
        self.searched = None;
        Ok(())
    }

    fn choose(&mut self, record: &Record<G>, clock: &Clock, stop: &Stop) -> Answer<G::Move> {
        self.run(record, clock, stop, &mut |_, _| {});
        self.best_move().map(Decision::Play)
    }

    fn analyze(
        &mut self,
        record: &Record<G>,
        count: usize,
        stop: &Stop,
        report: &mut Report<G::Move>,
    ) -> Result<(), PlayerError> {
        let report_best = &mut |all: &[Candidate<G::Move>]| report(&all[..count.min(all.len())]);
        self.search_aloud(record, &Clock::UNLIMITED, stop, report_best);
        Ok(())
    }

    fn outside_cpu_time(&mut self) -> Duration {
        self.helper_time
    }
}
