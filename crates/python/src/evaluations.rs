//! Evaluations by name. A loop in Python names the same file at every call, so the last few are kept.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use plywood_othello_eval::Evaluation;
use pyo3::prelude::*;

use crate::convert::refusal;

const MAX_KEPT: usize = 4;

/// A file that was written so lately could change again and keep its time.
const SETTLING_TIME: Duration = Duration::from_secs(2);

/// What changes when a file does.
#[derive(PartialEq)]
struct Version {
    path: std::path::PathBuf,
    bytes: u64,
    modified: SystemTime,
    created: Option<SystemTime>,
}

/// The latest last.
static KEPT: Mutex<Vec<(Version, Evaluation)>> = Mutex::new(Vec::new());

pub fn evaluation(py: Python, name: &str) -> PyResult<Evaluation> {
    let kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let read = || py.detach(|| Evaluation::named(name)).map_err(refusal);
    let Some(version) = settled_version(name) else { return read() };
    if let Some((_, known)) = kept().iter().find(|(known, _)| *known == version) {
        return Ok(known.clone());
    }
    let evaluation = read()?;
    let mut kept = kept();
    if kept.len() == MAX_KEPT {
        kept.remove(0);
    }
    kept.push((version, evaluation.clone()));
    Ok(evaluation)
}

fn settled_version(name: &str) -> Option<Version> {
    let path = std::path::absolute(name).ok()?;
    let file = path.metadata().ok()?;
    let (modified, created) = (file.modified().ok()?, file.created().ok());
    (modified.elapsed().ok()? > SETTLING_TIME).then_some(Version {
        path,
        bytes: file.len(),
        modified,
        created,
    })
}
