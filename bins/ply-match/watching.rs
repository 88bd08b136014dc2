//! Following the games of `run` and `tune` as they are played.

use anyhow::Result;
use plywood::{Progress, warn};
use plywood_arena::{Entry, MatchError, Standings, progress_note};
use plywood_match_plan::as_flags;
use plywood_registry::Error;

/// Later forfeits are only counted, so that a broken engine does not bury the results.
const ANNOUNCED_FORFEITS: u64 = 10;

pub fn watch(progress: &Progress, standings: &Standings, game: Option<&Entry>) {
    progress.set(standings.games(), standings.scheduled_games());
    // After each of the first games, and then ever more rarely: there may be 100,000 a second.
    if standings.games().is_multiple_of(1 + standings.games() / 1000) {
        progress.describe(progress_note(standings));
    }
    if let Some(game) = game {
        announce_forfeit(progress, standings, game);
    }
}

pub fn announce_forfeit(progress: &Progress, standings: &Standings, game: &Entry) {
    let is_early = standings.total_forfeits() <= ANNOUNCED_FORFEITS;
    if game.forfeiter().is_some() && is_early {
        progress.suspend(|| warn(game));
    }
}

/// A stop that came before there was anything to show is no error.
pub fn unless_stopped<T>(result: Result<T, Error>) -> Result<Option<T>> {
    match result {
        Err(Error::Match(MatchError::Stopped)) => Ok(None),
        other => other.map(Some).map_err(as_flags),
    }
}
