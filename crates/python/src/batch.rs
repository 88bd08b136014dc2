//! Many games at once.

use std::sync::Arc;

use numpy::{PyArray1, PyArrayDescrMethods, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use plywood_registry::{AnyBatch, find};
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::ThreadPool;

use crate::convert::{Array, array, in_range, planes, refusal, rule_values};
use crate::state::State;
use crate::work::{pool, thread_count};

/// So many games of "othello", "go" or "tictactoe", which are stepped together.
///
/// The keywords are the rules, as for `State`. An action is a cell's number, row by row, or after
/// those the pass. Each array that a batch gives is the caller's own.
///
/// `batch[i]` is a `State`, and can be set to one. A slice or an array of indices gives a new batch.
#[pyclass(module = "plywood_games")]
pub struct Batch {
    games: Box<dyn AnyBatch>,
    /// None for one thread, which is then the caller's.
    pool: Option<Arc<ThreadPool>>,
    margins: Vec<f32>,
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
        Ok(Self::of(games, (threads > 1).then(|| pool(threads).map(Arc::new)).transpose()?))
    }

    /// A batch of these unfinished games, which have the same rules.
    #[staticmethod]
    #[pyo3(signature = (states, *, threads = Some(1)))]
    fn from_states(
        py: Python,
        states: Vec<PyRef<State>>,
        #[pyo3(from_py_with = in_range)] threads: Option<usize>,
    ) -> PyResult<Self> {
        let text = states.first().ok_or_else(|| refusal("there are no states"))?.0.text();
        let mut batch =
            Self::new(&text.name, states.len(), threads, Some(&text.rules.into_pyobject(py)?))?;
        for (place, state) in states.iter().enumerate() {
            let misfit = |cause| refusal(format_args!("state {place}: {cause}"));
            batch.games.set(place, &**state.0).map_err(misfit)?;
        }
        Ok(batch)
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

    /// All the planes that a network reads: float32, games x planes x rows x columns.
    #[getter]
    fn planes<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f32>> {
        planes(py, py.detach(|| self.games.planes()))
    }

    /// For each game that the last step ended, the final margin of the side that moved, or else 0.
    #[getter]
    fn margin<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f32>> {
        PyArray1::from_slice(py, &self.margins)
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
        let sign = |&margin: &f32| f32::from(i8::from(margin > 0.0) - i8::from(margin < 0.0));
        let rewards = step.margins.iter().map(sign).collect();
        self.margins = step.margins;
        Ok((array(py, rewards, &shape)?, array(py, step.done, &shape)?))
    }

    /// Starts every game again.
    fn reset(&mut self) {
        self.games.reset();
        self.margins.fill(0.0);
    }

    /// A batch that goes on by itself.
    fn copy(&self) -> PyResult<Self> {
        self.select(&Vec::from_iter(0..self.__len__()))
    }

    fn __copy__(&self) -> PyResult<Self> {
        self.copy()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> PyResult<Self> {
        self.copy()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = index.py();
        let places = self.places(index)?;
        match places.extract() {
            Ok(place) => Ok(Bound::new(py, State::from(self.games.get(place)))?.into_any()),
            Err(_) => {
                Ok(Bound::new(py, self.select(&places.extract::<Vec<usize>>()?)?)?.into_any())
            }
        }
    }

    fn __setitem__(&mut self, index: &Bound<PyAny>, state: &State) -> PyResult<()> {
        let place = self
            .places(index)?
            .extract()
            .map_err(|_| PyIndexError::new_err("expected one index"))?;
        self.games.set(place, &**state.0).map_err(refusal)?;
        self.margins[place] = 0.0;
        Ok(())
    }

    fn __len__(&self) -> usize {
        self.games.shape()[0]
    }
}

impl Batch {
    fn of(games: Box<dyn AnyBatch>, pool: Option<Arc<ThreadPool>>) -> Self {
        Self { margins: vec![0.0; games.shape()[0]], games, pool }
    }

    /// The place or the list of places that NumPy would take `index` for.
    fn places<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let all = index.py().import("numpy")?.call_method1("arange", (self.__len__(),))?;
        all.get_item(index)?.call_method0("tolist")
    }

    fn select(&self, places: &[usize]) -> PyResult<Self> {
        let games = self.games.select(places).map_err(refusal)?;
        let margins = places.iter().map(|&place| self.margins[place]).collect();
        Ok(Self { games, pool: self.pool.clone(), margins })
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
