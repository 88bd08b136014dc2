//! Python functions as the players of a match.

use std::sync::{Arc, Mutex};

use numpy::{Element, PyReadonlyArray1};
use plywood_game::{PlayerError, Stop};
use plywood_registry::{GuestEvaluation, GuestKind, GuestSearch, Observations};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::convert::planes;
use crate::state::{Choice, RESIGN, State};

/// A player that is written in Python, as a tuple.
#[derive(FromPyObject)]
pub enum PythonPlayer {
    /// An evaluation, the playouts, how many of them at once, and the exploration.
    Uct(Evaluation, u32, u32, f32),
    /// An evaluation and the depth.
    AlphaBeta(Evaluation, u32),
    Function(Py<PyAny>),
}

/// A function, and whether it takes all the planes.
type Evaluation = (Py<PyAny>, bool);

/// Calls the Python players, and stops the match at their first exception.
#[derive(Clone)]
pub struct Caller {
    stop: Stop,
    exception: Arc<Mutex<Option<PyErr>>>,
}

impl Caller {
    pub fn new(stop: &Stop) -> Self {
        Self { stop: stop.clone(), exception: Arc::default() }
    }

    /// Raises the first exception of a player, if there was one.
    pub fn reraise(self) -> PyResult<()> {
        self.exception.lock().unwrap().take().map_or(Ok(()), Err)
    }

    fn call<T>(&self, call: impl FnOnce(Python) -> PyResult<T>) -> Result<T, PlayerError> {
        Python::attach(call).map_err(|exception| {
            self.exception.lock().unwrap().get_or_insert(exception);
            // The runner scores no game that fails after a stop, so this is no forfeit.
            self.stop.request();
            PlayerError::new("it raised an exception")
        })
    }

    pub fn guest(self, player: PythonPlayer) -> GuestKind {
        match player {
            PythonPlayer::Uct(evaluate, playouts, batch, exploration) => {
                self.searching(GuestSearch::Uct { playouts, batch, exploration }, evaluate)
            }
            PythonPlayer::AlphaBeta(evaluate, depth) => {
                self.searching(GuestSearch::AlphaBeta { depth }, evaluate)
            }
            PythonPlayer::Function(choose) => self.choosing(choose),
        }
    }

    fn choosing(self, choose: Py<PyAny>) -> GuestKind {
        GuestKind::Choosing(Arc::new(move |record| {
            self.call(|py| {
                let answer = choose.bind(py).call1((State::from(record.copy()),))?;
                let no_move = |_| {
                    PyTypeError::new_err(format!(
                        "a player returns a move or an action, not {answer:?}"
                    ))
                };
                let text = answer.extract::<Choice>().map_err(no_move)?.text(&*record)?;
                Ok((text != RESIGN).then_some(text))
            })
        }))
    }

    fn searching(self, search: GuestSearch, (function, takes_planes): Evaluation) -> GuestKind {
        let evaluation = match takes_planes {
            true => GuestEvaluation::OfPlanes(Arc::new(move |it| self.evaluate(&function, it))),
            false => GuestEvaluation::OfPieces(Arc::new(move |it| self.evaluate(&function, it))),
        };
        GuestKind::Searching(search, evaluation)
    }

    fn evaluate<T: Element>(
        &self,
        function: &Py<PyAny>,
        observations: Observations<T>,
    ) -> Result<Vec<f32>, PlayerError> {
        self.call(|py| {
            let values = function.bind(py).call1((planes(py, observations)?,))?;
            Ok(values.extract::<PyReadonlyArray1<f32>>()?.as_array().to_vec())
        })
    }
}
