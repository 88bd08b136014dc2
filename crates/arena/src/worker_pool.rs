//! The threads that play a match's games.
//!
//! Workers take games from a queue in order and play them at once, and the calling thread collects
//! the results. A worker that cannot start its players puts its games back and retires, so a match
//! that asks for more processes or files than the system allows shrinks until it fits.

use std::collections::VecDeque;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use plywood_game::Notation;

use crate::MatchError;
use crate::collector::{Collector, News};
use crate::referee::Void;
use crate::schedule::Fixture;
use crate::suspension::Suspensions;
use crate::worker::{Conditions, Worker};

/// How many finished games can wait for the log before the workers must wait too.
const BACKLOG: usize = 256;

/// Its workers keep their players from one call of [`play`](Self::play) to the next.
pub(crate) struct WorkerPool<G: Notation> {
    workers: Vec<Worker<G>>,
}

/// A game, and its place in the order of the queue.
type Job = (u64, Fixture);

struct Queue<'a> {
    returned: VecDeque<Job>,
    fresh: Box<dyn Iterator<Item = Job> + Send + 'a>,
    /// How many games in a row a worker takes.
    share: usize,
}

/// What the workers have in common until they have all stopped or retired.
struct Batch<'a, 'b, G: Notation> {
    conditions: &'a Conditions<'a, G>,
    queue: &'a Mutex<Queue<'b>>,
    suspensions: Suspensions,
}

impl<G: Notation> WorkerPool<G> {
    /// As many workers as the current rayon pool has threads.
    pub(crate) fn new(players: usize) -> Self {
        Self { workers: (0..rayon::current_num_threads()).map(|_| Worker::new(players)).collect() }
    }

    pub(crate) fn size(&self) -> usize {
        self.workers.len()
    }

    /// Plays `fixtures`, of which a worker takes `share` in a row, until there are no more, the
    /// match is decided or it is stopped.
    pub(crate) fn play(
        &mut self,
        fixtures: impl Iterator<Item = Fixture> + Send,
        share: usize,
        conditions: &Conditions<G>,
        collector: &mut Collector,
    ) -> Result<(), MatchError> {
        let fresh = Box::new((0..).zip(fixtures));
        let queue = Mutex::new(Queue { returned: VecDeque::new(), fresh, share });
        collector.restart_order();
        loop {
            let batch = Batch { conditions, queue: &queue, suspensions: Suspensions::new() };
            let mut failures = batch.run(&mut self.workers, collector)?;
            let is_over = conditions.stop.is_requested() || collector.standings().is_finished();
            if is_over || failures.iter().all(Option::is_none) {
                return Ok(());
            } else if failures.iter().any(Option::is_none) {
                let mut failures = failures.iter();
                self.workers.retain(|_| failures.next().is_some_and(Option::is_none));
            } else if self.size() > 1 {
                // They may all have failed only because they tried at once.
                self.workers.truncate(self.size() / 2);
            } else if let Some(failure) = failures.pop().flatten() {
                return Err(failure);
            }
        }
    }
}

/// Programs take a moment to quit, so the workers end theirs all at once.
impl<G: Notation> Drop for WorkerPool<G> {
    fn drop(&mut self) {
        thread::scope(|scope| {
            for worker in self.workers.drain(..) {
                // With no thread to be had, the worker is dropped here.
                let _ = thread::Builder::new().spawn_scoped(scope, || drop(worker));
            }
        });
    }
}

impl<'b, G: Notation> Batch<'_, 'b, G> {
    /// Gives for each worker the reason why it retired, if it did.
    fn run(
        &self,
        workers: &mut [Worker<G>],
        collector: &mut Collector,
    ) -> Result<Vec<Option<MatchError>>, MatchError> {
        let (sender, receiver) = mpsc::sync_channel(BACKLOG);
        let (keep_watching, held) = mpsc::channel();
        // Workers block on other programs and players may use rayon themselves, so these are
        // threads of their own rather than tasks that could starve the pool.
        thread::scope(move |scope| {
            let _leash = keep_watching;
            let watch = || self.suspensions.watch(held);
            thread::Builder::new().spawn_scoped(scope, watch).map_err(MatchError::Threads)?;
            let mut threads = Vec::new();
            for worker in workers {
                let sender = sender.clone();
                let work = move || self.work(worker, &sender).err();
                threads.push(thread::Builder::new().spawn_scoped(scope, work));
            }
            drop(sender);
            collector.collect(receiver, self.conditions.stop)?;
            let failures = threads.into_iter().map(|thread| match thread {
                Ok(thread) => {
                    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                }
                Err(cause) => Some(MatchError::Threads(cause)),
            });
            Ok(failures.collect())
        })
    }

    fn work(&self, worker: &mut Worker<G>, news: &SyncSender<News>) -> Result<(), MatchError> {
        let mut jobs = VecDeque::new();
        let mut has_just_failed = false;
        while !self.conditions.stop.is_requested() {
            if jobs.is_empty() {
                jobs = self.queue().take();
            }
            let Some(&(ticket, fixture)) = jobs.front() else { break };
            match worker.play(fixture, self.conditions, &self.suspensions) {
                Ok(entry) => {
                    jobs.pop_front();
                    has_just_failed = false;
                    if news.send(News::Game(ticket, Box::new(entry))).is_err() {
                        break;
                    }
                }
                Err(Void::Interrupted) => {}
                Err(Void::Unready(side, fault)) => {
                    worker.dismiss_players();
                    if std::mem::replace(&mut has_just_failed, true) {
                        self.queue().returned.extend(jobs);
                        let player = fixture.players[side.index()];
                        let name = self.conditions.settings.players[player].name.clone();
                        let reason = format!("{name} cannot start: {fault}");
                        let _ = news.send(News::Retirement(reason));
                        return Err(MatchError::CannotStart(name, fault));
                    }
                }
            }
        }
        Ok(())
    }

    fn queue(&self) -> MutexGuard<'_, Queue<'b>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Queue<'_> {
    fn take(&mut self) -> VecDeque<Job> {
        let share = self.share;
        let next = || self.returned.pop_front().or_else(|| self.fresh.next());
        std::iter::from_fn(next).take(share).collect()
    }
}
