use std::time::Duration;

use plywood_game::Clock;

/// What a specification may ask for, and the conditions in which its player will play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    /// Refuses whatever reads a file, starts a program or takes much memory or many threads.
    pub built_in_only: bool,
    /// A clock will run, so a search with no limit of its own goes by that and not by a default.
    pub timed: bool,
    /// The depth of a search that has no limit of its own, such as the one that a GUI has set.
    pub depth: Option<u32>,
    /// How long another program may take to start, or to move with no clock, if not the default.
    pub timeout: Option<Duration>,
    /// How late a move may be and still count, so that a program is not ended before that.
    pub time_margin: Duration,
    /// In a match, the clock that a player starts with unless its text gives it another.
    pub match_clock: Option<Clock>,
    /// If set, an engine whose text names no book has the built-in one, with this variety in discs.
    pub book_variety: Option<u32>,
}

impl Scope {
    /// For text from someone who may not use this machine's files, such as a visitor to a page.
    pub fn built_in() -> Self {
        Self { built_in_only: true, ..Self::default() }
    }

    /// The same for an opponent of people, which knows its openings and varies them.
    #[must_use]
    pub fn against_a_person(self) -> Self {
        Scope { book_variety: Some(4), ..self }
    }

    pub(crate) fn most_threads(&self) -> usize {
        if self.built_in_only { 4 } else { 1024 }
    }

    pub(crate) fn most_mebibytes(&self) -> usize {
        if self.built_in_only { 256 } else { 65_536 }
    }
}
