//! One test on many machines: what a shard plays next, given the logs of all.
//!
//! A shard plays its own pairs, and looks for the others in the folders beside its own. The test takes
//! the pairs in order, so one that is overdue holds it up. Any shard can play any pair, and so another
//! does: first one that its number picks, and then all.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use plywood_files::{FileError, Shard};
use plywood_game::Stop;

use crate::folder::{MatchReader, ShardReader};
use crate::{Settings, Standings};

/// The least time between two looks at the logs. They also get at most a tenth of all the time.
const POLL: Duration = Duration::from_millis(100);

/// A pair is overdue so long after this shard went past it, and so many of the longest game.
const LEAST_PATIENCE: Duration = Duration::from_secs(2);
const PATIENCE_IN_GAMES: u32 = 4;

/// The numbers of the pairs that one shard is to play, until the test is over.
pub(crate) struct SharedTest<'a> {
    reader: ShardReader,
    folder: &'a Path,
    settings: &'a Settings,
    stop: &'a Stop,
    /// The folders beside it that hold other matches.
    strangers: HashSet<PathBuf>,
    next_look: Instant,
    /// Its next pair.
    own: u64,
    /// What that was at each recent look.
    marks: VecDeque<(Instant, u64)>,
    /// The pairs that it has handed out, and that do not count yet.
    begun: BTreeSet<u64>,
    /// Other shards' pairs that it is to play first.
    overdue: VecDeque<u64>,
    pub failure: Option<FileError>,
}

impl<'a> SharedTest<'a> {
    /// Reads all the logs from their start, as any reader of them would.
    pub fn open(
        folder: &'a Path,
        settings: &'a Settings,
        stop: &'a Stop,
    ) -> Result<Self, FileError> {
        let mut test = Self {
            reader: ShardReader::new(folder, None)?,
            folder,
            settings,
            stop,
            strangers: HashSet::new(),
            next_look: Instant::now(),
            own: settings.shard.index().into(),
            marks: VecDeque::new(),
            begun: BTreeSet::new(),
            overdue: VecDeque::new(),
            failure: None,
        };
        test.look()?;
        Ok(test)
    }

    /// The joint standings.
    pub fn standings(&self) -> &Standings {
        &self.reader.standings
    }

    fn pairs(&self) -> u64 {
        self.settings.games.div_ceil(2)
    }

    fn look(&mut self) -> Result<(), FileError> {
        let started = Instant::now();
        self.find_shards()?;
        self.reader.refresh()?;
        let (open, shard) = (self.reader.open_pairs(), self.settings.shard);
        // A shard whose pairs others are playing has fallen behind, and joins them at the front.
        if self.reader.has_pair(self.own) {
            self.own = first_own(shard, open.end);
        }
        self.begun = self.begun.split_off(&open.start);

        let patience = LEAST_PATIENCE + PATIENCE_IN_GAMES * self.reader.longest_game;
        self.marks.push_back((started, self.own.min(self.pairs())));
        while self.marks.get(1).is_some_and(|mark| mark.0.elapsed() > 2 * patience) {
            self.marks.pop_front();
        }
        let passed =
            |time| self.marks.iter().rfind(|mark| mark.0.elapsed() > time).map_or(0, |it| it.1);
        let (for_helper, for_all) = (passed(patience), passed(2 * patience));
        let is_due = |&pair: &u64| {
            let is_ours = pair < for_all || helper(shard.count(), pair) == shard.index();
            is_ours && self.is_open(pair)
        };
        self.overdue = (open.start..for_helper).filter(is_due).collect();
        self.next_look = Instant::now() + POLL.max(10 * started.elapsed());
        Ok(())
    }

    fn find_shards(&mut self) -> Result<(), FileError> {
        let own =
            self.folder.canonicalize().map_err(|it| FileError::unreadable(self.folder, it))?;
        let Some(parent) = own.parent() else { return Ok(()) };
        let entries = parent.read_dir().map_err(|cause| FileError::unreadable(parent, cause))?;
        let mut folders = Vec::from_iter(entries.flatten().map(|entry| entry.path()));
        folders.retain(|it| *it != own && !self.strangers.contains(it) && !self.reader.follows(it));
        folders.sort();
        for folder in folders.into_iter().filter(|it| MatchReader::is_match(it)) {
            if self.reader.add(&folder, self.settings.allow_changed_players).is_err() {
                self.strangers.insert(folder);
            }
        }
        Ok(())
    }

    fn is_open(&self, pair: u64) -> bool {
        !self.begun.contains(&pair) && !self.reader.has_pair(pair)
    }
}

impl Iterator for SharedTest<'_> {
    type Item = u64;

    /// Once its own pairs are used up, this waits for the others'.
    fn next(&mut self) -> Option<u64> {
        while !self.stop.is_requested() && self.failure.is_none() {
            if Instant::now() >= self.next_look {
                self.failure = self.look().err();
            }
            if self.standings().is_finished() {
                break;
            }
            let pair = if let Some(pair) = self.overdue.pop_front() {
                pair
            } else if self.own < self.pairs() {
                let after = self.own + u64::from(self.settings.shard.count());
                std::mem::replace(&mut self.own, after)
            } else if (self.reader.open_pairs().start..self.pairs()).any(|it| self.is_open(it)) {
                sleep(POLL / 4);
                continue;
            } else {
                break;
            };
            if self.is_open(pair) {
                self.begun.insert(pair);
                return Some(pair);
            }
        }
        None
    }
}

/// The first of a shard's pairs from `pair` on.
fn first_own(shard: Shard, pair: u64) -> u64 {
    let index = u64::from(shard.index());
    index + pair.saturating_sub(index).next_multiple_of(shard.count().into())
}

/// The shard that first stands in for the owner of a pair. An owner's pairs go to the others in turn.
fn helper(shards: u32, pair: u64) -> u32 {
    let shards = u64::from(shards);
    ((pair + 1 + pair / shards % (shards - 1)) % shards) as u32
}
