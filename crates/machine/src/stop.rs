use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

/// How soon a request is passed on to work that has a time limit.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A request to stop early, which one thread makes and others poll. Clones share the request.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A request that nobody has made yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the work to stop.
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the work has been asked to stop.
    #[inline]
    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Runs `work` with a stop of its own, which is requested when this one is, or after `time`.
    ///
    /// ```
    /// # use {plywood_machine::Stop, std::time::Duration};
    /// let stop = Stop::new();
    /// stop.within(Duration::from_millis(1), |own| while !own.is_requested() {});
    /// assert!(!stop.is_requested());
    /// ```
    pub fn within<T>(&self, time: Duration, work: impl FnOnce(&Stop) -> T) -> T {
        let began = Instant::now();
        let own = &Stop::new();
        std::thread::scope(|scope| {
            // The sender is dropped when the work ends, which wakes the timer.
            let (_working, ended) = channel::<()>();
            scope.spawn(move || {
                while ended.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    if self.is_requested() || began.elapsed() >= time {
                        own.request();
                    }
                }
            });
            work(own)
        })
    }
}
