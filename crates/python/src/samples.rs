//! Files of Othello's samples.

use std::path::PathBuf;

use numpy::{PyArray1, PyReadonlyArray1};
use plywood_othello::number_games;
use plywood_othello_learn::samples::{self, SampleGame};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{refusal, warn};
use crate::othello::{Bitboards, boards};
use crate::work::interruptible;

#[derive(Default)]
struct Columns {
    mover: Vec<u64>,
    opponent: Vec<u64>,
    score: Vec<f32>,
    exact: Vec<bool>,
    game: Vec<u32>,
}

#[pyfunction]
pub fn read_samples(py: Python<'_>, paths: Vec<PathBuf>) -> PyResult<Bound<'_, PyDict>> {
    let (columns, warnings) = interruptible(py, 1, move |stop| {
        let mut warnings = Vec::new();
        let games = samples::read(&paths, |it| warnings.push(it.to_owned())).map_err(refusal)?;
        let mut columns = Columns::default();
        for (number, game) in (0..).zip(games).take_while(|_| !stop.is_requested()) {
            for sample in game.samples() {
                columns.mover.push(sample.board.mover().0);
                columns.opponent.push(sample.board.opponent().0);
                columns.score.push(sample.score);
                columns.exact.push(sample.is_exact);
                columns.game.push(number);
            }
        }
        Ok((columns, warnings))
    })?;
    warnings.iter().try_for_each(|warning| warn(py, warning))?;
    let table = PyDict::new(py);
    table.set_item("mover", PyArray1::from_vec(py, columns.mover))?;
    table.set_item("opponent", PyArray1::from_vec(py, columns.opponent))?;
    table.set_item("score", PyArray1::from_vec(py, columns.score))?;
    table.set_item("exact", PyArray1::from_vec(py, columns.exact))?;
    table.set_item("game", PyArray1::from_vec(py, columns.game))?;
    Ok(table)
}

#[pyfunction]
pub fn write_samples(
    py: Python,
    path: PathBuf,
    bitboards: Bitboards,
    scores: PyReadonlyArray1<f32>,
    games: Option<Vec<usize>>,
) -> PyResult<usize> {
    let boards = boards(&bitboards)?;
    let scores = scores.as_array().to_vec();
    if boards.len() != scores.len() {
        return Err(refusal(format_args!(
            "there are {} scores for {} boards",
            scores.len(),
            boards.len()
        )));
    }
    if let Some(games) = games.as_ref().filter(|games| games.len() != boards.len()) {
        let (games, boards) = (games.len(), boards.len());
        return Err(refusal(format_args!("games has {games} entries for {boards} boards")));
    }
    if let Some(index) = scores.iter().position(|score| !(-64.0..=64.0).contains(score)) {
        return Err(refusal(format_args!(
            "score {index} is {}, not from -64 to +64",
            scores[index]
        )));
    }
    interruptible(py, 1, move |_| {
        let numbers = number_games(&boards, games.as_deref());
        let scored = (0..boards.len()).map(|index| (boards[index], scores[index], numbers[index]));
        let games = SampleGame::gather(scored);
        let written = games.iter().map(SampleGame::len).sum();
        samples::write(&path, games).map_err(refusal)?;
        Ok(written)
    })
}
