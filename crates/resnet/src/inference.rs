//! One position through the network.

use std::sync::Arc;

use plywood_machine::Path;

use crate::Network;
use crate::convolution::Image;
use crate::dense::{dot, pooled, rectify};

/// What a network makes of a position, for the side to move.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prediction {
    /// One for each cell, and then one for the pass. Their softmax is the policy.
    pub logits: Vec<f32>,
    /// From 0 to 1, a draw counting a half.
    pub win_rate: f32,
    /// The expected final margin, in points.
    pub margin: f32,
    /// For each cell, from 1 if it is sure to be the mover's at the end to -1 if the opponent's.
    pub ownership: Vec<f32>,
}

/// A network, and the memory in which one thread works with it.
#[derive(Clone, Debug)]
pub struct Inference {
    network: Arc<Network>,
    path: Path,
    shape: [usize; 2],
    image: Image,
    /// Each is by cell and channel.
    trunk: Vec<f32>,
    inner: Vec<f32>,
}

impl Inference {
    /// It runs on the instructions of `path`.
    pub fn new(network: Arc<Network>, path: Path) -> Self {
        Self { network, path, shape: [0; 2], image: Image::default(), trunk: vec![], inner: vec![] }
    }

    /// `planes` are the network's, one after another, on a board of so many rows and columns.
    pub fn predict(&mut self, planes: &[f32], shape: [usize; 2]) -> Prediction {
        let (cells, width) = (shape[0] * shape[1], self.network.width);
        assert_eq!(planes.len(), self.network.planes * cells, "the planes are not the network's");
        if self.shape != shape {
            self.shape = shape;
            self.image = Image::new(shape, width);
            self.trunk.resize(cells * width, 0.0);
            self.inner.resize(cells * width, 0.0);
        }
        self.path.enter(
            #[inline(always)]
            || {
                self.run_stem(planes);
                self.run_blocks();
                self.run_head()
            },
        )
    }

    /// Most of the planes' numbers are zero, so each cell lists those around it that are not.
    #[inline(always)]
    fn run_stem(&mut self, planes: &[f32]) {
        let (network, [rows, columns]) = (&self.network, self.shape);
        let mut around = vec![(0, 0.0); 9 * network.planes + 1];
        for (cell, output) in self.trunk.chunks_exact_mut(network.width).enumerate() {
            let mut count = 0;
            for tap in 0..9 {
                let row = (cell / columns + tap / 3).wrapping_sub(1);
                let column = (cell % columns + tap % 3).wrapping_sub(1);
                if row >= rows || column >= columns {
                    continue;
                }
                for plane in 0..network.planes {
                    let number = planes[(plane * rows + row) * columns + column];
                    around[count] = (tap * network.planes + plane, number);
                    count += usize::from(number != 0.0);
                }
            }
            network.stem.apply(around[..count].iter().copied(), output);
        }
        rectify(&mut self.trunk);
    }

    #[inline(always)]
    fn run_blocks(&mut self) {
        let Self { network, path, image, trunk, inner, .. } = self;
        let mut biases = vec![0.0; network.width];
        for block in &network.blocks {
            inner.fill(0.0);
            block.first.add_to(*path, trunk, image, inner);
            if let Some(pooling) = &block.pooling {
                pooling
                    .apply(pooled(inner, network.width).iter().copied().enumerate(), &mut biases);
                for cell in trunk.chunks_exact_mut(network.width) {
                    cell.iter_mut().zip(&biases).for_each(|(number, bias)| *number += bias);
                }
            }
            block.second.add_to(*path, inner, image, trunk);
        }
    }

    #[inline(always)]
    fn run_head(&self) -> Prediction {
        let network = &*self.network;
        let cells = self.trunk.chunks_exact(network.width);
        let side = (cells.len() as f32).sqrt();
        let channels = network.head.outputs();
        let mut head = vec![0.0; cells.len() * channels];
        for (cell, head) in cells.zip(head.chunks_exact_mut(channels)) {
            network.head.apply(cell.iter().copied().enumerate(), head);
        }
        rectify(&mut head);

        // The means come twice, so that a margin can grow with the board.
        let pooled = pooled(&head, channels);
        let (means, maxima) = pooled.split_at(channels);
        let scaled = Vec::from_iter(means.iter().map(|mean| mean * (side - 7.0) / 2.0));
        let mut summary = vec![0.0; network.width];
        let inputs = [means, &scaled, maxima].concat();
        network.summary.apply(inputs.iter().copied().enumerate(), &mut summary);
        rectify(&mut summary);

        // Weights that are each in order may still overflow together.
        let finite = |number: f32| if number.is_finite() { number } else { 0.0 };
        let output = |(weights, bias): &(Vec<f32>, f32)| finite(dot(weights, &summary) + bias);
        let [pass, win, margin] = network.outcome.each_ref().map(output);
        let [logits, owners] = network
            .cells
            .each_ref()
            .map(|weights| head.chunks_exact(channels).map(move |cell| finite(dot(weights, cell))));
        Prediction {
            logits: logits.chain([pass]).collect(),
            win_rate: 1.0 / (1.0 + (-win).exp()),
            margin: finite(2.0 * side * margin),
            ownership: owners.map(|logit| 2.0 / (1.0 + (-logit).exp()) - 1.0).collect(),
        }
    }
}
