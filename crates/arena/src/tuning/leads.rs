use std::path::Path;

use plywood_game::Stop;

use crate::folder::logged_games;
use crate::{Entry, MatchError};

/// For each duel so far, the wins less the losses of its first side.
pub(super) struct Leads {
    games_per_duel: u64,
    by_duel: Vec<i64>,
}

impl Leads {
    pub(super) fn logged_in(
        folder: &Path,
        games_per_duel: u64,
        stop: &Stop,
    ) -> Result<Self, MatchError> {
        let mut leads = Self { games_per_duel, by_duel: Vec::new() };
        for entry in logged_games(folder)? {
            leads.count(&entry?);
            if stop.is_requested() {
                return Err(MatchError::Stopped);
            }
        }
        Ok(leads)
    }

    pub(super) fn count(&mut self, entry: &Entry) {
        let duel = (entry.number / self.games_per_duel) as usize;
        self.by_duel.resize(self.by_duel.len().max(duel + 1), 0);
        let margin = entry.host_margin();
        self.by_duel[duel] += i64::from(margin > 0.0) - i64::from(margin < 0.0);
    }

    /// The leads of the duels that the games from `first` to `end` make up.
    pub(super) fn of_games(&self, first: u64, end: u64) -> &[i64] {
        let first_duel = (first / self.games_per_duel) as usize;
        let end_duel = end.div_ceil(self.games_per_duel) as usize;
        &self.by_duel[first_duel..end_duel]
    }
}
