//! Joins the two games from one opening, whatever the order in which they end.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::Entry;

/// The games whose twins are still to come, by the number of their pair.
#[derive(Clone, Debug, Default)]
pub(crate) struct Unpaired<T>(HashMap<u64, T>);

impl<T> Unpaired<T> {
    /// Takes in what is known of the game of this `number`, and gives its pair once that is whole.
    pub(crate) fn pair(&mut self, number: u64, game: T) -> Option<[T; 2]> {
        match self.0.remove(&(number / 2)) {
            Some(twin) => Some([twin, game]),
            None => self.0.insert(number / 2, game).and(None),
        }
    }

    pub(crate) fn into_games(self) -> impl Iterator<Item = T> {
        self.0.into_values()
    }
}

/// The same for games that are the same move for move, in the same `setting`: who had which colour.
pub(crate) fn fingerprint(entry: &Entry, setting: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    (setting, &entry.start, &entry.moves).hash(&mut hasher);
    hasher.finish()
}
