//! Files of games.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use indexmap::IndexSet;
use plywood_files::{FileError, MIB, read_bytes};
use plywood_registry::{Details, GameText, NamedGame, import_each, replay};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use rustc_hash::FxBuildHasher;

use crate::convert::{refusal, warn};
use crate::state::{Prelude, State};
use crate::work::interruptible;

const MAX_BYTES: u64 = 256 * MIB;
const MAX_GAMES: usize = 1_000_000;

/// The text of each move that a file has, which its games share.
type Words = IndexSet<String, FxBuildHasher>;

/// A game whose moves have been replaced by their places among the [`Words`].
struct Packed {
    named: NamedGame,
    moves: Vec<u32>,
    prelude: Prelude,
}

/// The players, the event, the date, the winner, the lead, the moves and the state.
type Row<'py> =
    (String, String, String, String, Option<String>, Option<f64>, Bound<'py, PyList>, State);

#[pyfunction]
pub fn read_games(py: Python<'_>, path: PathBuf) -> PyResult<Vec<Row<'_>>> {
    let (games, words, warnings) = interruptible(py, 1, move |stop| {
        let in_file = |cause: &dyn Display| FileError::new(&path, cause).to_string();
        let bytes = read_bytes(&path, MAX_BYTES).map_err(refusal)?;
        let (mut games, mut words) = (Vec::new(), Words::default());
        let mut pack = |mut named: NamedGame| {
            let prelude = Prelude::of(&named.game);
            let moves = std::mem::take(&mut named.game.moves).into_iter();
            let mut moves = Vec::from_iter(moves.map(|word| words.insert_full(word).0 as u32));
            moves.shrink_to_fit();
            games.push(Packed { named, moves, prelude });
        };
        let problems = import_each(&[("", &bytes)], MAX_GAMES, stop, &mut pack);
        let problems = problems.map_err(|cause| refusal(in_file(&cause)))?;
        let warnings = Vec::from_iter(problems.iter().map(|problem| in_file(problem)));
        Ok((games, Arc::new(words), warnings))
    })?;
    warnings.iter().try_for_each(|warning| warn(py, warning))?;
    let strings = Vec::from_iter(words.iter().map(|word| PyString::new(py, word)));
    let row = |Packed { named: NamedGame { game, black, white, details }, moves, prelude }| {
        let Details { event, date, result } = details;
        let winner = result.and_then(|it| it.winner).map(|side| side.to_string().to_lowercase());
        let list = PyList::new(py, moves.iter().map(|&word: &u32| &strings[word as usize]))?;
        let state = unplayed(game, moves, Arc::clone(&words), prelude);
        Ok((black, white, event, date, winner, result.and_then(|it| it.lead), list, state))
    };
    games.into_iter().map(row).collect()
}

fn unplayed(game: GameText, moves: Vec<u32>, words: Arc<Words>, prelude: Prelude) -> State {
    let play = move || {
        let moves = moves.into_iter().map(|word| words[word as usize].clone()).collect();
        replay(&GameText { moves, ..game }).expect("the game was played when it was read")
    };
    State(LazyLock::new(Box::new(play)), prelude)
}
