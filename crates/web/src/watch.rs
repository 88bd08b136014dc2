//! The folder of a match, or those of its shards. Each may not be there yet, and may be removed and made again.

use std::path::PathBuf;

use plywood_arena::{Entry, MatchReader};
use plywood_files::FileError;
use plywood_game::Side;
use serde::Deserialize;

pub(crate) struct Watch {
    folders: Vec<PathBuf>,
    followed: Option<Followed>,
}

pub(crate) struct Followed {
    pub reader: MatchReader,
    /// Of each game in the log, so that a filter reads no file.
    briefs: Vec<Brief>,
}

struct Brief {
    number: u64,
    players: [u8; 2],
    winner: Option<Side>,
    forfeiter: Option<Side>,
}

/// Which games are listed.
#[derive(Clone, Copy)]
pub(crate) struct Filter {
    pub player: Option<usize>,
    pub result: Option<Outcome>,
    /// Only games that were forfeited, and by the player if there is one.
    pub forfeit: bool,
}

/// A win or a loss is the player's, or else the first player's.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Outcome {
    Win,
    Loss,
    Draw,
    Black,
    White,
}

impl Watch {
    pub fn new(folders: Vec<PathBuf>) -> Result<Self, FileError> {
        if let Some(file) = folders.iter().find(|folder| folder.is_file()) {
            return Err(FileError::new(file, "is a file: expected the folder of a match"));
        }
        let mut watch = Self { folders, followed: None };
        watch.look()?;
        Ok(watch)
    }

    /// The match as it is now, if there is one.
    pub fn look(&mut self) -> Result<Option<&mut Followed>, FileError> {
        if !self.folders.iter().any(|folder| MatchReader::is_match(folder)) {
            self.followed = None;
        } else if let Some(Followed { reader, briefs }) = &mut self.followed {
            let recounts = reader.recounts;
            let refreshed = reader.refresh();
            if reader.recounts != recounts {
                briefs.clear();
            }
            refreshed?;
        } else {
            let reader = MatchReader::open_all(&self.folders, None)?;
            self.followed = Some(Followed { reader, briefs: Vec::new() });
        }
        Ok(self.followed.as_mut())
    }
}

impl Followed {
    /// The place in the log and the number of each game that `filter` admits.
    pub fn find(&mut self, filter: Filter) -> Result<Vec<(u64, u64)>, FileError> {
        let settings = self.reader.standings().settings();
        for entry in self.reader.games_from(self.briefs.len() as u64)? {
            let entry = entry?;
            let place = |side| settings.player_named(entry.name(side)).unwrap_or_default() as u8;
            self.briefs.push(Brief {
                number: entry.number,
                players: Side::BOTH.map(place),
                winner: Side::BOTH.into_iter().find(|side| side.signed(entry.margin) > 0.0),
                forfeiter: entry.forfeiter(),
            });
        }
        let admitted = (0..).zip(&self.briefs).filter(|(_, brief)| filter.admits(brief));
        Ok(admitted.map(|(place, brief)| (place, brief.number)).collect())
    }

    /// The games at these rising places.
    pub fn games_at(&self, places: &[u64]) -> Result<Vec<Entry>, FileError> {
        let mut games = Vec::new();
        for run in places.chunk_by(|earlier, later| earlier + 1 == *later) {
            for game in self.reader.games_from(run[0])?.take(run.len()) {
                games.push(game?);
            }
        }
        Ok(games)
    }
}

impl Filter {
    fn admits(self, brief: &Brief) -> bool {
        let seated = |side: &Side| usize::from(brief.players[side.index()]);
        let own = Side::BOTH.into_iter().find(|side| seated(side) == self.player.unwrap_or(0));
        let has_result = |result| match result {
            Outcome::Win => own.is_some() && brief.winner == own,
            Outcome::Loss => own.is_some() && brief.winner == own.map(|side| !side),
            Outcome::Draw => brief.winner.is_none(),
            Outcome::Black => brief.winner == Some(Side::Black),
            Outcome::White => brief.winner == Some(Side::White),
        };
        let is_forfeit = |side| self.player.is_none() || own == Some(side);
        (self.player.is_none() || own.is_some())
            && self.result.is_none_or(has_result)
            && (!self.forfeit || brief.forfeiter.is_some_and(is_forfeit))
    }
}
