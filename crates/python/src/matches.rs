//! Playing a match, and reading its folder.

use std::collections::BTreeMap;
use std::path::PathBuf;

use plywood_arena::{Entry, MatchReader, Standings, Summary, text_report};
use plywood_files::FileError;
use plywood_match_plan::{Plan, Setting};
use plywood_registry::Guest;
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::convert::{in_range, plain_data, refusal, warn};
use crate::players::{Caller, PythonPlayer};
use crate::work::{interruptible, thread_count};

/// The seed of a match that is given none.
const DEFAULT_SEED: u64 = 1;

/// A keyword's value: a switch, or the text that would follow its flag.
#[derive(FromPyObject)]
pub enum Keyword {
    Switch(bool),
    Text(String),
}

/// A player that is written in Python, and a checksum for each thing that it is made of.
type PythonGuest = (PythonPlayer, BTreeMap<String, u32>);

fn plan(keywords: BTreeMap<String, Keyword>) -> PyResult<Plan> {
    let setting = |(name, keyword)| match keyword {
        Keyword::Switch(is_on) => (name, Setting::from(is_on)),
        Keyword::Text(text) => (name, Setting::from(text)),
    };
    Plan::from_settings(&keywords.into_iter().map(setting).collect()).map_err(refusal)
}

#[pyfunction]
pub fn play_match<'py>(
    py: Python<'py>,
    keywords: BTreeMap<String, Keyword>,
    names: Vec<String>,
    guests: BTreeMap<usize, PythonGuest>,
    #[pyo3(from_py_with = in_range)] threads: Option<usize>,
) -> PyResult<(Bound<'py, PyAny>, String)> {
    let mut plan = plan(keywords)?;
    plan.players = names;
    let settings = plan.settings(DEFAULT_SEED).map_err(refusal)?;
    let mut options = plan.options().map_err(refusal)?;
    let ((figures, log), warnings) = interruptible(py, thread_count(threads)?, move |stop| {
        let caller = Caller::new(stop);
        for (place, (player, contents)) in guests {
            options.guests.insert(place, Guest { kind: caller.clone().guest(player), contents });
        }
        let mut warnings = Vec::new();
        let note = |warning: &str| warnings.push(warning.to_owned());
        let mut log = Vec::new();
        let keep = |_: &Standings, entry: Option<&Entry>| log.extend(entry.cloned());
        let standings = plywood_registry::play_match(settings, &options, stop, keep, note);
        caller.reraise()?;
        let standings = standings.map_err(refusal)?;
        warnings.extend(standings.repeat_warning());
        let first_forfeit = log.iter().find(|entry| entry.forfeiter().is_some());
        warnings.extend(first_forfeit.map(Entry::to_string));
        let result = plan.out.map_or_else(
            || Ok((figures(&standings), log_text(log.into_iter().map(Ok))?)),
            describe_folder,
        )?;
        Ok((result, warnings))
    })?;
    warnings.iter().try_for_each(|warning| warn(py, warning))?;
    Ok((plain_data(py, &figures)?, log))
}

#[pyfunction]
pub fn read_match(py: Python<'_>, folder: PathBuf) -> PyResult<(Bound<'_, PyAny>, String)> {
    let (figures, log) = interruptible(py, 1, |_| describe_folder(folder))?;
    Ok((plain_data(py, &figures)?, log))
}

fn describe_folder(folder: PathBuf) -> PyResult<(Value, String)> {
    let reader = MatchReader::open(&folder).map_err(refusal)?;
    Ok((figures(reader.standings()), log_text(reader.games_from(0).map_err(refusal)?)?))
}

fn figures(standings: &Standings) -> Value {
    json!({ "summary": Summary::new(standings), "report": text_report(standings) })
}

/// The games in order, as JSON. Python reads that only if it is asked for them, which is most of the work.
fn log_text(log: impl Iterator<Item = Result<Entry, FileError>>) -> PyResult<String> {
    let line = |entry: Result<Entry, FileError>| {
        let entry = entry.map_err(refusal)?;
        Ok((entry.number, serde_json::to_string(&entry).map_err(refusal)?))
    };
    let mut lines = log.map(line).collect::<PyResult<Vec<_>>>()?;
    lines.sort_by_key(|&(number, _)| number);
    Ok(format!("[{}]", Vec::from_iter(lines.into_iter().map(|(_, line)| line)).join(",")))
}
