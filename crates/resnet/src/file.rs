//! The network's file. docs/self-play.md describes it.

use std::path::Path;

use plywood_files::{Dtype, FileError, MIB, NetworkError, NetworkFile, OutputKind, read_bytes};

use crate::dense::LANES;
use crate::{Block, Convolution, Dense, Network};

const VERSION_KEY: &str = "plywood_resnet";
const VERSION: u64 = 1;
const MAX_CHANNELS: usize = 512;
/// The last of each so many blocks pools.
const POOLING_PERIOD: usize = 3;

impl Network {
    /// The most bytes that its file may have.
    pub const LARGEST_FILE: u64 = 256 * MIB;

    /// What tells a network's file from others, before it is replaced.
    pub const OUTPUT: OutputKind = OutputKind {
        name: "a residual network",
        recognises: |start| NetworkFile::has_format(start, VERSION_KEY),
    };

    /// Reads the file at `path`, which must be for this `game` and so many `planes`.
    pub fn load(path: &Path, game: &str, planes: usize) -> Result<Self, FileError> {
        let bytes = read_bytes(path, Self::LARGEST_FILE)?;
        Self::from_bytes(&bytes, game, planes).map_err(|cause| FileError::new(path, cause))
    }

    /// Reads the contents of such a file.
    pub fn from_bytes(bytes: &[u8], game: &str, planes: usize) -> Result<Self, NetworkError> {
        let mut file = NetworkFile::open(bytes, VERSION_KEY, VERSION)?;
        let stated = file.metadata.get("game").map_or("", String::as_str);
        if stated != game {
            let cause = format_args!("it is for the game {stated:?}, not {game:?}");
            return Err(NetworkError::unsuitable(cause));
        }
        let width = channels(&file, "stem.weight")?;
        let head_width = channels(&file, "head.weight")?;
        let stem = dense(&mut file, "stem", &[width, 3, 3, planes])?;
        let blocks = blocks(&mut file, width)?;
        let head = dense(&mut file, "head", &[head_width, width])?;
        let weights = floats(&mut file, "cells.weight", &[2, head_width])?;
        let cells = [0, 1].map(|row| weights[row * head_width..][..head_width].to_vec());
        let summary = dense(&mut file, "summary", &[width, 3 * head_width])?;
        let weights = floats(&mut file, "outcome.weight", &[3, width])?;
        let biases = floats(&mut file, "outcome.bias", &[3])?;
        let outcome = [0, 1, 2].map(|row| (weights[row * width..][..width].to_vec(), biases[row]));
        let checksum = file.finish()?;
        Ok(Self { planes, width, stem, blocks, head, cells, summary, outcome, checksum })
    }
}

fn channels(file: &NetworkFile, name: &str) -> Result<usize, NetworkError> {
    let count = file.length(name, 0);
    if count.is_multiple_of(LANES) && (1..=MAX_CHANNELS).contains(&count) {
        return Ok(count);
    }
    Err(NetworkError::unsuitable(format_args!(
        "{name} has {count} outputs, not a multiple of {LANES} up to {MAX_CHANNELS}"
    )))
}

fn blocks(file: &mut NetworkFile, width: usize) -> Result<Vec<Block>, NetworkError> {
    let count = file.length("trunk.weight", 0) / 2;
    let weights = file.read("trunk.weight", Dtype::I8, &[2 * count, width, 3, 3, width])?;
    let weights = Vec::from_iter(bytemuck::must_cast_slice(weights).chunks(9 * width * width));
    let scales = floats(file, "trunk.scale", &[2 * count, width])?;
    let biases = floats(file, "trunk.bias", &[2 * count, width])?;
    let poolings = floats(file, "pooling.weight", &[count / POOLING_PERIOD, width, 2 * width])?;
    let mut poolings = poolings.chunks(2 * width * width);
    let layer = |index: usize| {
        let channels = index * width..(index + 1) * width;
        Convolution::new(weights[index], &scales[channels.clone()], &biases[channels])
    };
    let block = |index: usize| {
        let pooling = (index + 1).is_multiple_of(POOLING_PERIOD).then(|| poolings.next()).flatten();
        let pooling = pooling.map(|weights| Dense::new(weights, &vec![0.0; width]));
        Block { first: layer(2 * index), second: layer(2 * index + 1), pooling }
    };
    Ok((0..count).map(block).collect())
}

fn dense(file: &mut NetworkFile, name: &str, shape: &[usize]) -> Result<Dense, NetworkError> {
    let weights = floats(file, &format!("{name}.weight"), shape)?;
    Ok(Dense::new(&weights, &floats(file, &format!("{name}.bias"), &shape[..1])?))
}

fn floats(file: &mut NetworkFile, name: &str, shape: &[usize]) -> Result<Vec<f32>, NetworkError> {
    let bytes = file.read(name, Dtype::F32, shape)?;
    let numbers = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes));
    match numbers.iter().find(|number| !number.is_finite()) {
        Some(number) => Err(NetworkError::unsuitable(format_args!("{name} has {number}"))),
        None => Ok(numbers),
    }
}
