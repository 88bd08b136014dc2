//! Playing a match, and reading its folder.

use std::collections::BTreeMap;
use std::path::PathBuf;

use plywood_arena::{
    Entry, MatchReader, Model, Settings, Sprt, Standings, Summary, TimeControl, Tournament,
    text_report,
};
use plywood_registry::{MatchOptions, prepare_match};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::{Value, json};

use crate::convert::{duration, plain_data, refusal, rule_values, warn};
use crate::players::{Caller, PythonPlayer};
use crate::work::{interruptible, thread_count};

/// The arguments of `match`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Plan {
    game: String,
    games: u64,
    seed: u64,
    threads: Option<usize>,
    out: Option<PathBuf>,
    openings: Option<PathBuf>,
    opening_moves: Option<usize>,
    gauntlet: bool,
    sprt: Option<(f64, f64)>,
    move_time: Option<f64>,
    game_time: Option<f64>,
    increment: f64,
}

impl Plan {
    fn settings(&self) -> PyResult<Settings> {
        let time_control = TimeControl::default()
            .with_move_time(self.move_time.map(duration).transpose()?)
            .with_game_time(self.game_time.map(duration).transpose()?)
            .with_increment(duration(self.increment)?)
            .with_time_margin(TimeControl::USUAL_MARGIN);
        let tournament = if self.gauntlet { Tournament::Gauntlet } else { Tournament::RoundRobin };
        let sprt = self.sprt.map(|(elo0, elo1)| Sprt::new(elo0, elo1, Model::default()));
        Ok(Settings::new(&self.game, self.games, self.seed)
            .with_time_control(time_control)
            .with_tournament(tournament)
            .with_sprt(sprt.transpose().map_err(refusal)?))
    }
}

#[pyfunction]
pub fn play_match<'py>(
    plan: Plan,
    names: Vec<String>,
    python_players: BTreeMap<usize, PythonPlayer>,
    rules: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = rules.py();
    let settings = plan.settings()?.with_rules(rule_values(Some(rules))?);
    let (result, warnings) = interruptible(py, thread_count(plan.threads)?, move |stop| {
        let caller = Caller::new(stop);
        let guests =
            python_players.into_iter().map(|(place, player)| (place, caller.clone().guest(player)));
        let options = MatchOptions::default()
            .with_players(names)
            .with_guests(guests.collect())
            .with_openings(plan.openings)
            .with_opening_moves(plan.opening_moves);
        let mut warnings = Vec::new();
        let mut note = |warning: &str| warnings.push(warning.to_owned());
        let contest = prepare_match(settings, &options, &mut note).map_err(refusal)?;
        let mut log = Vec::new();
        let keep = |_: &Standings, entry: Option<&Entry>| log.extend(entry.cloned());
        let standings = contest.run_with_warnings(plan.out.as_deref(), stop, keep, &mut note);
        caller.reraise()?;
        let standings = standings.map_err(refusal)?;
        warnings.extend(standings.repeat_warning());
        let first_forfeit = log.iter().find(|entry| entry.forfeiter().is_some());
        warnings.extend(first_forfeit.map(Entry::to_string));
        let result = plan.out.map_or_else(|| Ok(describe(&standings, log)), describe_folder)?;
        Ok((result, warnings))
    })?;
    warnings.iter().try_for_each(|warning| warn(py, warning))?;
    plain_data(py, &result)
}

#[pyfunction]
pub fn read_match(py: Python<'_>, folder: PathBuf) -> PyResult<Bound<'_, PyAny>> {
    plain_data(py, &interruptible(py, 1, |_| describe_folder(folder))?)
}

fn describe_folder(folder: PathBuf) -> PyResult<Value> {
    let reader = MatchReader::open(&folder).map_err(refusal)?;
    let log = reader.games_from(0).and_then(Iterator::collect).map_err(refusal)?;
    Ok(describe(reader.standings(), log))
}

fn describe(standings: &Standings, mut log: Vec<Entry>) -> Value {
    log.sort_by_key(|entry| entry.number);
    json!({ "summary": Summary::new(standings), "report": text_report(standings), "log": log })
}
