//! Decision trees.
//!
//! A tree sorts examples by asking, at each node, whether one input is above a threshold. It is
//! grown from the root down ([`grow`]), each node taking the question that best parts its examples
//! ([`split`]), and a leaf answers with what its examples had in common.

pub(crate) mod grow;
mod prune;
pub(crate) mod split;

use std::ops::ControlFlow;

use plywood_machine::Stop;
use rand::{Rng as _, SeedableRng};

use self::grow::{Branch, Grower};
use self::split::{Criterion, Question};
use crate::bytes::{Reader, write_size};
use crate::training::{
    EarlyStopping, MAX_WIDTH, Rng, TRAINING_PROBE, VALIDATION_PROBE, check_examples, require,
};
use crate::{Errors, Examples, Model, Step, Table, TrainError};

/// How to grow a [`Tree`].
#[derive(Clone, Debug)]
pub struct TreeOptions {
    /// The fewest examples in a leaf.
    pub min_leaf: usize,
    /// Whether to prune, and to stop at the depth with the least validation error.
    pub prune: bool,
    /// Picks the variant in which each example is seen.
    pub seed: u64,
    /// Ends the training at once, with the best model so far.
    pub stop: Stop,
}

impl Default for TreeOptions {
    fn default() -> Self {
        Self { min_leaf: 50, prune: true, seed: 1, stop: Stop::new() }
    }
}

/// A C4.5 tree that classifies wins and losses, and whose leaves also carry their mean margin.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    width: usize,
    /// In preorder: the answer "no" leads to the next node, and "yes" to a later one.
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Node {
    Fork { input: u16, threshold: u8, above: u32 },
    Leaf { margin: f32, win_share: u16 },
}

impl Tree {
    /// Grows a tree by gain ratio, prunes it, and reports its errors depth by depth.
    pub fn train<E: Examples>(
        training: &E,
        validation: &E,
        options: &TreeOptions,
        mut report: impl FnMut(&Step) -> ControlFlow<()>,
    ) -> Result<Self, TrainError> {
        check_examples(training, validation)?;
        require(options.min_leaf > 0, "a leaf needs an example")?;

        // One variant of each example: all of them would pass for independent evidence.
        let mut rng = Rng::seed_from_u64(options.seed);
        let picks = (0..training.count()).map(|i| (i, rng.random_range(0..training.variants())));
        let table = Table::gather(training, picks);
        let grower = Grower::new(
            &table,
            Criterion::GainRatio,
            options.min_leaf,
            table.width(),
            &options.stop,
        );
        let mut root = grower.grow(options.seed);
        if options.prune {
            prune::prune(&mut root);
        }

        let seen = Table::probe(&table, TRAINING_PROBE);
        let unseen = Table::probe(validation, VALIDATION_PROBE);
        let limit = root.depth();
        let mut stopping = EarlyStopping::new(options.prune.then_some(limit));
        let mut best_depth = 0;
        for number in 0..=limit {
            let tree = Self::flatten(&root, number, table.width());
            let [training_error, validation_error] =
                [&seen, &unseen].map(|probe| Errors::of(&tree, probe).mean_absolute);
            let step = Step { number, limit, training_error, validation_error };
            if stopping.is_best(&step) {
                best_depth = number;
            }
            if report(&step).is_break() {
                break;
            }
        }
        Ok(Self::flatten(&root, best_depth, table.width()))
    }

    /// The share of wins among the examples that reached the same leaf as `row`. The tree
    /// classifies the row as a win if this is above a half.
    pub fn win_share(&self, row: &[u8]) -> f32 {
        f32::from(self.leaf(row).1) / f32::from(u16::MAX)
    }

    /// How many leaves it has.
    pub fn leaves(&self) -> usize {
        self.nodes.len().div_ceil(2)
    }

    #[inline]
    fn leaf(&self, row: &[u8]) -> (f32, u16) {
        let mut index = 0;
        loop {
            match self.nodes[index] {
                Node::Leaf { margin, win_share } => return (margin, win_share),
                Node::Fork { input, threshold, above } => {
                    let is_above = row[usize::from(input)] > threshold;
                    index = if is_above { above as usize } else { index + 1 };
                }
            }
        }
    }

    /// The top `depth` levels of a grown tree, laid out for prediction.
    pub(crate) fn flatten(root: &Branch, depth: usize, width: usize) -> Self {
        let mut tree = Self { width, nodes: Vec::new() };
        tree.append(root, depth);
        tree
    }

    fn append(&mut self, branch: &Branch, depth: usize) {
        let index = self.nodes.len();
        let win_share = (branch.tally.win_share() * f64::from(u16::MAX)).round() as u16;
        self.nodes.push(Node::Leaf { margin: branch.tally.mean_margin() as f32, win_share });
        if let Some(fork) = branch.fork.as_ref().filter(|_| depth > 0) {
            self.append(&fork.below, depth - 1);
            let Question { input, threshold } = fork.question;
            self.nodes[index] = Node::Fork { input, threshold, above: self.nodes.len() as u32 };
            self.append(&fork.above, depth - 1);
        }
    }

    pub(crate) fn write(&self, bytes: &mut Vec<u8>) {
        write_size(bytes, self.width);
        write_size(bytes, self.nodes.len());
        for node in &self.nodes {
            let (head, short, long) = match *node {
                Node::Fork { input, threshold, above } => ([0, threshold], input, above),
                Node::Leaf { margin, win_share } => ([1, 0], win_share, margin.to_bits()),
            };
            bytes.extend(head.into_iter().chain(short.to_le_bytes()).chain(long.to_le_bytes()));
        }
    }

    pub(crate) fn read(reader: &mut Reader) -> Option<Self> {
        let width = reader.size()?;
        let nodes = reader.list(|reader| {
            let ([kind, threshold], short) = (reader.array()?, u16::from_le_bytes(reader.array()?));
            match kind {
                0 => Some(Node::Fork { input: short, threshold, above: reader.size()? as u32 }),
                1 => Some(Node::Leaf { margin: reader.finite()?, win_share: short }),
                _ => None,
            }
        })?;
        // Forks that lead only forwards bring every walk to a leaf.
        let is_sound = |(index, node): (usize, &Node)| match *node {
            Node::Fork { input, above, .. } => {
                usize::from(input) < width && (index + 2..nodes.len()).contains(&(above as usize))
            }
            Node::Leaf { .. } => true,
        };
        let sound =
            width <= MAX_WIDTH && !nodes.is_empty() && nodes.iter().enumerate().all(is_sound);
        sound.then_some(Self { width, nodes })
    }
}

impl Model for Tree {
    fn width(&self) -> usize {
        self.width
    }

    #[inline]
    fn predict(&self, row: &[u8]) -> f32 {
        self.leaf(row).0
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&mut bytes);
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Reader::whole(bytes, Self::read)
    }
}
