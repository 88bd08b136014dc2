//! The folders of a match's shards, read as one match.

use std::path::{Path, PathBuf};
use std::time::Duration;

use plywood_files::{FileError, Shard};

use super::log::{Bookmark, LogLines};
use super::merge::{Names, join};
use super::order::Order;
use super::{LOG_FILE, read_settings};
use crate::{Entry, Settings, Sprt, Standings};

/// Without a test it counts every game. With one it counts them in the order of one process, up to the
/// first that is missing.
#[derive(Debug)]
pub(crate) struct ShardReader {
    pub(crate) standings: Standings,
    parts: Vec<Part>,
    names: Names,
    /// The games of the standings, in the order in which they were counted.
    counted: Vec<Place>,
    order: Order<Place>,
    /// The first pair that was given up on.
    first_skipped: Option<u64>,
    /// Whether the test is the match's own, which then ends at the verdict.
    is_own_test: bool,
    /// The most that any game has taken.
    pub(crate) longest_game: Duration,
}

#[derive(Debug)]
struct Part {
    folder: PathBuf,
    /// As the folder has them.
    settings: Settings,
    end: Bookmark,
}

/// A shard, and where a game begins in its log.
#[derive(Clone, Copy, Debug)]
struct Place(usize, Bookmark);

impl ShardReader {
    /// Follows the shard in `first`, and has counted nothing yet. A `test` replaces its own.
    pub(crate) fn new(first: &Path, test: Option<Sprt>) -> Result<Self, FileError> {
        let stored = read_settings(first)?;
        let sprt = test.or(stored.sprt);
        let whole = Settings { shard: Shard::WHOLE, sprt, ..stored.clone() };
        let standings = Standings::new(whole).map_err(|cause| FileError::new(first, cause))?;
        Ok(Self {
            order: Order::new(stored.games),
            first_skipped: None,
            names: Names::of(standings.settings()),
            standings,
            is_own_test: sprt == stored.sprt,
            parts: vec![Part {
                folder: first.to_owned(),
                settings: stored,
                end: Bookmark::default(),
            }],
            counted: Vec::new(),
            longest_game: Duration::ZERO,
        })
    }

    /// Follows another shard too, if it is of the same match.
    pub(crate) fn add(&mut self, folder: &Path, may_change: bool) -> Result<(), FileError> {
        let (settings, first) = (read_settings(folder)?, &self.parts[0]);
        let whole = |part: &Settings| Settings {
            shard: Shard::WHOLE,
            allow_changed_players: may_change,
            ..part.clone()
        };
        let (shard, usual, name) = (settings.shard, first.settings.shard, first.folder.display());
        if shard.count() != usual.count() {
            let cause = format_args!("is shard {shard}, but {name} is shard {usual}");
            return Err(FileError::new(folder, cause));
        }
        join(&mut whole(&first.settings), whole(&settings)).map_err(|cause| {
            FileError::new(folder, format_args!("has other settings than {name}: {cause}"))
        })?;
        self.parts.push(Part { folder: folder.to_owned(), settings, end: Bookmark::default() });
        Ok(())
    }

    pub(crate) fn follows(&self, folder: &Path) -> bool {
        self.parts.iter().any(|part| part.folder == folder)
    }

    /// Whether each folder still holds what has been read of it.
    pub(super) fn is_current(&self) -> bool {
        self.parts.iter().all(|Part { folder, settings, end }| {
            let length = folder.join(LOG_FILE).metadata().map_or(0, |it| it.len());
            length >= end.offset && read_settings(folder).is_ok_and(|now| now == *settings)
        })
    }

    /// Counts what has been logged since the last look.
    pub(crate) fn refresh(&mut self) -> Result<(), FileError> {
        (0..self.parts.len()).try_for_each(|part| self.read(part))?;
        self.count_in_order()
    }

    /// Under a test that the match did not have, counts the games after a missing one too, though not
    /// towards a verdict.
    pub(super) fn count_the_rest(&mut self) -> Result<(), FileError> {
        let missing = self.order.next;
        while !self.is_own_test && self.order.skip() {
            self.first_skipped = Some(missing);
            self.standings.is_in_order = false;
            self.count_in_order()?;
        }
        Ok(())
    }

    /// The first pair that no shard has played, and the one after the last that any has.
    pub(crate) fn open_pairs(&self) -> std::ops::Range<u64> {
        self.order.next..self.order.end()
    }

    pub(crate) fn has_pair(&self, pair: u64) -> bool {
        self.order.has(pair)
    }

    /// The number of the first game that is missing before later ones, and the shard that owns it.
    pub(super) fn gap(&self) -> Option<(u64, Shard)> {
        let open = self.open_pairs();
        let pair = self.first_skipped.or((!open.is_empty()).then_some(open.start))?;
        let count = self.parts[0].settings.shard.count();
        Some((2 * pair, Shard::new((pair % u64::from(count)) as u32, count)?))
    }

    pub(super) fn games_from(
        &self,
        skipped: u64,
    ) -> impl Iterator<Item = Result<Entry, FileError>> + use<> {
        let folders = Vec::from_iter(self.parts.iter().map(|part| part.folder.clone()));
        let places = self.counted.get(skipped as usize..).unwrap_or_default().to_vec();
        let names = self.names.clone();
        places
            .into_iter()
            .map(move |Place(part, start)| Ok(names.in_game(game_at(&folders[part], start)?)))
    }

    fn read(&mut self, part: usize) -> Result<(), FileError> {
        let Part { folder, settings, end } = &self.parts[part];
        let shard = settings.shard;
        let mut lines = LogLines::open(&folder.join(LOG_FILE), *end)?;
        while let Some(entry) = lines.next() {
            let (entry, place) = (entry?, Place(part, self.parts[part].end));
            let time = Duration::try_from_secs_f64(entry.seconds.iter().sum());
            self.longest_game = self.longest_game.max(time.unwrap_or_default());
            if self.standings.settings().sprt.is_some() {
                // The shard that owns the pair comes first, and any two readers agree on the others.
                let stranger = if shard.owns(entry.number / 2) { 0 } else { shard.index() + 1 };
                self.order.push(entry.number, (stranger as usize) << 20 | part, place);
            } else if !self.standings.has(entry.number) {
                self.count(place, entry).map_err(|cause| lines.error(cause))?;
            }
            self.parts[part].end = lines.bookmark;
        }
        Ok(())
    }

    fn count_in_order(&mut self) -> Result<(), FileError> {
        while !(self.is_own_test && self.standings.is_finished())
            && let Some(pair) = self.order.pop()
        {
            for place in pair {
                let counted = self.count(place, game_at(&self.parts[place.0].folder, place.1)?);
                counted.map_err(|cause| FileError::new(&self.parts[place.0].folder, cause))?;
            }
        }
        Ok(())
    }

    fn count(&mut self, place: Place, entry: Entry) -> Result<(), String> {
        self.standings.add(&self.names.in_game(entry))?;
        self.counted.push(place);
        Ok(())
    }
}

fn game_at(folder: &Path, start: Bookmark) -> Result<Entry, FileError> {
    let log = folder.join(LOG_FILE);
    let entry = LogLines::open(&log, start)?.next();
    entry.ok_or_else(|| FileError::new(&log, "has been cut short"))?
}
