use std::path::{Path, PathBuf};

use anyhow::Result;
use plywood_files::FileError;

use crate::{Outcome, warn};

/// Has `check` go through `files`, each time saying whether the file is sound. One that cannot be
/// used is a failure among many, and the others are still checked. Alone it is unusable input.
pub fn for_each_file(
    files: &[PathBuf],
    mut check: impl FnMut(&Path) -> Result<bool>,
) -> Result<Outcome> {
    let mut is_sound = true;
    for path in files {
        is_sound &= match check(path) {
            Err(cause) if files.len() > 1 && cause.is::<FileError>() => {
                warn(cause);
                false
            }
            checked => checked?,
        };
    }
    Ok(Outcome::failed_if(!is_sound))
}
