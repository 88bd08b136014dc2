//! Self-play for a network in any framework.

use numpy::{PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods};
use plywood_registry::find;
use plywood_selfplay::{Options, Samples};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Array, array, floats, in_range, refusal, rule_values};
use crate::work::thread_count;

/// So many games of "othello", "go" or "tictactoe", each of which searches and waits at a leaf.
///
/// Evaluate the planes that `observe` gives, hand the result to `step`, and learn from `samples`.
/// A move has so many `simulations`. The keywords are the rules, as for `Batch`.
#[pyclass(module = "plywood_games")]
pub struct SelfPlay {
    games: Box<dyn plywood_selfplay::SelfPlay>,
}

#[pymethods]
impl SelfPlay {
    #[new]
    #[pyo3(signature = (game, games, *, simulations = 32, threads = None, seed = 1, **rules))]
    fn new(
        game: &str,
        #[pyo3(from_py_with = in_range)] games: usize,
        #[pyo3(from_py_with = in_range)] simulations: u64,
        #[pyo3(from_py_with = in_range)] threads: Option<usize>,
        #[pyo3(from_py_with = in_range)] seed: u64,
        rules: Option<&Bound<PyDict>>,
    ) -> PyResult<Self> {
        let options = Options { games, simulations, threads: thread_count(threads)?, seed };
        let rules = rule_values(rules)?;
        let games = find(game).and_then(|kind| kind.self_play(&rules, options)).map_err(refusal)?;
        Ok(Self { games })
    }

    /// The games, the planes, the rows and the columns.
    #[getter]
    fn shape(&self) -> (usize, usize, usize, usize) {
        self.games.shape().into()
    }

    /// How many logits a position has: one for each cell, and then one for any pass.
    #[getter]
    fn actions(&self) -> usize {
        self.games.actions()
    }

    /// 8 if the board may be turned and mirrored, 4 if only mirrored, and 2 if only left to right.
    #[getter]
    fn symmetries(&self) -> usize {
        self.games.symmetries()
    }

    /// The planes of the leaves, as float32. They are written to `out`, if that is given.
    #[pyo3(signature = (out = None))]
    fn observe<'py>(
        &mut self,
        py: Python<'py>,
        out: Option<Array<'py, f32>>,
    ) -> PyResult<Array<'py, f32>> {
        let shape = self.games.shape();
        let out = out.unwrap_or_else(|| PyArrayDyn::zeros(py, &shape[..], false));
        if out.shape() != shape || !out.is_c_contiguous() {
            return Err(refusal(format_args!("out is a contiguous array of the shape {shape:?}")));
        }
        let mut writer = out.try_readwrite().map_err(refusal)?;
        let planes = writer.as_slice_mut()?;
        py.detach(|| self.games.observe(planes));
        drop(writer);
        Ok(out)
    }

    /// Takes each game to its next leaf. All is for the side to move: `logits` is games x actions,
    /// `values` are from -1 for a loss to 1 for a win, and `margins` are in points.
    #[pyo3(signature = (logits, values, margins = None))]
    fn step(
        &mut self,
        logits: &Bound<PyAny>,
        values: &Bound<PyAny>,
        margins: Option<&Bound<PyAny>>,
    ) -> PyResult<()> {
        let (py, games) = (logits.py(), self.games.shape()[0]);
        let logits = floats("logits", logits, &[games, self.games.actions()])?;
        let values = floats("values", values, &[games])?;
        let margins = margins.map_or(Ok(vec![0.0; games]), |it| floats("margins", it, &[games]))?;
        py.detach(|| self.games.step(&logits, &values, &margins)).map_err(refusal)
    }

    /// The positions of the games that have ended since the last call, as a dict of arrays: "planes",
    /// "legal", and what a network should predict: "policy", "value", "margin" and "ownership".
    fn samples<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let Samples { planes, legal, policy, value, margin, ownership } =
            py.detach(|| self.games.take_samples());
        let [_, channels, rows, columns] = self.games.shape();
        let (count, actions) = (value.len(), self.games.actions());
        let samples = PyDict::new(py);
        samples.set_item("planes", array(py, planes, &[count, channels, rows, columns])?)?;
        samples.set_item("legal", array(py, legal, &[count, actions])?)?;
        samples.set_item("policy", array(py, policy, &[count, actions])?)?;
        samples.set_item("value", array(py, value, &[count])?)?;
        samples.set_item("margin", array(py, margin, &[count])?)?;
        samples.set_item("ownership", array(py, ownership, &[count, rows, columns])?)?;
        Ok(samples)
    }
}
