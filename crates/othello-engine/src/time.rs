//! How long the engine searches.
//!
//! On a game clock a move gets more than its share of the time while its choice is in doubt, and
//! less once that is settled. Two things tell: for how many stages the best move has stood, and how
//! hard it was to refute the others.

use std::time::{Duration, Instant};

use plywood_game::Clock;

/// By about here the game is solved, and the remaining moves take no time.
const SOLVED_EMPTIES: u32 = 16;
/// A stage takes about as long as all those before it, so on a game clock none starts after this
/// share of the most that a move may take.
const LAST_START_SHARE: f64 = 0.55;
/// No move takes more than about so many shares of a game clock.
const MAX_SHARES: u32 = 4;

/// When to stop searching.
pub(crate) struct TimePlan {
    began: Instant,
    /// The move's even share of a game clock. Time that is saved on any other limit is lost.
    share: Option<Duration>,
    most: Duration,
}

impl TimePlan {
    /// There is none without a limit.
    pub fn new(clock: &Clock, own_limit: Option<Duration>, empties: u32) -> Option<Self> {
        let moves_left = empties.saturating_sub(SOLVED_EMPTIES) / 2 + 3;
        let most = clock.budget(moves_left.div_ceil(MAX_SHARES) + 1);
        let mut game_clock = *clock;
        game_clock.per_move = None;
        Some(Self {
            began: Instant::now(),
            share: game_clock.budget(moves_left),
            most: most.into_iter().chain(own_limit).min()?,
        })
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.began.checked_add(self.most)
    }

    pub fn allows_a_stage(&self, doubt: Doubt) -> bool {
        self.began.elapsed().as_secs_f64() <= self.last_start(doubt)
    }

    /// The seconds after which no stage starts. Time that cannot be saved is all used, since even a
    /// part of a stage may find a better move.
    fn last_start(&self, doubt: Doubt) -> f64 {
        let most = self.most.as_secs_f64();
        self.share.map_or(most, |share| {
            (share.as_secs_f64() * doubt.shares()).min(most * LAST_START_SHARE)
        })
    }
}

/// How far from settled the best move is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Doubt {
    /// The stages in a row that ended with the move that they began with.
    stable_stages: i32,
    /// The share of the last stage's nodes that went on the other moves.
    rivals_share: f64,
}

impl Doubt {
    // These lost the fewest discs for their time, by the judgement of deeper searches.
    const STABLE_STAGE_FACTOR: f64 = 0.8;
    const MAX_STABLE_STAGES: i32 = 6;
    const MIN_SHARES: f64 = 1.5;
    const SHARES_FOR_RIVALS: f64 = 7.5;

    /// Hears of a stage that visited `nodes`, of which `first_nodes` were for its first move.
    pub fn update(&mut self, is_best_the_same: bool, first_nodes: u64, nodes: u64) {
        self.stable_stages = if is_best_the_same { self.stable_stages + 1 } else { 0 };
        self.rivals_share = nodes.saturating_sub(first_nodes) as f64 / nodes.max(1) as f64;
    }

    /// How many even shares of the clock the move deserves.
    fn shares(self) -> f64 {
        let stable_stages = self.stable_stages.min(Self::MAX_STABLE_STAGES);
        let contested = Self::MIN_SHARES + Self::SHARES_FOR_RIVALS * self.rivals_share;
        contested * Self::STABLE_STAGE_FACTOR.powi(stable_stages)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn doubt(stable_stages: usize, first_nodes: u64) -> Doubt {
        let mut doubt = Doubt::default();
        for is_same in [true, false].into_iter().chain(vec![true; stable_stages]) {
            doubt.update(is_same, first_nodes, 100);
        }
        doubt
    }

    #[test]
    fn a_game_clock_goes_to_the_moves_that_are_in_doubt() {
        let mut clock = Clock::UNLIMITED;
        clock.remaining = Some(Duration::from_secs(60));
        let plan = TimePlan::new(&clock, None, 50).unwrap();
        let share = plan.share.unwrap().as_secs_f64();
        let starts = [(9, 100), (9, 80), (3, 80), (0, 20)]
            .map(|(stages, nodes)| plan.last_start(doubt(stages, nodes)) / share);
        assert!(starts.is_sorted_by(|less, more| less < more), "{starts:?}");
        assert!(starts[0] < 0.5 && starts[3] > 1.5, "{starts:?}");
        assert!(plan.most < Duration::from_secs(15));
    }

    #[test]
    fn a_limit_for_one_move_is_used_however_settled_the_move_is() {
        let plan = TimePlan::new(&Clock::UNLIMITED, Some(Duration::from_secs(2)), 50).unwrap();
        assert_eq!(plan.last_start(doubt(9, 100)), 2.0);
    }
}
