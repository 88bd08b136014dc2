//! One game in progress.

use std::sync::{Arc, LazyLock};

use plywood_game::{Game, Record};
use plywood_players::Scope;
use plywood_registry::{AnyRecord, Details, GameText, export_game, find, replay};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};

use crate::convert::{Array, array, duration, in_range, plain_data, refusal, rule_values};
use crate::players::{Caller, PythonPlayer};
use crate::work::{interruptible, thread_count};

/// What a player answers in place of a move to give up.
pub const RESIGN: &str = "resign";

/// A game in progress: "othello", "go", "tictactoe" or "coins".
///
/// The keywords are its rules, as `ply-match run` names them, such as `size=9, komi=7.5`.
/// `start` is a position as text, and `moves` are played from there.
#[pyclass(module = "plywood_games")]
pub struct State(pub LazyLock<Box<dyn AnyRecord>, Replay>, pub Prelude);

/// A record begins at its game's last set-up. This is the game up to and with that, if it has one.
#[derive(Clone, Default)]
pub struct Prelude(Option<Arc<GameText>>);

impl Prelude {
    pub fn of(game: &GameText) -> Self {
        Self(game.earlier_parts().last().map(|mut part| {
            part.moves.push(game.moves[part.moves.len()].clone());
            Arc::new(part)
        }))
    }
}

/// Few of a large file's games are ever looked at, so each is played only then.
type Replay = Box<dyn FnOnce() -> Box<dyn AnyRecord> + Send>;

impl From<Box<dyn AnyRecord>> for State {
    fn from(record: Box<dyn AnyRecord>) -> Self {
        Self::after(Prelude::default(), record)
    }
}

/// A move as its text or as its action.
#[derive(FromPyObject)]
pub enum Choice {
    Text(String),
    Action(i64),
}

#[derive(FromPyObject)]
enum Chooser {
    Text(String),
    Python(PythonPlayer),
}

impl Choice {
    pub fn text(self, record: &dyn AnyRecord) -> PyResult<String> {
        match self {
            Self::Text(text) => Ok(text),
            Self::Action(action) => usize::try_from(action)
                .ok()
                .and_then(|action| record.actions().into_iter().nth(action))
                .ok_or_else(|| refusal(format_args!("there is no action {action}"))),
        }
    }
}

impl State {
    fn after(prelude: Prelude, record: Box<dyn AnyRecord>) -> Self {
        Self(LazyLock::new(Box::new(|| record)), prelude)
    }

    /// The whole game.
    fn text(&self) -> GameText {
        let text = self.0.text();
        let Some(prelude) = self.1.0.as_deref() else { return text };
        GameText { moves: [&prelude.moves[..], &text.moves].concat(), ..prelude.clone() }
    }

    pub fn record<G: Game>(&self, expected: &str) -> PyResult<Record<G>> {
        let wrong_game = || refusal(format_args!("expected {expected}, not {}", self.game()));
        self.0.downcast_ref().cloned().ok_or_else(wrong_game)
    }
}

#[pymethods]
impl State {
    #[new]
    #[pyo3(signature = (game, start = None, moves = Vec::new(), **rules))]
    fn new(
        game: &str,
        start: Option<String>,
        moves: Vec<String>,
        rules: Option<&Bound<PyDict>>,
    ) -> PyResult<Self> {
        let text = GameText { name: game.into(), rules: rule_values(rules)?, start, moves };
        Ok(Self::after(Prelude::of(&text), replay(&text).map_err(refusal)?))
    }

    /// The name of the game.
    #[getter]
    fn game(&self) -> String {
        self.0.text().name
    }

    /// The moves so far, passes included. In Go, "=" and a position stands for a set-up.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.text().moves
    }

    /// The present position as text, which can be another game's `start`.
    #[getter]
    fn position(&self) -> String {
        self.0.position()
    }

    /// Who is to move: 0 for Black, who begins, and 1 for White.
    #[getter]
    fn mover(&self) -> usize {
        self.0.side_to_move().index()
    }

    /// Whether the game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// Black's final margin, or None while the game goes on.
    #[getter]
    fn margin(&self) -> Option<f64> {
        self.is_over().then(|| self.0.snapshot().margin).flatten()
    }

    /// Every move that can ever be legal. A move's index in this list is its action.
    #[getter]
    fn actions(&self) -> Vec<String> {
        self.0.actions()
    }

    /// The moves that are legal now.
    #[getter]
    fn legal_moves(&self) -> Vec<String> {
        let actions = self.actions();
        self.legal_actions().into_iter().map(|action| actions[action].clone()).collect()
    }

    /// The same moves as actions.
    #[getter]
    fn legal_actions(&self) -> Vec<usize> {
        self.0.legal_actions()
    }

    /// Two planes of 0 and 1, as int8: the mover's pieces, and then the opponent's.
    #[getter]
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i8>> {
        let observed = self.0.observe().map_err(refusal)?;
        array(py, observed.cells, &observed.shape[1..])
    }

    /// All the planes that a network reads, as float32.
    #[getter]
    fn planes<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f32>> {
        let planes = self.0.planes().map_err(refusal)?;
        array(py, planes.cells, &planes.shape[1..])
    }

    /// Makes a move, given as text or as an action. An illegal one changes nothing.
    #[pyo3(signature = (choice, /))]
    fn play(&mut self, choice: Choice) -> PyResult<()> {
        let text = choice.text(&**self.0)?;
        self.0.play_move(&text).map_err(refusal)
    }

    /// Takes back the last move, and returns it.
    fn undo(&mut self) -> PyResult<String> {
        self.0.take_back().ok_or_else(|| refusal("there is no move to take back"))
    }

    /// A state that goes on by itself.
    fn copy(&self) -> Self {
        Self::after(self.1.clone(), self.0.copy())
    }

    /// The game as a record, such as "sgf", "ggf" or "pgn"; by default in its usual format.
    #[pyo3(signature = (format = None, *, black = "", white = ""))]
    fn write(&self, format: Option<&str>, black: &str, white: &str) -> PyResult<String> {
        let usual = find(&self.game()).map_err(refusal)?.formats().first().copied();
        let format = format.or(usual).unwrap_or_default();
        export_game(&self.text(), format, [black, white], Details::default()).map_err(refusal)
    }

    /// The move of any player that `match` takes, such as "engine:depth=8", or "resign". It is not
    /// played.
    #[pyo3(signature = (player = None, *, seed = 1))]
    fn choose(
        &self,
        py: Python,
        player: Option<Bound<PyAny>>,
        #[pyo3(from_py_with = in_range)] seed: u64,
    ) -> PyResult<String> {
        let for_native =
            |it| py.import("plywood_games._players")?.call_method1("for_native", (it,));
        let player = match player {
            None => Chooser::Text("engine".to_owned()),
            Some(player) => for_native(player)?.extract()?,
        };
        let record = self.0.copy();
        interruptible(py, thread_count(None)?, move |stop| {
            let caller = Caller::new(stop);
            let choice = match player {
                Chooser::Text(text) => record.choose(&text, Scope::default(), seed, stop),
                Chooser::Python(player) => record.ask(&caller.clone().guest(player), seed, stop),
            };
            caller.reraise()?;
            Ok(choice.map_err(refusal)?.unwrap_or_else(|| RESIGN.to_owned()))
        })
    }

    /// The engine's value of each legal move after so many seconds, the best first.
    ///
    /// Each is a dict: "move", "value" for the mover, its "kind" ("exact", "estimate" or
    /// "win_rate"), "continuation", "depth" and "nodes".
    #[pyo3(signature = (seconds = 1.0, *, threads = None, seed = 1))]
    fn analyze<'py>(
        &self,
        py: Python<'py>,
        seconds: f64,
        #[pyo3(from_py_with = in_range)] threads: Option<usize>,
        #[pyo3(from_py_with = in_range)] seed: u64,
    ) -> PyResult<Bound<'py, PyAny>> {
        let record = self.0.copy();
        let time = duration(seconds)?;
        let threads = thread_count(threads)?;
        let values = interruptible(py, threads, move |stop| {
            let mut latest = Vec::new();
            let keep = &mut |values| latest = values;
            stop.within(time, |stop| record.analyze(threads, time, seed, stop, keep))
                .map_err(refusal)?;
            Ok(latest)
        })?;
        plain_data(py, &values)
    }

    fn __str__(&self) -> String {
        self.0.drawing()
    }

    fn __repr__(&self) -> String {
        format!("<State of {}: {}>", self.game(), self.position())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.text() == other.text()
    }

    /// With this, `pickle` and `copy` make the game again from its text.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let GameText { name, rules, start, moves, .. } = self.text();
        let class: Bound<PyType> = py.get_type::<Self>();
        let rules = rules.into_pyobject(py)?;
        let with_rules =
            py.import("functools")?.call_method("partial", (class, name), Some(&rules))?;
        (with_rules, (start, moves)).into_pyobject(py)
    }

    fn _repr_svg_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let snapshot = plain_data(py, &self.0.snapshot())?;
        py.import("plywood_games._drawing")?.call_method1("svg", (self.game(), snapshot))
    }
}
