//! Taking turns at a file that several programs read, change and write back.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::FileError;
use crate::output::real_path;

/// While it is held, no other holder updates the file.
///
/// An atomic write puts a new file in the old one's place, so the lock is on a hidden file beside it.
#[derive(Debug)]
pub struct UpdateLock {
    path: PathBuf,
    _locked: Handle,
}

impl UpdateLock {
    /// Waits for the turn to update the file at `path`, which need not exist yet.
    pub fn acquire(path: &Path) -> Result<Self, FileError> {
        let target = real_path(path).unwrap_or_else(|| path.to_owned());
        let mut name = OsString::from(".");
        name.push(target.file_name().unwrap_or_default());
        Self::wait_for(target.with_file_name(name).with_added_extension("lock"))
            .map_err(|cause| FileError::unwritable(path, cause))
    }

    fn wait_for(path: PathBuf) -> io::Result<Self> {
        loop {
            let file = File::options().create(true).write(true).truncate(false).open(&path)?;
            // Some clusters' file systems have no locks, and one writer must still work there.
            let _ = file.lock();
            let locked = Handle::from_file(file)?;
            // The last holder removed the file that it had, and another may have made a new one.
            if Handle::from_path(&path).is_ok_and(|present| present == locked) {
                return Ok(Self { path, _locked: locked });
            }
        }
    }
}

impl Drop for UpdateLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::write_atomic;

    #[test]
    fn no_update_is_lost_and_no_file_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("marks");
        let add_marks = || {
            for _ in 0..20 {
                let _turn = UpdateLock::acquire(&path).unwrap();
                write_atomic(&path, fs::read_to_string(&path).unwrap_or_default() + "x").unwrap();
            }
        };
        std::thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(add_marks)));
        assert_eq!(fs::read(&path).unwrap().len(), 80);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
