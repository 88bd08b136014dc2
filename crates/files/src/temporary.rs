//! Files that must not outlast the program, even if it ends without unwinding.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Those that exist now. A file is made, renamed or removed only under this lock.
static EXISTING: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn existing() -> MutexGuard<'static, Vec<PathBuf>> {
    EXISTING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the temporary files of the writes under way, and calls `exit` before any can go on.
/// It is for a program that a signal is about to end.
pub fn abandon_writes(exit: impl FnOnce()) {
    let mut existing = existing();
    for path in existing.drain(..) {
        let _ = fs::remove_file(path);
    }
    exit();
}

/// The name of a hidden file, which is removed when this is dropped.
pub(crate) struct Temporary(PathBuf);

impl Temporary {
    /// The file is opened as any new one is, and so gets the user's usual permissions.
    pub fn create_in(folder: &Path) -> io::Result<(File, Self)> {
        let mut existing = existing();
        let created = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        let (file, path) = created.keep()?;
        existing.push(path.clone());
        Ok((file, Self(path)))
    }

    pub fn rename(self, target: &Path) -> io::Result<()> {
        // This is let go before `self` is dropped, which takes it again.
        let _existing = existing();
        fs::rename(&self.0, target)
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut existing = existing();
        if let Some(index) = existing.iter().position(|path| *path == self.0) {
            let _ = fs::remove_file(existing.swap_remove(index));
        }
    }
}
