use std::time::Duration;

/// Longer than any job, yet far from overflowing a clock that it is added to.
const MAX_SECONDS: f64 = 1e9;

/// Reads a positive number of seconds, as a user gives a time limit.
pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds) if seconds > 0.0 && seconds <= MAX_SECONDS => {
            Ok(Duration::from_secs_f64(seconds))
        }
        _ => Err(format!("expected seconds above 0 and up to {MAX_SECONDS:e}, such as 0.5 or 60")),
    }
}
