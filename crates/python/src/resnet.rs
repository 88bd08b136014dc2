//! What a trainer in Python needs of residual networks: their files, and the engine's own inference.

use std::path::PathBuf;
use std::sync::Arc;

use plywood_chart::LineChart;
use plywood_files::{FileError, check_output, read_bytes};
use plywood_machine::Path;
use plywood_registry::find;
use plywood_resnet::{Inference, Network, Prediction};
use pyo3::prelude::*;

use crate::convert::refusal;
use crate::state::State;

fn parse(game: &str, name: &std::path::Path, contents: &[u8]) -> PyResult<Network> {
    let no_planes = || refusal(format_args!("{game} has no planes"));
    let (encoding, planes) = find(game).map_err(refusal)?.encoding.ok_or_else(no_planes)?;
    Network::from_bytes(contents, encoding, planes).map_err(|it| refusal(FileError::new(name, it)))
}

/// The contents of a file that the engine can play `game` with. Go's built-in one is `network`.
#[pyfunction]
pub fn read_resnet(game: &str, name: PathBuf) -> PyResult<Vec<u8>> {
    let contents = match (game, name.to_str()) {
        ("go", Some("network")) => plywood_go_network::FILE.to_vec(),
        _ => read_bytes(&name, Network::LARGEST_FILE).map_err(refusal)?,
    };
    parse(game, &name, &contents).map(|_| contents)
}

#[pyfunction]
pub fn check_resnet_output(path: PathBuf, inputs: Vec<PathBuf>) -> PyResult<()> {
    check_output(&path, Network::OUTPUT, &inputs).map_err(refusal)
}

/// The logits, the win rate and the margin that the engine finds with a file's `contents`.
#[pyfunction]
pub fn predict(contents: &[u8], state: &State) -> PyResult<(Vec<f32>, f32, f32)> {
    let network = parse(&state.0.text().name, "the network".as_ref(), contents)?;
    let planes = state.0.planes().map_err(refusal)?;
    let [_, _, rows, columns] = planes.shape;
    let Prediction { logits, win_rate, margin, .. } =
        Inference::new(Arc::new(network), Path::best()).predict(&planes.cells, [rows, columns]);
    Ok((logits, win_rate, margin))
}

#[pyfunction]
pub fn line_chart(title: &str, x: &str, y: &str, lines: Vec<(String, Vec<(f64, f64)>)>) -> String {
    let chart = LineChart::new(title, x, y);
    lines.into_iter().fold(chart, |chart, (name, points)| chart.line(&name, points)).svg()
}
