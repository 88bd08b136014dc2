//! Fits a model to Othello positions.

use std::ops::ControlFlow;

use plywood_learn::{
    Examples, Forest, ForestOptions, Network, NetworkOptions, Step, TrainError, Tree, TreeOptions,
};
use plywood_othello::Bitboard;
use plywood_othello_eval::models::{Inputs, Learnt, Predictor};

use crate::{Dataset, Split};

/// Which model to train, and how.
#[derive(Clone, Debug)]
pub enum ModelOptions {
    /// A C4.5 tree.
    Tree(TreeOptions),
    /// A random forest.
    Forest(ForestOptions),
    /// A network, plain or convolutional.
    Network(NetworkOptions),
}

/// A [`Dataset`] as rows of inputs.
#[derive(Clone, Copy, Debug)]
pub struct Rows<'a> {
    dataset: &'a Dataset,
    view: View,
}

/// How a model is shown its training positions.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// What it sees of each.
    pub inputs: Inputs,
    /// Whether it sees each turned and reflected at random, rather than one way only.
    pub augment: bool,
}

impl From<Inputs> for View {
    fn from(inputs: Inputs) -> Self {
        Self { inputs, augment: true }
    }
}

impl Dataset {
    /// The positions as examples for any model. `view` may be [`Inputs`] alone.
    pub fn rows(&self, view: impl Into<View>) -> Rows<'_> {
        Rows { dataset: self, view: view.into() }
    }
}

impl Examples for Rows<'_> {
    fn count(&self) -> usize {
        self.dataset.positions()
    }

    fn width(&self) -> usize {
        self.view.inputs.width()
    }

    fn write(&self, index: usize, variant: usize, row: &mut [u8]) {
        let board = self.dataset.examples[index].board.canonical();
        self.view.inputs.write(board.transform(variant), row);
    }

    fn margin(&self, index: usize) -> f32 {
        self.dataset.examples[index].margin
    }

    fn variants(&self) -> usize {
        if self.view.augment { Bitboard::SYMMETRIES } else { 1 }
    }

    fn group(&self, index: usize) -> usize {
        self.dataset.examples[index].game as usize
    }
}

/// Trains a model on the training part of `split`, and stops it by the validation part.
pub fn train_model(
    split: &Split,
    options: &ModelOptions,
    view: View,
    report: impl FnMut(&Step) -> ControlFlow<()>,
) -> Result<Learnt, TrainError> {
    let (seen, unseen) = (&split.training.rows(view), &split.validation.rows(view));
    let model = match options {
        ModelOptions::Tree(options) => Predictor::Tree(Tree::train(seen, unseen, options, report)?),
        ModelOptions::Forest(options) => {
            Predictor::Forest(Forest::train(seen, unseen, options, report)?)
        }
        ModelOptions::Network(options) => {
            Predictor::Network(Network::train(seen, unseen, options, report)?)
        }
    };
    Ok(Learnt {
        inputs: view.inputs,
        model,
        images: if view.augment { Bitboard::SYMMETRIES } else { 1 },
    })
}
