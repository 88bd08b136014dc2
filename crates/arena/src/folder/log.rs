use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use plywood_files::{FileError, MIB};

use crate::Entry;

/// Many times the longest game's line.
const LONGEST_LINE: u64 = MIB;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A place in a log, from which reading can go on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bookmark {
    pub(super) offset: u64,
    /// How many line ends come before it.
    lines: usize,
    /// Whether it follows a whole game that has no line end yet.
    pub(super) is_mid_line: bool,
}

/// Reads the games of a log, and stops before a last line that is torn or still being written.
pub(super) struct LogLines {
    path: PathBuf,
    input: BufReader<File>,
    pub(super) bookmark: Bookmark,
    line: Vec<u8>,
    line_number: usize,
}

impl LogLines {
    pub(super) fn open(path: &Path, bookmark: Bookmark) -> Result<Self, FileError> {
        let mut file = File::open(path).map_err(|cause| FileError::unreadable(path, cause))?;
        file.seek(SeekFrom::Start(bookmark.offset))
            .map_err(|cause| FileError::unreadable(path, cause))?;
        let input = BufReader::new(file);
        Ok(Self { path: path.to_owned(), input, bookmark, line: Vec::new(), line_number: 0 })
    }

    /// An error that names the line last read.
    pub(super) fn error(&self, cause: impl std::fmt::Display) -> FileError {
        FileError::at_line(&self.path, self.line_number, cause)
    }

    fn read_entry(&mut self) -> Result<Option<Entry>, FileError> {
        while self.read_line()? {
            let is_ended = self.line.ends_with(b"\n");
            let text = self.line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.line).trim_ascii();
            let entry = match (!text.is_empty()).then(|| serde_json::from_slice(text)).transpose() {
                Ok(entry) => entry,
                Err(_) if !is_ended => break,
                // An editor gives even a torn line a line end.
                Err(cause) if cause.is_eof() && self.is_at_end() => break,
                Err(cause) => {
                    let cause = cause.to_string().replace(" at line 1 column ", " at column ");
                    return Err(self.error(format_args!("is not a game: {cause}")));
                }
            };
            self.bookmark.offset += self.line.len() as u64;
            self.bookmark.lines += usize::from(is_ended);
            self.bookmark.is_mid_line = !is_ended;
            if entry.is_some() {
                return Ok(entry);
            }
        }
        Ok(None)
    }

    fn read_line(&mut self) -> Result<bool, FileError> {
        self.line.clear();
        self.line_number = self.bookmark.lines + 1;
        let read = (&mut self.input).take(LONGEST_LINE).read_until(b'\n', &mut self.line);
        match read.map_err(|cause| FileError::unreadable(&self.path, cause))? as u64 {
            LONGEST_LINE => Err(self.error("is longer than the limit of 1 MiB")),
            length => Ok(length > 0),
        }
    }

    fn is_at_end(&mut self) -> bool {
        self.input.fill_buf().is_ok_and(<[u8]>::is_empty)
    }
}

impl Iterator for LogLines {
    type Item = Result<Entry, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_entry().transpose()
    }
}
