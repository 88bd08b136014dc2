//! The exact answers for Go and Tic-Tac-Toe.

use num_bigint::BigUint;
use plywood_files::Shard;
use plywood_game::{Notation, Record};
use plywood_go::Go;
use plywood_go_count::{Graph, Memory, Plan, Rectangle};
use plywood_go_engine::solver;
use plywood_tictactoe::{Effort, Solver, TicTacToe};
use pyo3::prelude::*;

use crate::convert::{duration, in_range, refusal};
use crate::state::State;
use crate::work::{interruptible, thread_count};

#[pyfunction]
pub fn count_go(
    py: Python,
    #[pyo3(from_py_with = in_range)] m: u32,
    #[pyo3(from_py_with = in_range)] n: u32,
    #[pyo3(from_py_with = in_range)] threads: Option<usize>,
) -> PyResult<BigUint> {
    let board = Rectangle::new(m, n).ok_or_else(|| refusal(format_args!("{m}x{n} is no board")))?;
    interruptible(py, thread_count(threads)?, move |stop| {
        let plan = Plan::new(board, Shard::WHOLE, Memory::spare()).map_err(refusal)?;
        let residues = plan.run(None, stop, |_, _| {}).map_err(refusal)?;
        Ok(residues.legal().expect("the plan is for the whole count"))
    })
}

/// The count on a grid with `wrap`, or else on the graph of these `edges`.
#[pyfunction]
pub fn count_go_graph(
    py: Python,
    grid: Option<(usize, usize, String)>,
    edges: &str,
    #[pyo3(from_py_with = in_range)] threads: Option<usize>,
) -> PyResult<BigUint> {
    let graph = match grid {
        Some((rows, columns, wrap)) => {
            let unknown = |_| refusal(format_args!("wrap is {wrap:?}: expected columns or both"));
            Graph::grid(rows, columns, wrap.parse().map_err(unknown)?)
        }
        None => Graph::from_edges(edges),
    };
    let graph = graph.map_err(refusal)?;
    interruptible(py, thread_count(threads)?, move |stop| {
        graph.count(Memory::spare(), stop, |_, _| {}).map_err(refusal)
    })
}

/// The lower and the upper bound, the line and the nodes.
#[pyfunction]
pub fn solve_go(
    py: Python,
    state: &State,
    seconds: Option<f64>,
    #[pyo3(from_py_with = in_range)] threads: Option<usize>,
    #[pyo3(from_py_with = in_range)] hash: usize,
) -> PyResult<(f64, f64, Vec<String>, u64)> {
    let record: Record<Go> = state.record("go")?;
    let threads = thread_count(threads)?;
    let time = seconds.map(duration).transpose()?;
    let options = solver::Options { time, threads, hash_mib: hash };
    interruptible(py, threads, move |stop| {
        let solution = solver::solve(&record, options, stop, |_| {}).map_err(refusal)?;
        let line = solution.line.iter().map(|&mv| record.game().write_move(mv)).collect();
        Ok((solution.lower, solution.upper, line, solution.nodes))
    })
}

/// The value, the plies that are left and the best moves.
#[pyfunction]
pub fn solve_tictactoe(
    py: Python,
    state: &State,
    seconds: Option<f64>,
    #[pyo3(from_py_with = in_range)] threads: Option<usize>,
    all_moves: bool,
) -> PyResult<(Option<i32>, Option<u32>, Vec<String>)> {
    let record: Record<TicTacToe> = state.record("tictactoe")?;
    let (threads, time) = (thread_count(threads)?, seconds.map(duration).transpose()?);
    interruptible(py, 1, move |stop| {
        let effort = Effort { threads, ..Effort::until(stop).within(time) };
        let all_moves = all_moves || Solver::is_quick(record.game());
        let solution = Solver::new(record.game()).solve(record.state(), all_moves, effort);
        let best = solution.best().map(|cell| record.game().write_move(cell)).collect();
        Ok((solution.proved.value(), solution.proved.plies, best))
    })
}
