use std::time::{Duration, Instant};

use plywood_game::{NodeBudget, Stop};

/// How much work a question to the [`Solver`](super::Solver) may take.
#[derive(Clone, Copy, Debug)]
pub struct Effort<'a> {
    /// The most positions to visit for each side's chance of a win.
    pub nodes: u64,
    /// When to give up.
    pub deadline: Option<Instant>,
    /// How many threads share a long search.
    pub threads: usize,
    /// Ends the work at once.
    pub stop: &'a Stop,
}

impl<'a> Effort<'a> {
    /// Whatever it takes on one thread, unless `stop` is requested.
    pub fn until(stop: &'a Stop) -> Self {
        Self { nodes: u64::MAX, deadline: None, threads: 1, stop }
    }

    /// The same, for at most `time` from now if that is given.
    #[must_use]
    pub fn within(self, time: Option<Duration>) -> Self {
        Self { deadline: time.and_then(|time| Instant::now().checked_add(time)), ..self }
    }

    pub(crate) fn budget(&self) -> NodeBudget<'a> {
        let time = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        NodeBudget::new(time, self.stop)
    }

    pub(crate) fn is_late(&self) -> bool {
        self.budget().is_late()
    }
}
