//! `train`: fits a model to samples.

mod flags;
mod job;
mod network;
mod patterns;
mod phases;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use plywood::{Context, Outcome};
use plywood_learn::NetworkOptions;
use plywood_othello_eval::Inputs;

use self::flags::{ConvolutionFlags, ForestFlags, NetworkFlags, TreeFlags};
use self::job::Job;

#[derive(Subcommand)]
#[command(after_help = "Example:
  ply-othello selfplay --games 4000 --out games.samples
  ply-othello train forest games.samples --out forest.model
  ply-match run othello alphabeta:depth=3,eval=forest.model alphabeta:depth=3,eval=squares")]
pub enum Train {
    /// A C4.5 decision tree that tells wins from losses
    #[command(after_help = "Example:\n  ply-othello train tree games.samples --out tree.model")]
    Tree {
        #[command(flatten)]
        job: Job,
        #[command(flatten)]
        flags: TreeFlags,
    },
    /// A random forest
    #[command(after_help = "Example:\n  ply-othello train forest games.samples --out forest.model")]
    Forest {
        #[command(flatten)]
        job: Job,
        #[command(flatten)]
        flags: ForestFlags,
    },
    /// A plain network on the two planes of discs
    #[command(after_help = "Example:\n  ply-othello train mlp games.samples --out mlp.model")]
    Mlp {
        #[command(flatten)]
        job: Job,
        #[command(flatten)]
        flags: NetworkFlags,
    },
    /// A convolutional network on the two planes of discs
    #[command(after_help = "Example:\n  ply-othello train cnn games.samples --out cnn.model")]
    Cnn {
        #[command(flatten)]
        job: Job,
        #[command(flatten)]
        flags: ConvolutionFlags,
    },
    /// The pattern weights of the engine
    #[command(after_help = "Example:\n  ply-othello train patterns games.samples --out my.weights")]
    Patterns(patterns::Job),
    /// The network of the engine
    #[command(after_help = "Examples:
  ply-othello train network --selfplay --seconds 600 --out my.safetensors
  ply-othello train network games.samples --out my.safetensors")]
    Network(network::Job),
}

#[derive(Args)]
struct Files {
    /// Files that `selfplay` wrote, or lists or tables of scored positions
    #[arg(required = true, value_name = "SAMPLES")]
    samples: Vec<PathBuf>,

    /// The model file to write; a chart of its errors is written beside it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Train {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let seed = context.seed;
        match self {
            Self::Tree { job, flags } => job.run(flags.recipe(seed), flags.inputs.into(), context),
            Self::Forest { job, flags } => {
                job.run(flags.recipe(seed), flags.inputs.into(), context)
            }
            Self::Mlp { job, flags } => {
                job.run(flags.recipe(NetworkOptions::plain(), seed), Inputs::Planes, context)
            }
            Self::Cnn { job, flags } => job.run(flags.recipe(seed), Inputs::Planes, context),
            Self::Patterns(job) => job.run(context),
            Self::Network(job) => job.run(context),
        }
    }
}
