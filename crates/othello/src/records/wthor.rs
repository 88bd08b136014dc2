//! WTHOR: a header of 16 bytes, then 68 for each game, little-endian. Names are in two other
//! files with the same header, and a game holds indices into them.

use std::fs;
use std::path::Path;

use plywood_files::{MIB, read_bytes};

use super::collection::Entry;
use super::errors::{Cause, RecordsError};
use super::game::{GameRecord, Info, RecordedResult};
use super::replay::Replay;
use crate::{Move, Position, Square};

const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;
const PLAYER_BYTES: usize = 20;
const TOURNAMENT_BYTES: usize = 26;
const PLAYERS: &str = "jou";
const TOURNAMENTS: &str = "trn";

struct Header {
    games: usize,
    names: u16,
    year: u16,
    board_size: u8,
    is_solitaires: bool,
}

impl Header {
    /// There is no magic number, but no text begins with a date in binary and has these zeros.
    fn read(bytes: &[u8]) -> Option<Self> {
        let header: &[u8; HEADER_BYTES] = bytes.first_chunk()?;
        let [century, _, month, day, g0, g1, g2, g3, n0, n1, y0, y1, board_size, kind, ..] =
            *header;
        let is_date = matches!(century, 0 | 19..=21) && month <= 12 && day <= 31;
        (is_date && matches!(board_size, 0 | 8 | 10) && kind <= 1).then_some(Self {
            games: u32::from_le_bytes([g0, g1, g2, g3]) as usize,
            names: u16::from_le_bytes([n0, n1]),
            year: u16::from_le_bytes([y0, y1]),
            board_size,
            is_solitaires: kind == 1,
        })
    }
}

pub(super) fn recognises(bytes: &[u8]) -> bool {
    Header::read(bytes).is_some()
}

/// The games that are there. The header's count only says whether some are missing.
pub(super) fn games(
    bytes: &[u8],
    names: &NameLists,
) -> Result<impl Iterator<Item = Entry>, RecordsError> {
    let header = Header::read(bytes).ok_or(RecordsError::NoGames)?;
    if header.is_solitaires {
        return Err(RecordsError::Other("a WTHOR file of solitaires"));
    } else if header.games == 0 && header.names > 0 {
        return Err(RecordsError::Other("a WTHOR list of names, whose games are in .wtb files"));
    }
    let (mut games, rest) = bytes[HEADER_BYTES..].as_chunks::<GAME_BYTES>();
    let mut last = None;
    if header.board_size == 10 {
        games = &[];
        last = Some(Cause::Skipped("this game and all the others are on a 10x10 board".to_owned()));
    } else if games.len() < header.games || rest.len() > 1 {
        let promised = header.games;
        last =
            Some(Cause::Bad(format!("the file is cut off here; its header says {promised} games")));
    }
    let games = games.iter().map(move |game| read_game(game, header.year, names));
    Ok(games.chain(last.map(Err)).map(|game| (None, game)))
}

fn read_game(bytes: &[u8; GAME_BYTES], year: u16, names: &NameLists) -> Result<GameRecord, Cause> {
    let [t0, t1, b0, b1, w0, w1, black_discs, _perfect_play, ref codes @ ..] = *bytes;
    let length = codes.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1);
    let mut replay = Replay::new(Position::START);
    for (number, &code) in (1..).zip(&codes[..length]) {
        let [column, row] = [code % 10, code / 10].map(|it| usize::from(it.wrapping_sub(1)));
        let square = Square::at(column, row);
        let off_board = || Cause::Bad(format!("move {number}: {code} is not the code of a square"));
        replay.play(Move::Place(square.ok_or_else(off_board)?))?;
    }
    let name = |list: &[String], index| list.get(usize::from(u16::from_le_bytes(index))).cloned();
    Ok(replay.finish(Info {
        black: name(&names.players, [b0, b1]).unwrap_or_default(),
        white: name(&names.players, [w0, w1]).unwrap_or_default(),
        event: name(&names.tournaments, [t0, t1]).unwrap_or_default(),
        date: if year == 0 { String::new() } else { year.to_string() },
        verdict: (black_discs <= 64)
            .then(|| RecordedResult::normal(2 * i32::from(black_discs) - 64)),
    }))
}

/// The players of a WTHOR database, from its `.jou` file, and its tournaments, from its `.trn` file.
#[derive(Clone, Debug, Default)]
pub struct NameLists {
    players: Vec<String>,
    tournaments: Vec<String>,
}

impl NameLists {
    /// Whether a file of this name is such a list.
    pub fn is_list(file: &Path) -> bool {
        has_extension(file, PLAYERS) || has_extension(file, TOURNAMENTS)
    }

    /// Takes the names in a file, if it is a list. Games are of use without their names, so one
    /// that cannot be read is an empty one.
    pub fn add(&mut self, file: &Path, bytes: &[u8]) {
        if has_extension(file, PLAYERS) {
            self.players = read_list(bytes, PLAYER_BYTES);
        } else if has_extension(file, TOURNAMENTS) {
            self.tournaments = read_list(bytes, TOURNAMENT_BYTES);
        }
    }

    /// The lists in the folder of a file of games. Of two of a kind, the first by name counts.
    pub(super) fn beside(games: &Path) -> Self {
        let folder = fs::canonicalize(games).ok().and_then(|it| it.parent()?.read_dir().ok());
        let paths = folder.into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<_> = paths.filter(|path| Self::is_list(path)).collect();
        files.sort();
        let mut lists = Self::default();
        for file in files.iter().rev() {
            lists.add(file, &read_bytes(file, 2 * MIB).unwrap_or_default());
        }
        lists
    }
}

fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn read_list(bytes: &[u8], width: usize) -> Vec<String> {
    let names = if recognises(bytes) { &bytes[HEADER_BYTES..] } else { &[] };
    let latin1 =
        |name: &[u8]| name.iter().take_while(|&&it| it != 0).map(|&it| char::from(it)).collect();
    names.chunks_exact(width).map(latin1).collect()
}
