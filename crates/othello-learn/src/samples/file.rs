//! The sample file, which is read as a stream and grows by appending.
//!
//! Version 2 is an envelope that holds the [`Header`] as a line of JSON, and then the games, each
//! followed by its own CRC-32. A run that was killed may leave a last game cut short, which counts
//! as not yet played. Version 3 is the same, but a game may be a list of positions; self-play has no
//! need of it. Version 1 has the games inside the envelope, after the header.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use crc32fast::Hasher;
use plywood_files::{FileError, Format, FormatError, OutputKind, display_name};
use serde::Serialize;

use super::SampleGame;
use super::header::{Header, JobSettings};

pub(super) const FORMAT: Format = Format { name: "sample file", magic: *b"PLYSAMPL", version: 2 };
const FORMAT_WITH_LISTS: Format = Format { version: 3, ..FORMAT };

/// Samples took long to make, so only the job that they are of may write over them.
pub(super) const NEW_FILE: OutputKind = OutputKind { name: "samples", recognises: |_| false };

/// The magic, the version and the payload's length.
const PREFIX_BYTES: usize = 20;
const CHECKSUM_BYTES: usize = 4;
const LONGEST_HEADER: u64 = 4096;

/// What a sample file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Summary {
    /// How many games.
    pub games: u64,
    /// How many labelled positions.
    pub samples: u64,
    /// How many games an interrupted job has still to play.
    pub unplayed: u64,
}

impl Summary {
    pub(super) fn before_any_game(header: &Header) -> Self {
        Self { games: 0, samples: 0, unplayed: header.planned() }
    }

    pub(super) fn add(&mut self, game: &SampleGame) {
        self.games += 1;
        self.samples += game.len() as u64;
        self.unplayed = self.unplayed.saturating_sub(1);
    }
}

/// What a file starts with.
pub(super) fn header_bytes(header: &Header) -> Vec<u8> {
    let mut line = serde_json::to_vec(header).expect("a header is plain data");
    line.push(b'\n');
    let format = if header.settings == JobSettings::LOOSE { FORMAT_WITH_LISTS } else { FORMAT };
    format.seal(&line)
}

/// What is appended for a game.
pub(super) fn game_bytes(game: &SampleGame) -> Vec<u8> {
    let mut bytes = game.to_bytes();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

enum Fault {
    Io(io::Error),
    Format(FormatError),
    Game(u64),
}

impl Fault {
    fn in_file(self, path: &Path) -> FileError {
        match self {
            Self::Io(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
                FileError::new(path, FormatError::Truncated(FORMAT.name))
            }
            Self::Io(cause) => FileError::unreadable(path, cause),
            Self::Format(cause) => FileError::new(path, cause),
            Self::Game(number) => FileError::new(
                path,
                format_args!("is a damaged {}: game {number} has been altered", FORMAT.name),
            ),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(cause: io::Error) -> Self {
        Self::Io(cause)
    }
}

/// The games of a file, one by one.
pub(super) struct Reader {
    path: PathBuf,
    source: BufReader<Box<dyn Read>>,
    pub header: Header,
    /// Of the games read so far.
    pub summary: Summary,
    /// Where the next game starts.
    pub offset: u64,
    /// In version 1, where the games end, and the checksum of all that has been read.
    envelope: Option<(u64, Hasher)>,
    is_finished: bool,
}

impl Reader {
    /// Reads the header of the file at `path`, or of standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Self::try_open(path).map_err(|fault| fault.in_file(path))
    }

    /// Whether games can be appended to the file as it is.
    pub fn is_current(&self) -> bool {
        self.envelope.is_none()
    }

    /// What to tell the user if the file has ended before its job would.
    pub fn shortfall(&self) -> Option<String> {
        let Summary { games, unplayed, .. } = self.summary;
        (self.is_finished && unplayed > 0).then(|| {
            format!(
                "{}: has only {games} of its {} games: its job is unfinished, or the file is cut short",
                display_name(&self.path),
                games + unplayed
            )
        })
    }

    /// The bytes that follow each game.
    pub fn gap(&self) -> usize {
        if self.is_current() { CHECKSUM_BYTES } else { 0 }
    }

    fn try_open(path: &Path) -> Result<Self, Fault> {
        let source: Box<dyn Read> =
            if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut source = BufReader::new(source);
        let mut bytes = Vec::new();
        source.by_ref().take(PREFIX_BYTES as u64).read_to_end(&mut bytes)?;
        source.by_ref().take(LONGEST_HEADER).read_until(b'\n', &mut bytes)?;
        let line_end = bytes.len();
        let envelope = match version_1_length(&bytes) {
            Some(length) => {
                let mut checksum = Hasher::new();
                checksum.update(&bytes);
                Some((length.saturating_add(PREFIX_BYTES as u64), checksum))
            }
            None => {
                source.by_ref().take(CHECKSUM_BYTES as u64).read_to_end(&mut bytes)?;
                FORMAT_WITH_LISTS
                    .open(&bytes)
                    .or_else(|_| FORMAT.open(&bytes))
                    .map_err(Fault::Format)?;
                None
            }
        };
        let line = &bytes[PREFIX_BYTES..line_end];
        let header = serde_json::from_slice(line).map_err(|_| Fault::Format(FORMAT.malformed()))?;
        Ok(Self {
            path: path.to_owned(),
            source,
            header,
            summary: Summary::before_any_game(&header),
            offset: bytes.len() as u64,
            envelope,
            is_finished: false,
        })
    }

    fn read_game(&mut self) -> Result<Option<SampleGame>, Fault> {
        if let Some((_, checksum)) = self.envelope.as_ref().filter(|(end, _)| self.offset >= *end) {
            let mut stored = [0; CHECKSUM_BYTES];
            self.source.read_exact(&mut stored)?;
            let is_whole = stored == checksum.clone().finalize().to_le_bytes();
            return match is_whole && self.source.fill_buf()?.is_empty() {
                true => Ok(None),
                false => Err(Fault::Format(FormatError::Altered(FORMAT.name))),
            };
        }
        let gap = self.gap();
        let bytes = match SampleGame::read_bytes(&mut self.source, gap) {
            Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof && self.is_current() => {
                return Ok(None);
            }
            bytes => bytes?,
        };
        let (encoded, stored) = bytes.split_at(bytes.len() - gap);
        let is_intact = match &mut self.envelope {
            Some((_, checksum)) => {
                checksum.update(encoded);
                true
            }
            None => stored == crc32fast::hash(encoded).to_le_bytes(),
        };
        let game =
            SampleGame::from_bytes(encoded).filter(|_| is_intact && self.summary.unplayed > 0);
        let game = game.ok_or(Fault::Game(self.summary.games + 1))?;
        self.summary.add(&game);
        self.offset += bytes.len() as u64;
        Ok(Some(game))
    }
}

/// The length of the payload, if `bytes` are the start of a file of version 1.
fn version_1_length(bytes: &[u8]) -> Option<u64> {
    let rest = bytes.strip_prefix(&FORMAT.magic)?.strip_prefix(&1_u32.to_le_bytes())?;
    Some(u64::from_le_bytes(*rest.first_chunk()?))
}

impl Iterator for Reader {
    type Item = Result<SampleGame, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_finished {
            return None;
        }
        let game = self.read_game().map_err(|fault| fault.in_file(&self.path)).transpose();
        self.is_finished = !matches!(game, Some(Ok(_)));
        game
    }
}
