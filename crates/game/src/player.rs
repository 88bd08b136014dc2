use std::time::Duration;

use crate::{BookPlayer, CountingPlayer, Game, ProgramPlayer, Record, Stop};

/// Whatever chooses moves: a search in this process, or another program.
///
/// A player learns the rules and the moves so far from the [`Record`] that it is handed, which
/// need not continue the last one it saw: people take moves back and set up positions.
pub trait Player<G: Game>: Send {
    /// Forgets every earlier game, so that what follows depends on `seed` alone.
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError>;

    /// Chooses a move in an unfinished game, within its own limits and those of `clock`.
    /// When `stop` is requested it answers at once with the best that it has.
    fn choose(&mut self, record: &Record<G>, clock: &Clock, stop: &Stop) -> Answer<G::Move>;

    /// Values the best `count` moves of an unfinished game, and reports them, best first, each
    /// time that it knows more. A player that gives no values reports only its choice.
    fn analyze(
        &mut self,
        record: &Record<G>,
        _count: usize,
        stop: &Stop,
        report: &mut Report<G::Move>,
    ) -> Result<(), PlayerError> {
        if let Decision::Play(choice) = self.choose(record, &Clock::UNLIMITED, stop)? {
            report(&[choice]);
        }
        Ok(())
    }

    /// As [`choose`](Self::choose), and reports the moves that it is weighing, best first. A
    /// player that cannot think aloud reports only its choice.
    fn choose_aloud(
        &mut self,
        record: &Record<G>,
        clock: &Clock,
        stop: &Stop,
        report: &mut Report<G::Move>,
    ) -> Answer<G::Move> {
        let decision = self.choose(record, clock, stop)?;
        if let Decision::Play(choice) = &decision {
            report(std::slice::from_ref(choice));
        }
        Ok(decision)
    }

    /// The CPU time spent for this player so far outside the thread that calls it: by its helper
    /// threads, or by its process if it is another program.
    fn outside_cpu_time(&mut self) -> Duration {
        Duration::ZERO
    }

    /// Its opening book, if it has one.
    fn as_book(&mut self) -> Option<&mut dyn BookPlayer<G>> {
        None
    }

    /// What it does at the end of a game of Go, if it has an opinion of the dead stones.
    fn as_counting(&mut self) -> Option<&mut dyn CountingPlayer<G>> {
        None
    }

    /// The program, if it is another one.
    fn as_program(&mut self) -> Option<&mut dyn ProgramPlayer<G>> {
        None
    }
}

/// What a player says when it is asked for a move.
pub type Answer<M> = Result<Decision<M>, PlayerError>;

/// Receives the best moves that an analysis has found so far.
pub type Report<'a, M> = dyn FnMut(&[Candidate<M>]) + 'a;

/// What a player has chosen to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Decision<M> {
    /// It plays this move.
    Play(Candidate<M>),
    /// It gives up.
    Resign,
}

/// A move, and what a player found out about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate<M> {
    /// The move.
    pub mv: M,
    /// What it is worth to the side that plays it.
    pub value: Option<Value>,
    /// The best play that is expected to follow it.
    pub continuation: Vec<M>,
    /// How many plies deep the search was, or 0.
    pub depth: u32,
    /// The positions or simulations spent on it, or 0.
    pub nodes: u64,
    /// The probability that a network gave it before any search.
    pub prior: Option<f32>,
}

impl<M> Candidate<M> {
    /// A move of which nothing more is known.
    pub fn bare(mv: M) -> Self {
        Self { mv, value: None, continuation: Vec::new(), depth: 0, nodes: 0, prior: None }
    }
}

/// What a move is worth to the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// The final margin with best play, in points, proved.
    Exact(f64),
    /// A guess at the final margin, in points.
    Estimate(f64),
    /// An evaluation on a scale of its own. It ranks moves, but does not predict the margin.
    Heuristic(f64),
    /// The share of simulations won, from 0 to 1, a draw counting a half.
    WinRate(f64),
}

/// The time that a player has for its move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The most that this one move may take.
    pub per_move: Option<Duration>,
    /// What is left for all of the player's moves, this one included.
    pub remaining: Option<Duration>,
    /// What each move adds to `remaining` once it is made.
    pub increment: Duration,
}

impl Clock {
    /// No limit but the player's own.
    pub const UNLIMITED: Clock =
        Clock { per_move: None, remaining: None, increment: Duration::ZERO };

    /// The share of a limit that a player spends; the rest covers stopping and answering.
    const USABLE_SHARE: f64 = 0.9;

    /// How long the player may take before it loses on time.
    pub fn limit(&self) -> Option<Duration> {
        self.per_move.into_iter().chain(self.remaining).min()
    }

    /// An even share of the time for a player that expects `moves_left` more moves.
    pub fn budget(&self, moves_left: u32) -> Option<Duration> {
        let share = self.remaining.map(|remaining| {
            (remaining / moves_left.max(1)).saturating_add(self.increment).min(remaining / 2)
        });
        self.per_move.into_iter().chain(share).min().map(|time| time.mul_f64(Self::USABLE_SHARE))
    }
}

/// Why a player gave no move. Only another program can fail.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct PlayerError {
    /// What went wrong, as a phrase: "exited with status 3".
    pub reason: String,
    /// The last of what the program wrote to its standard error.
    pub stderr: String,
}

impl PlayerError {
    /// A failure with nothing from standard error.
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), stderr: String::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_stays_within_the_limit_even_when_the_increment_is_larger() {
        let remaining = Some(Duration::from_millis(100));
        let clock = Clock { remaining, increment: Duration::from_secs(5), ..Clock::UNLIMITED };
        assert!(clock.budget(1) < clock.limit());
        assert_eq!(Clock::UNLIMITED.budget(10), None);
    }
}
