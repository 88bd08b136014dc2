//! Many games at once.

use numpy::{PyArray1, PyArrayDescrMethods, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use plywood_registry::{AnyBatch, find};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::ThreadPool;

use crate::convert::{Array, array, in_range, planes, refusal, rule_values};
use crate::work::{pool, thread_count};

/// So many games of "othello", "go" or "tictactoe", which are stepped together.
///
/// The keywords are the rules, as for `State`. An action is a cell's number, row by row, or after
/// those the pass. Each array that a batch gives is the caller's own.
#[pyclass(module = "plywood_games")]
pub struct Batch {
    games: Box<dyn AnyBatch>,
    /// None for one thread, which is then the caller's.
    pool: Option<ThreadPool>,
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (game, games, *, threads = Some(1), **rules))]
    fn new(
        game: &str,
        #[pyo3(from_py_with = in_range)] games: usize,
        #[pyo3(from_py_with = in_range)] threads: Option<usize>,
        rules: Option<&Bound<PyDict>>,
    ) -> PyResult<Self> {
        let rules = rule_values(rules)?;
        let games = find(game).and_then(|kind| kind.batch(&rules, games)).map_err(refusal)?;
        let threads = thread_count(threads)?;
        Ok(Self { games, pool: (threads > 1).then(|| pool(threads)).transpose()? })
    }

    /// Whether each action is legal: bool, games x actions.
    #[getter]
    fn legal<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        array(py, self.games.legal().to_vec(), &self.games.shape())
    }

    /// The mover's pieces and then the opponent's: int8, games x 2 x rows x columns.
    #[getter]
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i8>> {
        planes(py, py.detach(|| self.games.observe()))
    }

    /// Who is to move in each game: int8, 0 for Black and 1 for White.
    #[getter]
    fn mover<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        PyArray1::from_iter(py, self.games.movers().into_iter().map(|side| side.index() as i8))
    }

    /// Plays one action in each game, and returns `(rewards, done)`.
    ///
    /// A reward is for the side that moved: the sign of its final margin, or 0 if the game goes on.
    /// A game that is done has started again. Unless every action is legal, no game changes.
    fn step<'py>(
        &mut self,
        actions: &Bound<'py, PyAny>,
    ) -> PyResult<(Array<'py, f32>, Array<'py, bool>)> {
        let py = actions.py();
        let actions = whole_numbers(actions)?;
        let step = py.detach(|| match &self.pool {
            Some(pool) => pool.install(|| self.games.step(&actions, true)),
            None => self.games.step(&actions, false),
        });
        let step = step.map_err(refusal)?;
        let shape = [actions.len()];
        Ok((array(py, step.rewards, &shape)?, array(py, step.done, &shape)?))
    }

    /// Starts every game again.
    fn reset(&mut self) {
        self.games.reset();
    }

    fn __len__(&self) -> usize {
        self.games.shape()[0]
    }
}

fn whole_numbers(actions: &Bound<PyAny>) -> PyResult<Vec<i64>> {
    let numpy = actions.py().import("numpy")?;
    let actions = numpy.call_method1("asarray", (actions,))?.cast_into::<PyUntypedArray>()?;
    if !matches!(actions.dtype().kind(), b'i' | b'u') {
        return Err(PyTypeError::new_err(format!("actions are integers, not {}", actions.dtype())));
    }
    if actions.ndim() != 1 {
        return Err(refusal(format_args!("actions have one dimension, not {}", actions.ndim())));
    }
    let widened = numpy.call_method1("ascontiguousarray", (actions, "int64"))?;
    Ok(widened.cast::<PyArray1<i64>>()?.to_vec()?)
}
