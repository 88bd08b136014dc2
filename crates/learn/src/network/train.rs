//! Fits a network by back-propagation.
//!
//! For each batch of examples, the gradient of the loss is carried back from the output through every
//! layer by the chain rule, and AdamW moves each weight against its gradient. A batch is cut into
//! slices of a fixed size whose gradients are summed in order, so threads do not alter the result.

use std::f32::consts::PI;
use std::ops::ControlFlow;

use plywood_machine::Stop;
use rand::seq::SliceRandom;
use rand::{Rng as _, SeedableRng};
use rayon::prelude::*;

use super::layer::add;
use super::{Network, Pass, Shape};
use crate::training::{
    EarlyStopping, Rng, TRAINING_PROBE, VALIDATION_PROBE, check_examples, require,
};
use crate::{Errors, Examples, Step, Table, TrainError};

/// A batch is this many slices, each the work of one thread.
const SLICES: usize = 4;

/// The loss is quadratic up to this error, in units of the margins' spread, and linear beyond
/// (Huber's loss), so that it aims at the absolute error yet is smooth at 0.
const QUADRATIC_RANGE: f32 = 0.3;

/// The share of all steps over which the learning rate rises from 0, while Adam's averages settle.
const WARM_UP: f32 = 0.02;

/// How to shape and train a [`Network`].
#[derive(Clone, Debug)]
pub struct NetworkOptions {
    /// The side of the grid. A row lists its cells in reading order, each with all its planes.
    pub side: usize,
    /// The channels of each 3x3 convolution.
    pub channels: Vec<usize>,
    /// The units of each dense layer after them.
    pub hidden: Vec<usize>,
    /// The most passes over the examples, each example in a variant drawn afresh.
    pub epochs: usize,
    /// The examples in one step.
    pub batch: usize,
    /// The highest learning rate, from which it falls to 0 along a cosine.
    pub learning_rate: f32,
    /// How much each step shrinks the weights, as a multiple of the learning rate.
    pub weight_decay: f32,
    /// Stop after this many epochs that do not lower the validation error, and keep the best.
    pub patience: Option<usize>,
    /// Where the first weights and the order of the examples come from.
    pub seed: u64,
    /// Ends the training at once, with the best model so far.
    pub stop: Stop,
}

impl NetworkOptions {
    /// A network of dense layers alone.
    pub fn plain() -> Self {
        Self {
            side: 1,
            channels: Vec::new(),
            hidden: vec![256, 32],
            epochs: 60,
            batch: 256,
            learning_rate: 0.003,
            weight_decay: 0.1,
            patience: Some(20),
            seed: 1,
            stop: Stop::new(),
        }
    }

    /// A network that begins with convolutions over a grid of this side.
    pub fn convolutional(side: usize) -> Self {
        let (channels, hidden) = (vec![32, 16, 16], vec![32]);
        Self { side, channels, hidden, epochs: 12, batch: 128, patience: Some(5), ..Self::plain() }
    }
}

impl Network {
    /// Trains a network, and reports its errors epoch by epoch.
    pub fn train<E: Examples>(
        training: &E,
        validation: &E,
        options: &NetworkOptions,
        mut report: impl FnMut(&Step) -> ControlFlow<()>,
    ) -> Result<Self, TrainError> {
        check_examples(training, validation)?;
        require(options.epochs > 0 && options.batch > 0, "it takes an epoch and a batch")?;
        let (rate, decay) = (options.learning_rate, options.weight_decay);
        require(rate > 0.0 && rate <= 1.0, "the learning rate must be above 0 and at most 1")?;
        require((0.0..=1.0).contains(&decay), "the weight decay must be from 0 to 1")?;

        let mut rng = Rng::seed_from_u64(options.seed);
        let mut trainer = Trainer::new(Self::random(training, options, &mut rng)?);
        let seen = Table::probe(training, TRAINING_PROBE);
        let unseen = Table::probe(validation, VALIDATION_PROBE);
        let mut stopping = EarlyStopping::new(options.patience);
        let mut best = trainer.network.clone();
        let mut picks: Vec<_> = (0..training.count()).map(|index| (index, 0)).collect();
        let steps = options.epochs as f32 * picks.len().div_ceil(options.batch) as f32;
        for number in 1..=options.epochs {
            picks.shuffle(&mut rng);
            picks.iter_mut().for_each(|pick| pick.1 = rng.random_range(0..training.variants()));
            for batch in picks.chunks(options.batch).take_while(|_| !options.stop.is_requested()) {
                let progress = (trainer.steps as f32 + 0.5) / steps;
                let share = (progress / WARM_UP).min(0.5 + 0.5 * (PI * progress).cos());
                trainer.find_gradient(training, batch);
                trainer.descend(rate * share, decay);
            }
            // Measuring takes too long to keep the user waiting.
            if options.stop.is_requested() {
                return Ok(if number == 1 { trainer.network } else { best });
            }
            let [training_error, validation_error] =
                [&seen, &unseen].map(|probe| Errors::of(&trainer.network, probe).mean_absolute);
            let finite = trainer.network.parameters.iter().all(|weight| weight.is_finite());
            require(finite, "the weights ran away; lower the learning rate")?;
            let step = Step { number, limit: options.epochs, training_error, validation_error };
            if stopping.is_best(&step) {
                best.clone_from(&trainer.network);
            }
            if report(&step).is_break() || stopping.gives_up(&step) {
                break;
            }
        }
        Ok(best)
    }

    /// Weights of a size that keeps the signal from growing or fading from layer to layer (He's).
    fn random(
        examples: &impl Examples,
        options: &NetworkOptions,
        rng: &mut Rng,
    ) -> Result<Self, TrainError> {
        let (channels, hidden) = (options.channels.clone(), options.hidden.clone());
        let shape = Shape { width: examples.width(), side: options.side, channels, hidden };
        let layers = shape.layers()?;
        let mut parameters = Vec::new();
        for layer in &layers {
            let reach = (6.0 / layer.fan_in as f32).sqrt();
            parameters.extend(layer.weights().map(|_| rng.random_range(-reach..reach)));
            parameters.resize(layer.biases().end, 0.0);
        }
        let squares = (0..examples.count()).map(|index| f64::from(examples.margin(index)).powi(2));
        let spread = (squares.sum::<f64>() / examples.count() as f64).sqrt() as f32;
        Ok(Self { shape, layers, parameters, scale: if spread > 0.0 { spread } else { 1.0 } })
    }
}

struct Trainer {
    network: Network,
    reversed_weights: Vec<f32>,
    /// After [`find_gradient`](Self::find_gradient), the first holds that of the whole batch.
    slices: Vec<Slice>,
    /// Adam's running means of each parameter's gradient, and of its square.
    mean_gradients: Vec<f32>,
    mean_squares: Vec<f32>,
    steps: u64,
}

impl Trainer {
    /// How much of Adam's two means each step keeps.
    const MEMORY: (f32, f32) = (0.9, 0.99);

    /// Keeps a weight with no gradient from dividing by 0, and its means from becoming denormal
    /// numbers, on which a processor is many times slower.
    const TINY: f32 = 1e-15;

    fn new(network: Network) -> Self {
        let zeros = vec![0.0; network.parameters.len()];
        Self {
            network,
            reversed_weights: zeros.clone(),
            slices: (0..SLICES).map(|_| Slice::default()).collect(),
            mean_gradients: zeros.clone(),
            mean_squares: zeros,
            steps: 0,
        }
    }

    fn find_gradient(&mut self, examples: &impl Examples, batch: &[(usize, usize)]) {
        for layer in &self.network.layers[1..] {
            layer.reverse_weights(&self.network.parameters, &mut self.reversed_weights);
        }
        let parts = batch.par_chunks(batch.len().div_ceil(SLICES));
        let used = parts.len();
        parts.zip(&mut self.slices).for_each(|(picks, slice)| {
            slice.forward(&self.network, examples, picks, batch.len());
            slice.backward(&self.network, &self.reversed_weights);
        });
        let (whole, others) = self.slices[..used].split_first_mut().expect("a batch is not empty");
        others.iter().for_each(|slice| add(&mut whole.gradient, &slice.gradient));
    }

    fn descend(&mut self, rate: f32, decay: f32) {
        self.steps += 1;
        let (slow, slower) = Self::MEMORY;
        // The means start at 0, which biases them by a known factor.
        let filled = |memory: f32| 1.0 - memory.powf(self.steps as f32);
        let stride = rate * filled(slower).sqrt() / filled(slow);
        let kept = 1.0 - rate * decay;
        let means = self.mean_gradients.iter_mut().zip(&mut self.mean_squares);
        let parameters = self.network.parameters.iter_mut().zip(&self.slices[0].gradient);
        for ((parameter, gradient), (mean, square)) in parameters.zip(means) {
            *mean = slow * *mean + (1.0 - slow) * gradient + Self::TINY;
            *square = slower * *square + (1.0 - slower) * gradient * gradient + Self::TINY;
            *parameter = kept * *parameter - stride * *mean / square.sqrt();
        }
    }
}

/// One thread's part of a batch.
#[derive(Default)]
struct Slice {
    rows: Vec<u8>,
    pass: Pass,
    /// The gradients of the loss by the outputs of the layer being worked on, and by its inputs.
    deltas: Vec<f32>,
    input_deltas: Vec<f32>,
    gradient: Vec<f32>,
}

impl Slice {
    /// Runs the network, and finds the gradient by each output of a batch's mean loss.
    fn forward(
        &mut self,
        network: &Network,
        examples: &impl Examples,
        picks: &[(usize, usize)],
        batch: usize,
    ) {
        self.rows.resize(picks.len() * examples.width(), 0);
        for (row, &(index, variant)) in self.rows.chunks_exact_mut(examples.width()).zip(picks) {
            examples.write(index, variant, row);
        }
        let outputs = network.forward(&self.rows, &mut self.pass);
        self.deltas.clear();
        self.deltas.extend(outputs.iter().zip(picks).map(|(output, &(index, _))| {
            let error = output - examples.margin(index) / network.scale;
            error.clamp(-QUADRATIC_RANGE, QUADRATIC_RANGE) / batch as f32
        }));
    }

    fn backward(&mut self, network: &Network, reversed_weights: &[f32]) {
        self.gradient.clear();
        self.gradient.resize(network.parameters.len(), 0.0);
        let Pass { activations, patches } = &mut self.pass;
        for (index, layer) in network.layers.iter().enumerate().rev() {
            let inputs = &activations[index];
            layer.add_gradient(inputs, &self.deltas, &mut self.gradient, patches);
            if index > 0 {
                layer.backward(reversed_weights, &self.deltas, &mut self.input_deltas, patches);
                // A unit that was cut to 0 had no effect on the loss.
                for (delta, &input) in self.input_deltas.iter_mut().zip(inputs) {
                    *delta = if input > 0.0 { *delta } else { 0.0 };
                }
                std::mem::swap(&mut self.deltas, &mut self.input_deltas);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Model;

    /// The mean loss, and which units were cut to 0, at whose kinks it has no gradient.
    fn loss(network: &Network, table: &Table) -> (f64, Vec<bool>) {
        let (mut sum, mut cut, mut pass) = (0.0, Vec::new(), Pass::default());
        for index in 0..table.count() {
            let output = network.forward(table.row(index), &mut pass)[0];
            let error = (output - table.margin(index) / network.scale).abs();
            let near = error.min(QUADRATIC_RANGE);
            sum += f64::from(near * (error - near / 2.0));
            cut.extend(pass.activations.iter().flatten().map(|&value| value == 0.0));
        }
        (sum / table.count() as f64, cut)
    }

    fn check_gradient(options: NetworkOptions) {
        const NUDGE: f32 = 2e-3;
        let mut rng = Rng::seed_from_u64(7);
        let mut table = Table::new(32);
        for _ in 0..5 {
            let row: [bool; 32] = rng.random();
            table.push(&row.map(u8::from), rng.random_range(-20.0..20.0));
        }
        let mut network = Network::random(&table, &options, &mut rng).unwrap();
        network.parameters.iter_mut().for_each(|weight| *weight += rng.random_range(-0.05..0.05));
        assert_eq!(network.width(), 32);
        let mut trainer = Trainer::new(network.clone());
        trainer.find_gradient(&table, &[(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)]);

        for layer in network.layers.clone() {
            let mut largest = 0.0_f32;
            for index in layer.weights().chain(layer.biases()) {
                let (weight, gradient) =
                    (network.parameters[index], trainer.slices[0].gradient[index]);
                let [lower, higher] = [-NUDGE, NUDGE].map(|nudge| {
                    network.parameters[index] = weight + nudge;
                    loss(&network, &table)
                });
                network.parameters[index] = weight;
                if lower.1 == higher.1 {
                    let measured = (higher.0 - lower.0) as f32 / (2.0 * NUDGE);
                    assert!(
                        (measured - gradient).abs() < 2e-4,
                        "{index}: {measured} and {gradient}"
                    );
                    largest = largest.max(gradient.abs());
                }
            }
            assert!(largest > 0.01, "the gradients of {layer:?} are too small to tell");
        }
    }

    #[test]
    fn a_plain_gradient_agrees_with_finite_differences() {
        check_gradient(NetworkOptions { hidden: vec![16, 5], ..NetworkOptions::plain() });
    }

    #[test]
    fn a_convolutional_gradient_agrees_with_finite_differences() {
        let (channels, hidden) = (vec![8, 3, 4], vec![6]);
        check_gradient(NetworkOptions { channels, hidden, ..NetworkOptions::convolutional(4) });
    }
}
