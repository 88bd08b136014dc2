//! The flags of each kind of model, and the recipe that they come to.

use clap::{Args, ValueEnum};
use plywood_learn::{ForestOptions, NetworkOptions, TreeOptions};
use plywood_othello_eval::Inputs;
use plywood_othello_learn::ModelOptions;

/// The most trees or epochs, which is far more than pays.
const MAX_STEPS: i64 = 10_000;

#[derive(Clone, Copy, ValueEnum)]
pub enum TreeInputs {
    /// Who has each square
    Squares,
    /// Mobility, frontier, corners, stability and the like
    Features,
    /// The squares and the features
    Both,
}

impl From<TreeInputs> for Inputs {
    fn from(inputs: TreeInputs) -> Self {
        match inputs {
            TreeInputs::Squares => Self::Squares,
            TreeInputs::Features => Self::Features,
            TreeInputs::Both => Self::Both,
        }
    }
}

#[derive(Args)]
pub struct TreeFlags {
    /// What the tree may ask about
    #[arg(long, value_enum, default_value = "features")]
    pub inputs: TreeInputs,

    /// The fewest samples in a leaf
    #[arg(long, value_name = "N", default_value_t = TreeOptions::default().min_leaf)]
    min_leaf: usize,

    /// Keep the whole tree, however it overfits
    #[arg(long)]
    no_prune: bool,
}

impl TreeFlags {
    pub fn recipe(&self, seed: u64) -> ModelOptions {
        ModelOptions::Tree(TreeOptions {
            min_leaf: self.min_leaf,
            prune: !self.no_prune,
            seed,
            ..TreeOptions::default()
        })
    }
}

#[derive(Args)]
pub struct ForestFlags {
    /// What the trees may ask about
    #[arg(long, value_enum, default_value = "features")]
    pub inputs: TreeInputs,

    /// The most trees
    #[arg(long, value_name = "N", default_value_t = ForestOptions::default().trees as u16)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_STEPS))]
    trees: u16,

    /// The fewest samples in a leaf
    #[arg(long, value_name = "N", default_value_t = ForestOptions::default().min_leaf)]
    min_leaf: usize,

    /// The share of the inputs that each node chooses from [default: a third]
    #[arg(long, value_name = "SHARE")]
    input_share: Option<f64>,

    /// Grow every tree, even when more have stopped helping
    #[arg(long)]
    no_early_stop: bool,
}

impl ForestFlags {
    pub fn recipe(&self, seed: u64) -> ModelOptions {
        let mut options = ForestOptions {
            trees: self.trees.into(),
            min_leaf: self.min_leaf,
            seed,
            ..ForestOptions::default()
        };
        options.input_share = self.input_share.unwrap_or(options.input_share);
        options.patience = options.patience.filter(|_| !self.no_early_stop);
        ModelOptions::Forest(options)
    }
}

#[derive(Args)]
pub struct NetworkFlags {
    /// The units of each dense layer [default: 256,32 for mlp, 32 for cnn]
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    hidden: Option<Vec<usize>>,

    /// The most passes over the samples [default: 60 for mlp, 12 for cnn]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_STEPS))]
    epochs: Option<u16>,

    /// The samples in one step [default: 256 for mlp, 128 for cnn]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    batch: Option<u16>,

    /// The highest learning rate [default: 0.003]
    #[arg(long, value_name = "RATE")]
    learning_rate: Option<f32>,

    /// How strongly the weights are drawn towards 0, from 0 to 1 [default: 0.1]
    #[arg(long, value_name = "DECAY")]
    weight_decay: Option<f32>,

    /// Run every epoch and keep the last, not the best
    #[arg(long)]
    no_early_stop: bool,
}

impl NetworkFlags {
    pub fn recipe(&self, mut options: NetworkOptions, seed: u64) -> ModelOptions {
        options.hidden = self.hidden.clone().unwrap_or(options.hidden);
        options.epochs = self.epochs.map_or(options.epochs, usize::from);
        options.batch = self.batch.map_or(options.batch, usize::from);
        options.learning_rate = self.learning_rate.unwrap_or(options.learning_rate);
        options.weight_decay = self.weight_decay.unwrap_or(options.weight_decay);
        options.patience = options.patience.filter(|_| !self.no_early_stop);
        options.seed = seed;
        ModelOptions::Network(options)
    }
}

#[derive(Args)]
pub struct ConvolutionFlags {
    /// The channels of each 3x3 convolution; multiples of 16 are fastest
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    #[arg(default_values_t = NetworkOptions::convolutional(8).channels)]
    channels: Vec<usize>,

    #[command(flatten)]
    network: NetworkFlags,
}

impl ConvolutionFlags {
    pub fn recipe(&self, seed: u64) -> ModelOptions {
        let mut options = NetworkOptions::convolutional(8);
        options.channels.clone_from(&self.channels);
        self.network.recipe(options, seed)
    }
}
