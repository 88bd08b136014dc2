//! Joining the shards of a job.

use std::path::{Path, PathBuf};

use plywood_files::{FileError, Shard, ShardError, check_output, display_name, is_same_file};

use super::append::write_whole;
use super::file::{NEW_FILE, Reader};
use super::header::Header;
use super::{SampleGame, Summary};

/// Why shards cannot be joined.
#[derive(Debug, thiserror::Error)]
pub enum MergeError {
    /// A file is damaged, unfinished or of another job.
    #[error(transparent)]
    File(#[from] FileError),
    /// A shard is missing or doubled.
    #[error(transparent)]
    Shards(#[from] ShardError),
}

/// Joins all the shards of a job into the very file that one process would have written.
pub fn merge(paths: &[PathBuf], out: &Path) -> Result<Summary, MergeError> {
    let mut shards: Vec<(Header, Vec<SampleGame>)> = Vec::new();
    for path in paths {
        let mut reader = Reader::open(path)?;
        let games = reader.by_ref().collect::<Result<_, _>>()?;
        let Reader { header, summary: Summary { unplayed, .. }, .. } = reader;
        if let Some(difference) = shards.first().and_then(|(first, _)| header.job_difference(first))
        {
            let first = display_name(&paths[0]);
            let cause = format!("was made with other settings than {first}: {difference}");
            return Err(FileError::new(path, cause).into());
        }
        if unplayed > 0 {
            let cause =
                format!("shard {} has {unplayed} games still to play; run it again", header.shard);
            return Err(FileError::new(path, cause).into());
        }
        shards.push((header, games));
    }
    let names = paths.iter().map(|path| display_name(path));
    let named: Vec<_> = names.zip(shards.iter().map(|(header, _)| header.shard)).collect();
    Shard::check_complete(&named)?;

    shards.sort_by_key(|(header, _)| header.shard.index());
    let header = Header { shard: Shard::WHOLE, ..shards[0].0 };
    check_out(out, paths, &header)?;
    let mut shards: Vec<_> = shards.into_iter().map(|(_, games)| games.into_iter()).collect();
    let games = (0..shards.len()).cycle().map_while(|shard| shards[shard].next());
    Ok(write_whole(out, &header, games.map(Ok))?)
}

/// Only the games that `header` plans, or the first of them, may be written over.
fn check_out(out: &Path, shards: &[PathBuf], header: &Header) -> Result<(), FileError> {
    let is_own = |old: Reader| {
        old.header.series_difference(header).is_none() && old.header.games <= header.games
    };
    let is_input = shards.iter().any(|shard| is_same_file(shard, out));
    if !is_input && out.is_file() && Reader::open(out).is_ok_and(is_own) {
        return Ok(());
    }
    check_output(out, NEW_FILE, shards)
}
