//! Samples that no self-play made: positions that were scored elsewhere.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use plywood_files::{FileError, Shard, check_output};
use plywood_othello::{ScoredPosition, has_positions, read_scored_positions};

use super::append::write_whole;
use super::file::{FORMAT, NEW_FILE, Reader};
use super::header::{Header, JobSettings};
use super::{SampleGame, Summary};

/// Writes a sample file, whole or not at all. It replaces no samples of self-play.
pub fn write(path: &Path, games: Vec<SampleGame>) -> Result<Summary, FileError> {
    if !(path.is_file()
        && Reader::open(path).is_ok_and(|old| old.header.settings == JobSettings::LOOSE))
    {
        check_output(path, NEW_FILE, None::<&Path>)?;
    }
    let header =
        Header { settings: JobSettings::LOOSE, games: games.len() as u64, shard: Shard::WHOLE };
    write_whole(path, &header, games.into_iter().map(Ok))
}

/// The scored positions in a file, unless it is a sample file or a pipe, which cannot be read twice.
pub(super) fn read(path: &Path) -> Result<Option<Vec<SampleGame>>, FileError> {
    let mut start = Vec::new();
    let is_other = path.is_file()
        && File::open(path)
            .and_then(|file| file.take(FORMAT.magic.len() as u64).read_to_end(&mut start))
            .is_ok()
        && !FORMAT.magic.starts_with(&start);
    if !is_other || !has_positions(path)? {
        return Ok(None);
    }
    let scored = |ScoredPosition { line, position, score, game, .. }| {
        let score = score.ok_or_else(|| FileError::at_line(path, line, "has no score"))?;
        Ok((position.board, score, game))
    };
    let positions: Result<Vec<_>, _> =
        read_scored_positions(path)?.into_iter().map(scored).collect();
    positions.map(|positions| Some(SampleGame::gather(positions)))
}
