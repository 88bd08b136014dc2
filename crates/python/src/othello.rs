//! Othello's solver, engine and evaluations, on arrays of boards.

use numpy::PyReadonlyArray2;
use plywood_game::{Game, Player, Side, Stop, Value};
use plywood_othello::{Bitboard, Board, Move, Othello, Position, Problem};
use plywood_othello_engine::{Engine, EngineOptions, Goal, Resources, Solution, Solver};
use plywood_othello_eval::{Features, Network};
use pyo3::prelude::*;
use rayon::prelude::*;
use serde_json::json;

use crate::convert::{Array, array, in_range, plain_data, refusal};
use crate::evaluations::evaluation;
use crate::work::{interruptible, rows, thread_count};

/// A row for each board: the mover's discs, and the opponent's.
pub type Bitboards<'py> = PyReadonlyArray2<'py, u64>;

const ACTIONS: usize = 65;

pub fn boards(bitboards: &Bitboards) -> PyResult<Vec<Board>> {
    let board = |(index, discs): (usize, numpy::ndarray::ArrayView1<u64>)| {
        Board::new(Bitboard(discs[0]), Bitboard(discs[1])).ok_or_else(|| {
            refusal(format_args!("board {index}: both sides have a disc on one square"))
        })
    };
    bitboards.as_array().rows().into_iter().enumerate().map(board).collect()
}

#[pyfunction]
pub fn bitboards(py: Python<'_>, positions: Vec<String>) -> PyResult<Array<'_, u64>> {
    let mut discs = Vec::new();
    for (index, text) in positions.iter().enumerate() {
        let problem: Problem =
            text.parse().map_err(|cause| refusal(format_args!("position {index}: {cause}")))?;
        discs.extend([problem.position.board.mover().0, problem.position.board.opponent().0]);
    }
    array(py, discs, &[positions.len(), 2])
}

fn checked_resources(threads: Option<usize>, hash_mib: usize) -> PyResult<Resources> {
    let threads = thread_count(threads)?;
    let resources = Resources { hash_mib, threads, ..Resources::default() };
    if !(1..=Resources::MAX_HASH_MIB).contains(&hash_mib) || !resources.fit_in_memory() {
        return Err(refusal(format_args!("hash: a table of {hash_mib} MiB cannot be had")));
    }
    Ok(resources)
}

/// Gives each board to a worker: one with all the threads if the boards are few, or else one for
/// each thread.
fn search_each<Worker, T: Send + 'static>(
    py: Python,
    boards: Vec<Board>,
    resources: Resources,
    new_worker: impl Fn(Resources) -> Worker + Send + Sync + 'static,
    search: impl Fn(&mut Worker, Board, &Stop) -> PyResult<T> + Send + Sync + 'static,
) -> PyResult<Vec<T>> {
    const BOARDS_A_THREAD: usize = 16;
    let Resources { threads, hash_mib, .. } = resources;
    let workers = if boards.len() < BOARDS_A_THREAD * threads { 1 } else { threads };
    let share =
        Resources { hash_mib: hash_mib.div_ceil(workers), threads: threads / workers, ..resources };
    interruptible(py, workers, move |stop| {
        let search_part = |part: &[Board]| {
            let mut worker = new_worker(share);
            let until_stopped = part.iter().take_while(|_| !stop.is_requested());
            until_stopped.map(|&board| search(&mut worker, board, stop)).collect::<Vec<_>>()
        };
        // Several parts for each worker even out boards that come in order of difficulty.
        let parts = if workers == 1 { 1 } else { 4 * workers };
        boards.par_chunks(boards.len().div_ceil(parts).max(1)).flat_map_iter(search_part).collect()
    })
}

#[pyfunction]
pub fn solve_othello<'py>(
    py: Python<'py>,
    bitboards: Bitboards,
    all_moves: bool,
    #[pyo3(from_py_with = in_range)] threads: Option<usize>,
    #[pyo3(from_py_with = in_range)] hash: usize,
) -> PyResult<Bound<'py, PyAny>> {
    let goal = if all_moves { Goal::AllMoves } else { Goal::Score };
    let solve = move |solver: &mut Solver, board, stop: &Stop| {
        let Solution { bounds, moves, line, nodes, .. } = solver.solve(board, goal, stop, |_| {});
        let line: Vec<_> = line.iter().map(Move::to_string).collect();
        let moves = moves.iter().filter(|_| all_moves);
        let moves: Vec<_> = moves.map(|(mv, bounds)| (mv.to_string(), bounds.exact())).collect();
        Ok(json!({ "score": bounds.exact(), "line": line, "moves": moves, "nodes": nodes }))
    };
    let resources = checked_resources(threads, hash)?;
    plain_data(py, &search_each(py, boards(&bitboards)?, resources, Solver::new, solve)?)
}

#[pyfunction]
pub fn analyze_othello<'py>(
    py: Python<'py>,
    bitboards: Bitboards,
    eval: &str,
    #[pyo3(from_py_with = in_range)] depth: u32,
    #[pyo3(from_py_with = in_range)] threads: Option<usize>,
    #[pyo3(from_py_with = in_range)] hash: usize,
) -> PyResult<Array<'py, f32>> {
    let most = EngineOptions::MAX_DEPTH;
    if !(1..=most).contains(&depth) {
        return Err(refusal(format_args!("depth is from 1 to {most}, not {depth}")));
    }
    let evaluation = evaluation(py, eval)?;
    let options = EngineOptions { depth: Some(depth), ..EngineOptions::default() };
    let new_engine =
        move |resources| Engine::new(evaluation.clone(), EngineOptions { resources, ..options });
    let resources = checked_resources(threads, hash)?;
    let values = search_each(py, boards(&bitboards)?, resources, new_engine, move_values)?;
    let shape = [values.len(), ACTIONS];
    array(py, values.into_flattened(), &shape)
}

fn move_values(engine: &mut Engine, board: Board, stop: &Stop) -> PyResult<[f32; ACTIONS]> {
    let mut values = [f32::NAN; ACTIONS];
    if board.is_over() {
        return Ok(values);
    }
    let record = Position { board, mover: Side::Black }.record();
    let analysis = engine.analyze(&record, ACTIONS, stop, &mut |candidates| {
        for candidate in candidates {
            if let Some(Value::Exact(discs) | Value::Estimate(discs) | Value::Heuristic(discs)) =
                candidate.value
            {
                values[Othello.move_index(candidate.mv)] = discs as f32;
            }
        }
    });
    analysis.map(|()| values).map_err(refusal)
}

#[pyfunction]
pub fn evaluate<'py>(
    py: Python<'py>,
    bitboards: Bitboards,
    eval: &str,
) -> PyResult<Array<'py, f32>> {
    let evaluation = evaluation(py, eval)?;
    let boards = boards(&bitboards)?;
    array(py, rows(py, &boards, |board| [evaluation.discs(board) as f32])?, &[boards.len()])
}

#[pyfunction]
pub fn explain<'py>(
    py: Python<'py>,
    bitboards: Bitboards,
    eval: &str,
) -> PyResult<Bound<'py, PyAny>> {
    let [board] = boards(&bitboards)?[..] else { return Err(refusal("expected one position")) };
    plain_data(py, &evaluation(py, eval)?.explain(board))
}

#[pyfunction]
pub fn pattern_indices<'py>(py: Python<'py>, bitboards: Bitboards) -> PyResult<Array<'py, i32>> {
    let boards = boards(&bitboards)?;
    let slots = |board| Network::slots(board).map(|slot| slot as i32);
    array(py, rows(py, &boards, slots)?, &[boards.len(), slots(Board::START).len()])
}

#[pyfunction]
pub fn features<'py>(py: Python<'py>, bitboards: Bitboards) -> PyResult<Array<'py, i32>> {
    let boards = boards(&bitboards)?;
    array(py, rows(py, &boards, Features::counts)?, &[boards.len(), Features::names().len()])
}

#[pyfunction]
pub fn feature_names() -> Vec<&'static str> {
    Features::names().into()
}
