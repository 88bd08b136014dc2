use std::time::Duration;

use plywood_game::Clock;
use serde::{Deserialize, Serialize};
use serde_with::{serde_as, serde_conv};

/// How the reason for a loss on time begins.
pub(crate) const OUT_OF_TIME: &str = "ran out of time";

// This rounds. `DurationSecondsWithFrac` truncates, and would read 4.1 back as 4.099999999.
serde_conv!(Seconds, Duration, Duration::as_secs_f64, Duration::try_from_secs_f64);

/// The time that each player has. The default sets no limit.
#[serde_as]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    /// The most that one move may take.
    #[serde_as(as = "Option<Seconds>")]
    pub move_time: Option<Duration>,
    /// The time for all of a player's moves.
    #[serde_as(as = "Option<Seconds>")]
    pub game_time: Option<Duration>,
    /// What each move adds to the game's time.
    #[serde_as(as = "Seconds")]
    pub increment: Duration,
    /// How far past its limit a move may come and still count, since pipes and schedulers take
    /// time that no player can control.
    #[serde_as(as = "Seconds")]
    pub time_margin: Duration,
}

impl TimeControl {
    /// A time margin well above the delays of pipes and of a busy machine's scheduler.
    pub const USUAL_MARGIN: Duration = Duration::from_millis(100);

    /// Whether there is any limit.
    pub fn is_timed(&self) -> bool {
        self.start().limit().is_some()
    }

    /// A player's clock at the start of a game.
    pub fn start(&self) -> Clock {
        Clock { per_move: self.move_time, remaining: self.game_time, increment: self.increment }
    }

    /// Takes the time of one move off `clock`, or says how the move overstepped it.
    pub(crate) fn charge(&self, clock: &mut Clock, used: Duration) -> Result<(), String> {
        if let Some(limit) = clock.limit().filter(|&limit| used > limit + self.time_margin) {
            let (used, limit) = (used.as_secs_f64(), limit.as_secs_f64());
            return Err(format!("{OUT_OF_TIME}: took {used:.3} s of {limit:.3} s"));
        }
        clock.remaining = clock.remaining.map(|left| left.saturating_sub(used) + self.increment);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_forgives_and_the_increment_follows_the_move() {
        let ms = Duration::from_millis;
        let control = TimeControl {
            move_time: None,
            game_time: Some(ms(100)),
            increment: ms(10),
            time_margin: ms(5),
        };
        let mut clock = control.start();
        assert_eq!((control.charge(&mut clock, ms(60)), clock.remaining), (Ok(()), Some(ms(50))));
        assert_eq!((control.charge(&mut clock, ms(55)), clock.remaining), (Ok(()), Some(ms(10))));
        assert!(control.charge(&mut clock, ms(16)).unwrap_err().contains("out of time"));
    }
}
