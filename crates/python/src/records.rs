//! Files of games.

use std::fmt::Display;
use std::path::PathBuf;

use plywood_files::{FileError, MIB, read_bytes};
use plywood_registry::{Imported, NamedGame, import, replay};
use pyo3::prelude::*;
use serde_json::json;

use crate::convert::{plain_data, refusal, warn};
use crate::state::State;
use crate::work::interruptible;

const MAX_BYTES: u64 = 256 * MIB;
const MAX_GAMES: usize = 1_000_000;

/// Each game at its end, and what the file says about it.
#[pyfunction]
pub fn read_games(py: Python<'_>, path: PathBuf) -> PyResult<(Vec<State>, Bound<'_, PyAny>)> {
    let (states, headers, warnings) = interruptible(py, 1, move |stop| {
        let in_file = |cause: &dyn Display| FileError::new(&path, cause).to_string();
        let bytes = read_bytes(&path, MAX_BYTES).map_err(refusal)?;
        let Imported { records, mut problems, .. } =
            import(&bytes, MAX_GAMES, stop).map_err(|cause| refusal(in_file(&cause)))?;
        let mut states = Vec::new();
        let mut headers = Vec::new();
        for (NamedGame { game, black, white, details, .. }, number) in records.into_iter().zip(1..)
        {
            if game.earlier_parts().next().is_some() {
                problems.push(format!("game {number}: its state has only the moves since stones were last set up, or a side moved twice"));
            }
            states.push(State(replay(&game).map_err(refusal)?));
            headers.push(json!({ "black": black, "white": white, "details": details }));
        }
        let warnings: Vec<_> = problems.iter().map(|problem| in_file(problem)).collect();
        Ok((states, headers, warnings))
    })?;
    warnings.iter().try_for_each(|warning| warn(py, warning))?;
    Ok((states, plain_data(py, &headers)?))
}
