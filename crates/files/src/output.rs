//! What a command's result must not be written over.

use std::path::{Path, PathBuf};

use crate::kind::SAMPLES_MAGIC;
use crate::write::{folder_of, is_stream};
use crate::{FileError, check_writable, read_start};

/// The file that makes a folder a match's.
const MATCH_SETTINGS: &str = "match.json";

/// What such a folder holds that cannot be made again from the rest.
const MATCH_FILES: [&str; 4] = [MATCH_SETTINGS, "games.jsonl", "tuning.json", "protocol.log"];

/// A kind of file that a command writes, and so may replace.
#[derive(Clone, Copy, Debug)]
pub struct OutputKind {
    /// What a message calls such a file: "a network".
    pub name: &'static str,
    /// Whether a file that begins with these bytes is one.
    pub recognises: fn(&[u8]) -> bool,
}

/// [`check_writable`] for a command's result. It may replace only an empty file or one of its own
/// `kind`, and never one of its `inputs` or a part of a match.
pub fn check_output<P: AsRef<Path>>(
    path: &Path,
    kind: OutputKind,
    inputs: impl IntoIterator<Item = P>,
) -> Result<(), FileError> {
    let refuse =
        |what: &str| Err(FileError::new(path, format_args!("{what}; write to another file")));
    if is_stream(path) {
        return Ok(());
    }
    check_writable(path)?;
    let start = if path.exists() { read_start(path)? } else { Vec::new() };
    if inputs.into_iter().any(|input| is_same_file(input.as_ref(), path)) {
        refuse("is an input of this command")
    } else if is_part_of_a_match(path) {
        refuse("is part of a match")
    } else if start.starts_with(SAMPLES_MAGIC) {
        refuse("holds samples")
    } else if !start.is_empty() && !(kind.recognises)(&start) {
        refuse(&format!("holds something other than {}, and is not replaced", kind.name))
    } else {
        Ok(())
    }
}

/// Whether two paths lead to one file, which need not exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    real_path(one).is_some_and(|one| Some(one) == real_path(other))
}

pub(crate) fn real_path(path: &Path) -> Option<PathBuf> {
    let in_its_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_its_folder)
}

fn is_part_of_a_match(path: &Path) -> bool {
    let Ok(path) = path.canonicalize() else { return false };
    MATCH_FILES.iter().any(|name| path.ends_with(name))
        && path.with_file_name(MATCH_SETTINGS).exists()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const NOTES: OutputKind =
        OutputKind { name: "notes", recognises: |start| start.starts_with(b"note") };

    #[test]
    fn a_result_replaces_only_its_own_kind_and_no_input() {
        let folder = tempfile::tempdir().unwrap();
        let file = |name: &str, contents: &str| {
            fs::write(folder.path().join(name), contents).unwrap();
            folder.path().join(".").join(name)
        };
        file("match.json", "{}");
        let inputs = ["input", "checkpoint"].map(|name| folder.path().join(name));
        for (path, cause) in [
            (file("input", "note"), "is an input"),
            (folder.path().join("./checkpoint"), "is an input"),
            (file("games", "PLYSAMPL..."), "holds samples"),
            (file("games.jsonl", ""), "is part of a match"),
            (file("letter", "Dear"), "other than notes"),
        ] {
            let refusal = check_output(&path, NOTES, &inputs).unwrap_err();
            assert!(refusal.to_string().contains(cause), "{refusal}");
        }
        for path in [file("old", "note 1"), file("empty", ""), folder.path().join("new")] {
            assert_eq!(check_output(&path, NOTES, &inputs), Ok(()));
        }
    }
}
