//! JSON files that carry the version of their format.

use std::path::Path;

use plywood_files::{FileError, MIB, read_text, write_atomic};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    contents: T,
}

pub(crate) fn write(path: &Path, version: u32, contents: impl Serialize) -> Result<(), FileError> {
    let text = serde_json::to_string_pretty(&Versioned { version, contents });
    write_atomic(path, text.map_err(|cause| FileError::new(path, cause))? + "\n")
}

/// Reads a file of any version up to the `latest`. An error calls it by `what` it should hold.
pub(crate) fn read<T: DeserializeOwned>(
    path: &Path,
    latest: u32,
    what: &str,
) -> Result<T, FileError> {
    let text = read_text(path, MIB)?;
    let malformed = |cause| FileError::new(path, format_args!("is no {what}: {cause}"));
    // The version comes first, since a later format may hold anything.
    let Versioned { version, contents: () } = serde_json::from_str(&text).map_err(malformed)?;
    if !(1..=latest).contains(&version) {
        let readable = if latest == 1 { "only 1".to_owned() } else { format!("1 to {latest}") };
        let cause = format!("has format version {version}, and this release reads {readable}");
        return Err(FileError::new(path, cause));
    }
    serde_json::from_str(&text).map_err(malformed)
}
