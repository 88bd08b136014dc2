//! Work that releases the GIL and answers Ctrl-C.

use std::panic::resume_unwind;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use plywood_game::Stop;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::convert::refusal;

const MAX_THREADS: usize = 256;

/// How often Python gets to handle its signals.
const POLL: Duration = Duration::from_millis(50);

/// How long stopped work may take to put its files in order. After that it ends unattended.
const GRACE: Duration = Duration::from_secs(2);

/// The items of an array between two looks at the signals: some hundredths of a second.
const CHUNK: usize = 1 << 12;

/// One thread for each core, unless a number is given.
pub fn thread_count(threads: Option<usize>) -> PyResult<usize> {
    match threads {
        None => Ok(thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS)),
        Some(count @ 1..=MAX_THREADS) => Ok(count),
        Some(count) => {
            Err(refusal(format_args!("threads is from 1 to {MAX_THREADS}, not {count}")))
        }
    }
}

/// Rayon's global pool would hang in a process that `multiprocessing` has forked.
pub fn pool(threads: usize) -> PyResult<ThreadPool> {
    ThreadPoolBuilder::new().num_threads(threads).build().map_err(refusal)
}

/// Runs `work` on a pool of its own, and stops it when a signal raises an exception.
pub fn interruptible<T: Send + 'static>(
    py: Python,
    threads: usize,
    work: impl FnOnce(&Stop) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let pool = pool(threads)?;
    let stop = Stop::new();
    let works_stop = stop.clone();
    // Nothing is sent: the channel closes when the work ends, even by a panic.
    let (is_working, end) = channel::<()>();
    let worker = thread::Builder::new().spawn(move || {
        let _is_working = is_working;
        pool.install(|| work(&works_stop))
    })?;
    py.detach(move || {
        while end.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
            if let Err(exception) = Python::attach(|py| py.check_signals()) {
                stop.request();
                end.recv_timeout(GRACE).ok();
                return Err(exception);
            }
        }
        worker.join().unwrap_or_else(|panic| resume_unwind(panic))
    })
}

/// The numbers that a quick function gives for each item, one after another.
pub fn rows<T: Copy + Sync, Number: Send, const WIDTH: usize>(
    py: Python,
    items: &[T],
    row: impl Fn(T) -> [Number; WIDTH] + Sync,
) -> PyResult<Vec<Number>> {
    let mut numbers = Vec::new();
    numbers.try_reserve_exact(items.len() * WIDTH).map_err(refusal)?;
    for chunk in items.chunks(CHUNK) {
        py.detach(|| numbers.extend(chunk.iter().copied().flat_map(&row)));
        py.check_signals()?;
    }
    Ok(numbers)
}
