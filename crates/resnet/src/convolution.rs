//! A 3x3 convolution in bytes.

use bytemuck::{Pod, Zeroable};
use plywood_machine::Path;

use crate::simd::{self, MAX_CELLS_AT_ONCE};

/// An input has seven bits, so that AVX2's sum of two products cannot overflow its 16.
const MAX_INPUT: f32 = 127.0;

/// The output channels that a kernel takes together.
pub const TILE: usize = 16;

/// For each output channel of a tile, its weights for four inputs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Quads(pub [[i8; 4]; TILE]);

pub struct Convolution {
    /// By tile, by row of the 3x3, and along that row's inputs.
    weights: Vec<Quads>,
    /// What a unit of each output channel's weights stands for.
    scales: Vec<f32>,
    biases: Vec<f32>,
}

impl Convolution {
    /// `weights` are by output channel, row, column and input channel.
    pub fn new(weights: &[i8], scales: &[f32], biases: &[f32]) -> Self {
        let (quads, _) = weights.as_chunks::<4>();
        let steps = quads.len() / scales.len();
        let interleaved = |tile: &[[i8; 4]]| {
            let at = |step| Quads(std::array::from_fn(|channel| tile[channel * steps + step]));
            Vec::from_iter((0..steps).map(at))
        };
        let weights = quads.chunks(TILE * steps).flat_map(interleaved).collect();
        Self { weights, scales: scales.to_vec(), biases: biases.to_vec() }
    }

    /// Adds the convolution of `input`, in which nothing is negative, to `output`, and rectifies that.
    #[inline(always)]
    pub fn add_to(&self, path: Path, input: &[f32], image: &mut Image, output: &mut [f32]) {
        let unit = image.round(input);
        simd::convolve(path, &self.weights, image);
        let width = image.width;
        for (output, sums) in output.chunks_exact_mut(width).zip(image.sums.chunks_exact(width)) {
            let channels = sums.iter().zip(&self.scales).zip(&self.biases);
            for (output, ((&sum, scale), bias)) in output.iter_mut().zip(channels) {
                *output = crate::dense::rectified(*output + (sum as f32 * (scale * unit) + bias));
            }
        }
    }
}

/// A layer's input as bytes, inside a border of zeros, and the sums that a kernel makes of it.
#[derive(Clone, Debug, Default)]
pub struct Image {
    /// The channels of a cell.
    pub width: usize,
    /// By row, column and channel, four channels to a word.
    pub words: Vec<u32>,
    /// The words from one row to the next.
    pub stride: usize,
    /// The first word of each cell's 3x3. Then come spare ones, so a kernel may go past the last cell.
    pub corners: Vec<usize>,
    /// By cell and channel.
    pub sums: Vec<i32>,
}

impl Image {
    pub fn new([rows, columns]: [usize; 2], width: usize) -> Self {
        let stride = (columns + 2) * width / 4;
        let corner = |cell| cell / columns * stride + cell % columns * width / 4;
        let spare = [0; MAX_CELLS_AT_ONCE - 1];
        let corners = Vec::from_iter((0..rows * columns).map(corner).chain(spare));
        let sums = vec![0; corners.len() * width];
        Self { width, words: vec![0; (rows + 2) * stride], stride, corners, sums }
    }

    pub fn cells(&self) -> usize {
        self.corners.len() + 1 - MAX_CELLS_AT_ONCE
    }

    /// Takes `input` as bytes, and says what 1 stands for in them.
    #[inline(always)]
    fn round(&mut self, input: &[f32]) -> f32 {
        /// Added to a small float, this leaves the nearest whole number in the lowest bits.
        const ROUNDING: f32 = (1 << 23) as f32;
        // Floats that are not negative are in the order of their bits, which compare in vectors.
        let largest = input.iter().fold(1e-20_f32.to_bits(), |most, it| most.max(it.to_bits()));
        let unit = f32::from_bits(largest) / MAX_INPUT;
        let factor = unit.recip();
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.words);
        for (cell, corner) in input.chunks_exact(self.width).zip(&self.corners) {
            let middle = &mut bytes[4 * (corner + self.stride) + self.width..];
            for (bytes, numbers) in
                middle.as_chunks_mut::<32>().0.iter_mut().zip(cell.as_chunks::<32>().0)
            {
                for (byte, number) in bytes.iter_mut().zip(numbers) {
                    *byte = (number * factor + ROUNDING).to_bits() as u8 & 127;
                }
            }
        }
        unit
    }
}
