//! The layers that are in floats.

/// So many outputs are summed at once, in registers. A layer has a multiple of them.
pub const LANES: usize = 32;

/// A fully connected layer.
pub struct Dense {
    /// By group of outputs, and then by input.
    weights: Vec<Vec<[f32; LANES]>>,
    biases: Vec<[f32; LANES]>,
}

impl Dense {
    /// `weights` has a row for each output.
    pub fn new(weights: &[f32], biases: &[f32]) -> Self {
        let inputs = weights.len() / biases.len();
        let transposed = |rows: &[f32]| {
            let column = |input| std::array::from_fn(|lane| rows[lane * inputs + input]);
            (0..inputs).map(column).collect()
        };
        let weights = weights.chunks(LANES * inputs).map(transposed).collect();
        Self { weights, biases: biases.as_chunks().0.to_vec() }
    }

    pub fn outputs(&self) -> usize {
        self.biases.len() * LANES
    }

    /// Each of `inputs` has its place, so those that are zero can be left out.
    #[inline(always)]
    pub fn apply(&self, inputs: impl Iterator<Item = (usize, f32)> + Clone, outputs: &mut [f32]) {
        let groups = self.weights.iter().zip(&self.biases);
        for ((weights, biases), outputs) in groups.zip(outputs.as_chunks_mut().0) {
            let mut sums = *biases;
            for (place, input) in inputs.clone() {
                for (sum, weight) in sums.iter_mut().zip(&weights[place]) {
                    *sum += input * weight;
                }
            }
            *outputs = sums;
        }
    }
}

#[inline(always)]
pub fn rectified(number: f32) -> f32 {
    if number > 0.0 { number } else { 0.0 }
}

#[inline(always)]
pub fn rectify(numbers: &mut [f32]) {
    numbers.iter_mut().for_each(|number| *number = rectified(*number));
}

#[inline(always)]
pub fn dot(weights: &[f32], inputs: &[f32]) -> f32 {
    weights.iter().zip(inputs).map(|(weight, input)| weight * input).sum()
}

/// The mean of each of `channels` over the cells, and then its maximum. None is negative.
#[inline(always)]
pub fn pooled(cells: &[f32], channels: usize) -> Vec<f32> {
    let mut pooled = vec![0.0; 2 * channels];
    let (means, maxima) = pooled.split_at_mut(channels);
    let share = channels as f32 / cells.len() as f32;
    for cell in cells.chunks_exact(channels) {
        for ((mean, maximum), &number) in means.iter_mut().zip(&mut *maxima).zip(cell) {
            *mean += share * number;
            *maximum = if number > *maximum { number } else { *maximum };
        }
    }
    pooled
}
