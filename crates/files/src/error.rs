use std::fmt::Display;
use std::path::Path;

use crate::display_name;

/// A file that cannot be used, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct FileError {
    place: String,
    cause: String,
}

impl FileError {
    /// Something is wrong with the file as a whole.
    pub fn new(path: &Path, cause: impl Display) -> Self {
        Self { place: display_name(path), cause: cause.to_string() }
    }

    /// The file cannot be opened or read.
    pub fn unreadable(path: &Path, cause: impl Display) -> Self {
        Self::new(path, format_args!("cannot be read: {cause}"))
    }

    /// The file cannot be made or written.
    pub fn unwritable(path: &Path, cause: impl Display) -> Self {
        Self::new(path, format_args!("cannot be written: {cause}"))
    }

    /// Something is wrong on one line, counted from 1.
    pub fn at_line(path: &Path, line: usize, cause: impl Display) -> Self {
        Self { place: format!("{}, line {line}", display_name(path)), cause: cause.to_string() }
    }
}
