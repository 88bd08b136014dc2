//! Inference of residual networks that give a policy and a value, on a board of any size.
//!
//! A *stem* turns the input planes into some channels for each cell. Each *block* adds to those the
//! result of two 3x3 convolutions, and every third block also adds what it finds in the whole board
//! (global pooling, as in Wu, 2019). A small *head* reads the result. There is no normalisation.
//!
//! The blocks' convolutions are nearly all of the work, and are in 8-bit integers: each layer's input
//! is rounded by its own largest number, so a file needs no calibration. The rest is in floats, with
//! no fused or reordered operation, so every processor gives the same bits.

mod convolution;
mod dense;
mod file;
mod inference;
mod simd;
#[cfg(test)]
mod tests;

use convolution::Convolution;
use dense::Dense;
pub use inference::{Inference, Prediction};

/// The weights of a network.
#[derive(derive_more::Debug)]
#[debug("Network({checksum:08x})")]
pub struct Network {
    planes: usize,
    width: usize,
    /// From the planes of a cell's 3x3 neighbourhood.
    stem: Dense,
    blocks: Vec<Block>,
    head: Dense,
    /// From a cell's head to the logits of its move and of its owner.
    cells: [Vec<f32>; 2],
    summary: Dense,
    /// From the summary to the logits of the pass and of a win, and to the margin. Each has a bias.
    outcome: [(Vec<f32>, f32); 3],
    checksum: u32,
}

struct Block {
    first: Convolution,
    second: Convolution,
    pooling: Option<Dense>,
}

impl Network {
    /// The CRC-32 of its tensors, which tells it from other networks.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }
}
