//! The dynamic programs. Sequences come as the numbers of their symbols.

use num_bigint::BigUint;
use plywood_dp::align::{self, Edit};
use plywood_dp::change::Currency;
use plywood_dp::{TakeAway, coins};
use pyo3::prelude::*;

use crate::convert::{in_range, refusal};
use crate::work::interruptible;

/// Less work than this, in cells of the table, is over before a thread could start.
const QUICK_CELLS: usize = 1 << 26;

fn compare<T: Send + 'static>(
    py: Python,
    a: Vec<u32>,
    b: Vec<u32>,
    comparison: fn(&[u32], &[u32]) -> T,
) -> PyResult<T> {
    if a.len().saturating_mul(b.len()) < QUICK_CELLS {
        return Ok(py.detach(|| comparison(&a, &b)));
    }
    interruptible(py, 1, move |_| Ok(comparison(&a, &b)))
}

#[pyfunction]
pub fn edit_distance(py: Python, a: Vec<u32>, b: Vec<u32>) -> PyResult<usize> {
    compare(py, a, b, align::edit_distance)
}

/// Each edit's name, and how many symbols it covers in `a` and in `b`.
#[pyfunction]
pub fn edit_script(
    py: Python,
    a: Vec<u32>,
    b: Vec<u32>,
) -> PyResult<Vec<(&'static str, usize, usize)>> {
    compare(py, a, b, |a, b| {
        let describe = |edit| match edit {
            Edit::Keep(length) => ("equal", length, length),
            Edit::Delete(length) => ("delete", length, 0),
            Edit::Insert(symbols) => ("insert", 0, symbols.len()),
            Edit::Replace(symbols) => ("replace", symbols.len(), symbols.len()),
        };
        align::edit_script(a, b).into_iter().map(describe).collect()
    })
}

#[pyfunction]
pub fn lcs_length(py: Python, a: Vec<u32>, b: Vec<u32>) -> PyResult<usize> {
    compare(py, a, b, align::lcs_length)
}

#[pyfunction]
pub fn lcs(py: Python, a: Vec<u32>, b: Vec<u32>) -> PyResult<Vec<(usize, usize)>> {
    compare(py, a, b, align::lcs)
}

#[pyfunction]
pub fn longest_increasing(
    py: Python,
    #[pyo3(from_py_with = in_range)] numbers: Vec<i64>,
) -> Vec<usize> {
    py.detach(|| plywood_dp::longest_increasing(&numbers))
}

#[pyfunction]
pub fn maximum_subarray(
    py: Python,
    #[pyo3(from_py_with = in_range)] numbers: Vec<i64>,
) -> PyResult<(usize, usize, i128)> {
    let best = py.detach(|| plywood_dp::maximum_subarray(&numbers));
    let best = best.ok_or_else(|| refusal("there are no numbers"))?;
    Ok((best.range.start, best.range.end, best.sum))
}

#[pyfunction]
pub fn solve_coins(
    py: Python,
    #[pyo3(from_py_with = in_range)] row: Vec<i64>,
) -> (i128, i128, String) {
    let solution = py.detach(|| coins::solve(&row));
    (solution.first, solution.second, solution.moves.iter().map(|end| end.letter()).collect())
}

#[pyfunction]
pub fn fewest_coins(
    py: Python,
    #[pyo3(from_py_with = in_range)] coins: Vec<u64>,
    #[pyo3(from_py_with = in_range)] amount: u64,
) -> PyResult<Option<Vec<(u64, u64)>>> {
    let currency = Currency::new(&coins).map_err(refusal)?;
    interruptible(py, 1, move |_| currency.fewest(amount).map_err(refusal))
}

#[pyfunction]
pub fn ways_to_change(
    py: Python,
    #[pyo3(from_py_with = in_range)] coins: Vec<u64>,
    #[pyo3(from_py_with = in_range)] amount: u64,
) -> PyResult<BigUint> {
    let currency = Currency::new(&coins).map_err(refusal)?;
    interruptible(py, 1, move |_| currency.ways(amount).map_err(refusal))
}

#[pyfunction]
pub fn take_away(
    py: Python,
    #[pyo3(from_py_with = in_range)] takes: Vec<u64>,
    #[pyo3(from_py_with = in_range)] heaps: Vec<u64>,
    misere: bool,
) -> PyResult<Option<(usize, u64)>> {
    interruptible(py, 1, move |_| {
        let game = TakeAway::new(&takes).map_err(refusal)?;
        let take =
            if misere { game.winning_misere_move(&heaps) } else { game.winning_move(&heaps) };
        Ok(take.map_err(refusal)?.map(|take| (take.heap, take.coins)))
    })
}
