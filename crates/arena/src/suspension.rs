//! Notices when this process did not run, as after Ctrl-Z or while its container was frozen.
//!
//! One thread does nothing but look at the time, and a long gap between two looks is a suspension.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const HEARTBEAT: Duration = Duration::from_millis(10);

/// Longer than a busy machine keeps a thread waiting, and shorter than the usual time margin.
const SHORTEST: Duration = Duration::from_millis(80);

/// Far more than fall within one move.
const REMEMBERED: usize = 256;

pub(crate) struct Suspensions(Mutex<Log>);

struct Log {
    last_look: Instant,
    /// When each began and ended.
    gaps: VecDeque<(Instant, Instant)>,
}

impl Suspensions {
    pub(crate) fn new() -> Self {
        Self(Mutex::new(Log { last_look: Instant::now(), gaps: VecDeque::new() }))
    }

    /// Keeps looking at the time for as long as `keep_watching` has a sender.
    pub(crate) fn watch(&self, keep_watching: Receiver<()>) {
        while keep_watching.recv_timeout(HEARTBEAT) == Err(RecvTimeoutError::Timeout) {
            drop(self.look());
        }
    }

    /// How much of the time between `start` and `end` the process was suspended for.
    pub(crate) fn between(&self, start: Instant, end: Instant) -> Duration {
        if end - start < SHORTEST {
            return Duration::ZERO;
        }
        // This thread may have woken before the one that watches.
        let log = self.look();
        log.gaps
            .iter()
            .map(|&(from, to)| to.min(end).saturating_duration_since(from.max(start)))
            .sum()
    }

    fn look(&self) -> MutexGuard<'_, Log> {
        let mut log = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        let before = std::mem::replace(&mut log.last_look, now);
        if now - before >= SHORTEST {
            log.gaps.push_front((before, now));
            log.gaps.truncate(REMEMBERED);
        }
        log
    }
}
