use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use crate::{FileError, binary_kind, decode_text};

/// A mebibyte, for stating limits.
pub const MIB: u64 = 1 << 20;

/// What to call `path` in a message, where `-` is standard input.
pub fn display_name(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

/// Reads a file, or standard input for `-`, refusing more than `limit` bytes.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    match read_within(path, limit) {
        Ok(Some(bytes)) => Ok(bytes),
        Ok(None) => {
            let limit = limit as f64 / MIB as f64;
            Err(FileError::new(path, format_args!("is larger than the limit of {limit} MiB")))
        }
        Err(cause) => Err(FileError::unreadable(path, cause)),
    }
}

/// Reads text as people save it: [`read_bytes`], then [`decode_text`]. Binary data are refused.
pub fn read_text(path: &Path, limit: u64) -> Result<String, FileError> {
    let bytes = read_bytes(path, limit)?;
    match binary_kind(&bytes) {
        Some(kind) => Err(FileError::new(path, format_args!("is {kind}: expected text"))),
        None => Ok(decode_text(bytes)),
    }
}

/// The first 64 KiB of a file, which is enough to tell its kind by.
pub fn read_start(path: &Path) -> Result<Vec<u8>, FileError> {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(1 << 16).read_to_end(&mut start));
    read.map(|_| start).map_err(|cause| FileError::unreadable(path, cause))
}

/// The CRC-32 of a file of any size. A folder has none, nor a pipe, which cannot be read twice.
pub fn checksum(path: &Path) -> Option<u32> {
    let file = File::open(Some(path).filter(|path| path.is_file())?).ok()?;
    let mut reader = BufReader::with_capacity(MIB as usize, file);
    let mut hasher = crc32fast::Hasher::new();
    while let chunk @ [_, ..] = reader.fill_buf().ok()? {
        let length = chunk.len();
        hasher.update(chunk);
        reader.consume(length);
    }
    Some(hasher.finalize())
}

fn read_within(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    if path == "-" {
        io::stdin().lock().take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        if length > limit {
            return Ok(None);
        }
        bytes.reserve_exact(length as usize);
        // A pipe or a device has no length, so the read itself is bounded too.
        file.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
    }
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_past_the_limit_is_refused_by_name() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(MIB + 1).unwrap();
        let message = read_bytes(file.path(), MIB).unwrap_err().to_string();
        assert_eq!(
            message,
            format!("{}: is larger than the limit of 1 MiB", file.path().display())
        );
        assert_eq!(read_bytes(file.path(), MIB + 1).unwrap().len() as u64, MIB + 1);
    }
}
