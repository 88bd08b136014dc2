//! Reading samples: whole, or as blocks in any order, for training on more than fits in memory.

use std::fs::File;
use std::io::{self, BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use plywood_files::FileError;
use plywood_game::mix;

use super::file::Reader;
use super::{SampleGame, loose};

/// Some 200 kB: long enough to read quickly, and short enough to shuffle well.
const BLOCK_GAMES: usize = 1024;

/// Some games that follow each other in a file.
pub(crate) struct Block {
    pub games: usize,
    /// A hash of their contents.
    pub fingerprint: u64,
    source: Source,
}

enum Source {
    File {
        path: PathBuf,
        offset: u64,
        gap: usize,
    },
    /// A pipe cannot be read twice, and text has no blocks.
    Memory(Vec<SampleGame>),
}

/// Checks the file at `path`, and gives its first `games` in blocks. `warn` is told if it has fewer
/// than those, and than its job.
pub(crate) fn blocks<'a>(
    path: &'a Path,
    games: usize,
    warn: &'a mut dyn FnMut(&str),
) -> Result<Box<dyn Iterator<Item = Result<Block, FileError>> + 'a>, FileError> {
    if let Some(mut positions) = loose::read(path)? {
        positions.truncate(games);
        let in_memory = |games: &[SampleGame]| {
            Ok(Block {
                games: games.len(),
                fingerprint: fingerprint(games),
                source: Source::Memory(games.to_vec()),
            })
        };
        let blocks: Vec<_> = positions.chunks(BLOCK_GAMES).map(in_memory).collect();
        return Ok(Box::new(blocks.into_iter()));
    }
    let mut reader = Reader::open(path)?;
    let is_file = path != "-" && path.is_file();
    let mut next_block = move || {
        let place =
            Source::File { path: path.to_owned(), offset: reader.offset, gap: reader.gap() };
        let wanted = BLOCK_GAMES.min(games - reader.summary.games as usize);
        let games: Vec<_> = reader.by_ref().take(wanted).collect::<Result<_, _>>()?;
        let block = Block {
            games: games.len(),
            fingerprint: fingerprint(&games),
            source: if is_file { place } else { Source::Memory(games) },
        };
        if let Some(shortfall) = reader.shortfall().filter(|_| block.games == 0) {
            warn(&shortfall);
        }
        Ok((block.games > 0).then_some(block))
    };
    Ok(Box::new(std::iter::from_fn(move || next_block().transpose())))
}

/// The games of some sample files, or of files of scored positions. `warn` is told of each file
/// that has only a part of its job's games.
pub fn read(paths: &[PathBuf], mut warn: impl FnMut(&str)) -> Result<Vec<SampleGame>, FileError> {
    let mut games = Vec::new();
    for path in paths {
        if let Some(positions) = loose::read(path)? {
            games.extend(positions);
            continue;
        }
        let mut reader = Reader::open(path)?;
        reader.by_ref().try_for_each(|game| game.map(|game| games.push(game)))?;
        if let Some(shortfall) = reader.shortfall() {
            warn(&shortfall);
        }
    }
    Ok(games)
}

impl Block {
    pub fn read(&self) -> Result<Vec<SampleGame>, FileError> {
        let (path, offset, gap) = match &self.source {
            Source::Memory(games) => return Ok(games.clone()),
            Source::File { path, offset, gap } => (path, *offset, *gap),
        };
        match self.read_from(path, offset, gap) {
            Ok(games) if fingerprint(&games) == self.fingerprint => Ok(games),
            Ok(_) => Err(FileError::new(path, "has changed since the training began")),
            Err(cause) => Err(FileError::new(path, format_args!("cannot be read again: {cause}"))),
        }
    }

    fn read_from(&self, path: &Path, offset: u64, gap: usize) -> io::Result<Vec<SampleGame>> {
        let mut file = BufReader::new(File::open(path)?);
        file.seek(SeekFrom::Start(offset))?;
        let mut games = Vec::new();
        for _ in 0..self.games {
            let bytes = SampleGame::read_bytes(&mut file, gap)?;
            games.extend(SampleGame::from_bytes(&bytes[..bytes.len() - gap]));
        }
        Ok(games)
    }
}

fn fingerprint(games: &[SampleGame]) -> u64 {
    games.iter().fold(0, |hash, game| mix(hash) ^ u64::from(crc32fast::hash(&game.to_bytes())))
}
