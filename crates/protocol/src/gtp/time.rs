//! Clocks in GTP, which knows main time and Canadian overtime, in whole seconds.

use std::time::Duration;

use plywood_game::Clock;

/// A clock as a program is told it.
#[derive(Debug, PartialEq)]
pub(super) struct Announcement {
    /// The command that sets the clock up.
    pub settings: String,
    /// The arguments of `time_left`, after the colour.
    pub left: String,
    /// The time of each move, or `None` for main time. The clock is set up again if this changes.
    pub period: Option<Duration>,
}

impl Announcement {
    /// In plain GTP, which has a limit for the game or for each move but not both. Of the two, the
    /// program is told the tighter. An increment shows only in the time that is left.
    ///
    /// Edax reads the time of a move from the main time. So a program that `hears_time_left` has
    /// the period there too, and then learns that its main time is spent.
    pub fn standard(clock: &Clock, hears_time_left: bool) -> Self {
        /// Spending this share of what is left at each move never runs the clock out.
        const MOVES_AHEAD: u32 = 30;

        // 0 would mean "no limit" to many programs, so a fraction of a second has to go up to 1.
        let whole = |time: Duration| time.as_secs().max(1);
        let period = match (clock.per_move, clock.remaining) {
            (Some(limit), Some(remaining)) => {
                let share = (remaining / MOVES_AHEAD + clock.increment).min(remaining / 2);
                (share >= limit || share.as_secs() > 0).then(|| whole(share.min(limit)))
            }
            (limit, _) => limit.map(whole),
        };
        let main = clock.remaining.map_or(0, whole);
        let (settings, left) = match period {
            Some(period) => {
                let main = if hears_time_left { period } else { 0 };
                (format!("time_settings {main} {period} 1"), format!("{period} 1"))
            }
            None => (format!("time_settings {main} 0 0"), format!("{main} 0")),
        };
        Self { settings, left, period: period.map(Duration::from_secs) }
    }

    /// In KataGo's extension, which has fractions, increments and both limits at once.
    pub fn katago(clock: &Clock) -> Self {
        let write = |time: Duration| format!("{:.3}", time.as_secs_f64());
        let increment = write(clock.increment);
        let (kind, left) = match (clock.remaining.map(write), clock.per_move.map(write)) {
            (Some(main), Some(limit)) => {
                (format!("fischer-capped {main} {increment} -1 {limit}"), format!("{main} 0"))
            }
            (Some(main), None) => (format!("fischer {main} {increment}"), format!("{main} 0")),
            (None, limit) => {
                let limit = limit.unwrap_or_default();
                (format!("canadian 0 {limit} 1"), format!("{limit} 1"))
            }
        };
        let period = clock.per_move.filter(|_| clock.remaining.is_none());
        Self { settings: format!("kata-time_settings {kind}"), left, period }
    }
}

/// One side's time, as an engine keeps it. A controller need not send `time_left`, so the engine
/// counts down for itself in between.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timer {
    /// The time of one period of overtime, and the stones to be played in it.
    overtime: Option<(Duration, u32)>,
    /// The time left and the stones to be played in it, of which main time has 0.
    pub left: Option<(Duration, u32)>,
    /// The clock for the next move only, from a controller that can say it exactly.
    pub exact: Option<Clock>,
}

impl Timer {
    /// A timer at the start of a game, from the arguments of `time_settings`.
    pub fn new(main: Duration, period: Duration, stones: u32) -> Self {
        let overtime = (!period.is_zero()).then_some((period, stones));
        match overtime {
            Some((_, 0)) => Self::default(),
            None if main.is_zero() => Self::default(),
            _ => Self { overtime, left: Some((main, 0)), exact: None },
        }
    }

    /// What the next move may take.
    pub fn clock(&self) -> Clock {
        let per_move = |time| Clock { per_move: Some(time), ..Clock::UNLIMITED };
        let increment = self.overtime.map_or(Duration::ZERO, |(period, stones)| period / stones);
        self.exact.unwrap_or(match self.left {
            None => Clock::UNLIMITED,
            Some((time, stones @ 1..)) => per_move(time / stones),
            Some((main, 0)) if main <= increment => per_move(main + increment),
            // Overtime is still to come, so each move can count on its share of a period.
            Some((main, 0)) => {
                Clock { per_move: None, remaining: Some(main + increment), increment }
            }
        })
    }

    /// Takes the time of one move off.
    pub fn spend(&mut self, elapsed: Duration) {
        self.exact = None;
        self.left = self.left.map(|left| match (left, self.overtime) {
            ((main, 0), Some(overtime)) if elapsed >= main => {
                self.after_stone(overtime, elapsed - main)
            }
            ((main, 0), _) => (main.saturating_sub(elapsed), 0),
            (period, _) => self.after_stone(period, elapsed),
        });
    }

    fn after_stone(&self, (time, stones): (Duration, u32), elapsed: Duration) -> (Duration, u32) {
        match stones {
            1 => self.overtime.unwrap_or((time, 1)),
            _ => (time.saturating_sub(elapsed), stones - 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn main_time_runs_into_periods_that_renew_themselves() {
        let mut timer = Timer::new(10 * SECOND, 6 * SECOND, 3);
        let mut limit_after = |seconds: u32| {
            timer.spend(seconds * SECOND);
            timer.clock().limit().unwrap().as_secs()
        };
        assert_eq!([4, 8, 1, 2].map(&mut limit_after), [8, 2, 3, 2]);
    }

    #[test]
    fn plain_gtp_is_told_the_tighter_of_two_limits() {
        let told = |remaining: u32| {
            let (per_move, remaining) = (Some(5 * SECOND), Some(remaining * SECOND));
            Announcement::standard(&Clock { per_move, remaining, ..Clock::UNLIMITED }, true).left
        };
        assert_eq!([600, 90, 20].map(told), ["5 1", "3 1", "20 0"]);
    }

    #[test]
    fn a_period_with_no_stones_is_no_limit() {
        assert_eq!(Timer::new(SECOND, SECOND, 0).clock(), Clock::UNLIMITED);
        assert_eq!(Timer::new(SECOND, Duration::ZERO, 0).clock().remaining, Some(SECOND));
    }
}
