//! What a command's result must not be written over.

use std::fs;
use std::io::Read;
use std::path::Path;

use crate::kind::SAMPLES_MAGIC;
use crate::write::is_stream;
use crate::{FileError, check_writable};

/// The file that makes a folder a match's.
const MATCH_SETTINGS: &str = "match.json";

/// What such a folder holds that cannot be made again from the rest.
const MATCH_FILES: [&str; 4] = [MATCH_SETTINGS, "games.jsonl", "tuning.json", "protocol.log"];

/// [`check_writable`] for a command's result, which must replace none of its `inputs`, and neither
/// samples nor a match, which took long to make.
pub fn check_output<P: AsRef<Path>>(
    path: &Path,
    inputs: impl IntoIterator<Item = P>,
) -> Result<(), FileError> {
    let refuse = |what| Err(FileError::new(path, format_args!("{what}; write to another file")));
    if is_stream(path) {
        Ok(())
    } else if inputs.into_iter().any(|input| is_same_file(input.as_ref(), path)) {
        refuse("is an input of this command")
    } else if holds_samples(path) {
        refuse("holds samples")
    } else if is_part_of_a_match(path) {
        refuse("is part of a match")
    } else {
        check_writable(path)
    }
}

/// Whether two paths lead to one file that exists.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}

fn holds_samples(path: &Path) -> bool {
    let mut magic = [0; SAMPLES_MAGIC.len()];
    let read = fs::File::open(path).and_then(|mut file| file.read_exact(&mut magic));
    read.is_ok() && magic == SAMPLES_MAGIC
}

fn is_part_of_a_match(path: &Path) -> bool {
    let Ok(path) = path.canonicalize() else { return false };
    MATCH_FILES.iter().any(|name| path.ends_with(name))
        && path.with_file_name(MATCH_SETTINGS).exists()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_replaces_no_input_no_samples_and_no_match() {
        let folder = tempfile::tempdir().unwrap();
        let file = |name: &str, contents: &str| {
            fs::write(folder.path().join(name), contents).unwrap();
            folder.path().join(".").join(name)
        };
        file("match.json", "{}");
        for (path, cause) in [
            (file("input", "f5"), "is an input"),
            (file("games", "PLYSAMPL..."), "holds samples"),
            (file("games.jsonl", ""), "is part of a match"),
        ] {
            let refusal = check_output(&path, [folder.path().join("input")]).unwrap_err();
            assert!(refusal.to_string().contains(cause), "{refusal}");
        }
        assert_eq!(check_output(&file("old model", "x"), ["input"]), Ok(()));
    }
}
