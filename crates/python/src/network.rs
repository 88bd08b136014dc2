//! What a trainer in Python needs of Othello's network: its inputs, and its file.

use std::path::PathBuf;
use std::sync::Arc;

use plywood_files::check_output;
use plywood_othello_eval::Network;
use plywood_othello_eval::network::inputs;
use plywood_othello_learn::calibrated;
use pyo3::prelude::*;

use crate::convert::refusal;
use crate::work::{interruptible, thread_count};

#[pyfunction]
pub fn network_layout() -> (usize, Vec<Vec<bool>>) {
    (Network::SLOTS, Network::corner_views().map(Vec::from).into())
}

#[pyfunction]
pub fn network_placements() -> Vec<(usize, usize, Vec<usize>)> {
    let placements = inputs::placements();
    placements
        .map(|(first, base, squares)| (first, base, squares.iter().map(|it| it.index()).collect()))
        .collect()
}

#[pyfunction]
pub fn mirror_images() -> Vec<u32> {
    inputs::mirror_images()
}

#[pyfunction]
pub fn read_network(name: PathBuf) -> PyResult<Vec<u8>> {
    Ok(Network::named(&name).map_err(refusal)?.to_bytes())
}

#[pyfunction]
pub fn check_network_output(path: PathBuf, inputs: Vec<PathBuf>) -> PyResult<()> {
    check_output(&path, Network::OUTPUT, &inputs).map_err(refusal)
}

#[pyfunction]
pub fn write_network(py: Python, path: PathBuf, contents: &[u8], games: u64) -> PyResult<()> {
    let network = Arc::new(Network::from_bytes(contents).map_err(refusal)?);
    interruptible(py, thread_count(None)?, move |stop| {
        let Some(network) = calibrated(network, games, stop) else { return Ok(()) };
        write_atomic(path, &network.to_bytes())
    })
}

#[pyfunction]
pub fn write_atomic(path: PathBuf, contents: &[u8]) -> PyResult<()> {
    plywood_files::write_atomic(&path, contents).map_err(refusal)
}
