use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::FileError;
use crate::temporary::Temporary;

/// Writes a file whole or not at all: a crash leaves either the old contents or the new.
/// `-` is standard output.
pub fn write_atomic(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    write_atomic_with(path, |file| file.write_all(bytes.as_ref()))
}

/// [`write_atomic`] for contents too large to put together in memory. `fill` is not buffered.
pub fn write_atomic_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    write(path, fill).map_err(|cause| FileError::unwritable(path, cause))
}

/// Fails now if [`write_atomic`] would fail later, so that a long job is not run in vain.
pub fn check_writable(path: &Path) -> Result<(), FileError> {
    if path.is_dir() {
        return Err(FileError::unwritable(path, "it is a folder"));
    }
    if is_stream(path) {
        return Ok(());
    }
    Temporary::create_in(folder_of(path))
        .map(drop)
        .map_err(|cause| FileError::unwritable(path, cause))
}

fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if path.as_os_str() == "-" {
        return fill(&mut io::stdout().lock());
    }
    if is_stream(path) {
        return fill(&mut fs::File::create(path)?);
    }
    // Renaming onto a link would replace the link and leave its target stale.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // A rename is atomic only within one file system.
    let (mut file, temporary) = Temporary::create_in(folder_of(&target))?;
    if let Ok(old) = fs::metadata(&target) {
        file.set_permissions(old.permissions())?;
    }
    fill(&mut file)?;
    file.sync_all()?;
    temporary.rename(&target)
}

/// A pipe or a device, which must be written to and never replaced.
pub(crate) fn is_stream(path: &Path) -> bool {
    path.as_os_str() == "-" || fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir())
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_replaces_the_file_and_leaves_nothing_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("weights");
        check_writable(&path).unwrap();
        write_atomic(&path, "old").unwrap();
        write_atomic(&path, "new").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_missing_folder_is_found_before_the_work() {
        let folder = tempfile::tempdir().unwrap();
        let message = check_writable(&folder.path().join("absent/out")).unwrap_err().to_string();
        assert!(message.contains("absent/out: cannot be written"), "{message}");
    }
}
