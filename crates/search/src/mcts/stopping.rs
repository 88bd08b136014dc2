use std::time::{Duration, Instant};

use plywood_game::{Clock, Game};

use super::MctsOptions;
use super::node::{Node, Proof};
use super::tree::Tree;

/// In a hard position a search takes up to this many times its even share of the clock.
const LONGEST_EXTENSION: u32 = 2;

/// The leading move is in doubt while a rival with this share of its visits wins more often.
const RIVAL_SHARE: f32 = 0.25;

/// When a search ends: its limits, and the management of its time.
#[derive(Debug)]
pub struct StoppingRule {
    start: Instant,
    pub playouts: u64,
    stop_early: bool,
    /// The time that the search may never pass.
    deadline: Option<Duration>,
    /// This move's share of a clock on which unused time is kept for later.
    share: Option<Duration>,
}

impl StoppingRule {
    pub fn new(options: &MctsOptions, clock: &Clock, moves_left: u32) -> Self {
        let longest = clock.budget(moves_left / LONGEST_EXTENSION);
        let deadline = options.time.into_iter().chain(longest).min();
        let unlimited = deadline.is_none().then_some(options.default_playouts());
        let playouts = options.playouts.or(unlimited).unwrap_or(u64::MAX);
        Self {
            start: Instant::now(),
            playouts: playouts.min(MctsOptions::MAX_PLAYOUTS),
            stop_early: options.stop_early,
            deadline,
            share: clock.remaining.and(clock.budget(moves_left)),
        }
    }

    /// The share of the search that is over after `done` simulations.
    pub fn progress(&self, done: u64) -> f32 {
        let time = self.share.into_iter().chain(self.deadline).min();
        let by_time = time.map_or(0.0, |time| self.start.elapsed().div_duration_f32(time));
        by_time.max(done as f32 / self.playouts as f32)
    }

    /// Whether the search should end, short of its playouts, after `done` of them.
    pub fn is_met<G: Game>(&self, tree: &Tree<G>, done: u64) -> bool {
        if self.stop_early && lead(tree) > self.playouts.saturating_sub(done) {
            return true;
        }
        let Some(deadline) = self.deadline else { return false };
        let elapsed = self.start.elapsed();
        elapsed >= deadline
            || self.share.is_some_and(|share| {
                let left = share.saturating_sub(elapsed).div_duration_f64(elapsed) * done as f64;
                lead(tree) as f64 > left && !is_in_doubt(tree)
            })
    }
}

fn playable<G: Game>(tree: &Tree<G>) -> impl Iterator<Item = &Node> {
    tree.children(tree.root()).iter().filter(|child| child.proof() != Some(Proof::Loss))
}

/// By how many visits the best move leads; without end, if it has no rival.
fn lead<G: Game>(tree: &Tree<G>) -> u64 {
    let mut first = None;
    let mut second = None;
    for visits in playable(tree).map(|child| Some(child.visits())) {
        second = second.max(first.min(visits));
        first = first.max(visits);
    }
    first.zip(second).map_or(u64::MAX, |(first, second)| (first - second).into())
}

fn is_in_doubt<G: Game>(tree: &Tree<G>) -> bool {
    tree.best_child(tree.root()).is_some_and(|best| {
        let is_rival = |child: &&Node| child.visits() as f32 >= RIVAL_SHARE * best.visits() as f32;
        playable(tree).filter(is_rival).any(|rival| rival.win_rate() > best.win_rate())
    })
}
