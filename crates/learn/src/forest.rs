//! Random forests.
//!
//! A deep tree follows the noise in its examples, but trees that err differently average it away.
//! To make them differ, each is grown on its own *bag*, drawn from the examples with replacement,
//! and each node may ask about only a random part of the inputs. A third of the examples miss any
//! one bag, and predicting each by the trees that never saw it gives the *out-of-bag* error.

use std::ops::{ControlFlow, Range};

use plywood_machine::Stop;
use rand::{Rng as _, SeedableRng};
use rayon::prelude::*;

use crate::bytes::{Reader, write_size};
use crate::training::{
    EarlyStopping, Rng, TRAINING_PROBE, VALIDATION_PROBE, check_examples, require,
};
use crate::tree::grow::{Grower, MAX_DEPTH};
use crate::tree::split::Criterion;
use crate::{Errors, Examples, Model, Step, Table, TrainError, Tree};

/// The out-of-bag error is taken on at most this many examples.
const OUT_OF_BAG_PROBE: usize = 50_000;

/// Every tree being grown holds its bag in memory. Further threads share out those trees' nodes.
const TREES_AT_ONCE: usize = 8;

/// How to grow a [`Forest`].
#[derive(Clone, Debug)]
pub struct ForestOptions {
    /// The most trees.
    pub trees: usize,
    /// The fewest examples in a leaf.
    pub min_leaf: usize,
    /// The share of the inputs that each node may ask about.
    pub input_share: f64,
    /// Stop once this many trees in a row have not lowered the validation error.
    pub patience: Option<usize>,
    /// Where the bags and the subsets of inputs come from.
    pub seed: u64,
    /// Ends the training at once, with the best model so far.
    pub stop: Stop,
}

impl Default for ForestOptions {
    fn default() -> Self {
        Self {
            trees: 64,
            min_leaf: 10,
            input_share: 1.0 / 3.0,
            patience: Some(24),
            seed: 1,
            stop: Stop::new(),
        }
    }
}

/// Trees that were grown to predict the margin, and whose answers are averaged.
#[derive(Clone, Debug, PartialEq)]
pub struct Forest {
    trees: Vec<Tree>,
    out_of_bag_error: Option<f32>,
}

impl Forest {
    /// Grows a forest, and reports its errors tree by tree.
    pub fn train<E: Examples>(
        training: &E,
        validation: &E,
        options: &ForestOptions,
        mut report: impl FnMut(&Step) -> ControlFlow<()>,
    ) -> Result<Self, TrainError> {
        check_examples(training, validation)?;
        require(options.trees > 0, "a forest needs a tree")?;
        require(options.min_leaf > 0, "a leaf needs an example")?;
        let share = options.input_share;
        require(share > 0.0 && share <= 1.0, "the share of inputs must be above 0 and at most 1")?;

        let groups = groups(training);
        let mut seen = Votes::new(training, TRAINING_PROBE);
        let mut unseen = Votes::new(validation, VALIDATION_PROBE);
        let mut out_of_bag = Votes::new(training, OUT_OF_BAG_PROBE);
        let mut stopping = EarlyStopping::new(options.patience);
        let mut rng = Rng::seed_from_u64(options.seed);
        let mut trees = Vec::new();
        'growing: while trees.len() < options.trees {
            let round = rayon::current_num_threads().min(TREES_AT_ONCE);
            let seeds: Vec<u64> =
                (trees.len()..options.trees).take(round).map(|_| rng.random()).collect();
            let grow = |seed| grow_on_bag(training, &groups, options, seed);
            for (tree, in_bag) in seeds.into_par_iter().map(grow).collect::<Vec<_>>() {
                // A tree that was stopped is only better than none.
                if options.stop.is_requested() && !trees.is_empty() {
                    break 'growing;
                }
                seen.add(&tree, |_| true);
                unseen.add(&tree, |_| true);
                out_of_bag.add(&tree, |index| !in_bag[index]);
                trees.push(tree);
                let step = Step {
                    number: trees.len(),
                    limit: options.trees,
                    training_error: seen.errors().mean_absolute,
                    validation_error: unseen.errors().mean_absolute,
                };
                // More trees never overfit, so those after the best step are kept too.
                stopping.is_best(&step);
                if report(&step).is_break() || stopping.gives_up(&step) {
                    break 'growing;
                }
            }
        }
        let error = out_of_bag.any().then(|| out_of_bag.errors().mean_absolute as f32);
        Ok(Self { trees, out_of_bag_error: error })
    }

    /// Its trees.
    pub fn trees(&self) -> &[Tree] {
        &self.trees
    }

    /// The mean absolute error on training examples, each predicted by the trees that saw nothing
    /// of its group. There is none if every tree saw every group.
    pub fn out_of_bag_error(&self) -> Option<f32> {
        self.out_of_bag_error
    }
}

impl Model for Forest {
    fn width(&self) -> usize {
        self.trees[0].width()
    }

    fn predict(&self, row: &[u8]) -> f32 {
        self.trees.iter().map(|tree| tree.predict(row)).sum::<f32>() / self.trees.len() as f32
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.out_of_bag_error.unwrap_or(-1.0).to_le_bytes().to_vec();
        write_size(&mut bytes, self.trees.len());
        self.trees.iter().for_each(|tree| tree.write(&mut bytes));
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Reader::whole(bytes, |reader| {
            let out_of_bag_error = Some(reader.finite()?).filter(|&error| error >= 0.0);
            let trees = reader.list(Tree::read)?;
            let width = trees.first()?.width();
            trees
                .iter()
                .all(|tree| tree.width() == width)
                .then_some(Self { trees, out_of_bag_error })
        })
    }
}

/// The runs of examples that belong together.
fn groups(examples: &impl Examples) -> Vec<Range<usize>> {
    let mut groups: Vec<Range<usize>> = Vec::new();
    for index in 0..examples.count() {
        match groups.last_mut() {
            Some(run) if examples.group(run.start) == examples.group(index) => run.end += 1,
            _ => groups.push(index..index + 1),
        }
    }
    groups
}

/// A tree, and which examples were in its bag. Each is drawn in a variant of its own.
fn grow_on_bag(
    examples: &impl Examples,
    groups: &[Range<usize>],
    options: &ForestOptions,
    seed: u64,
) -> (Tree, Vec<bool>) {
    let mut rng = Rng::seed_from_u64(seed);
    let bag: Vec<_> = groups.iter().map(|_| &groups[rng.random_range(0..groups.len())]).collect();
    let mut in_bag = vec![false; examples.count()];
    let picks = bag.into_iter().cloned().flatten().map(|index| {
        in_bag[index] = true;
        (index, rng.random_range(0..examples.variants()))
    });
    let table = Table::gather(examples, picks);
    let tried = ((table.width() as f64 * options.input_share).round() as usize).max(1);
    let root = Grower::new(&table, Criterion::Variance, options.min_leaf, tried, &options.stop)
        .grow(rng.random());
    (Tree::flatten(&root, MAX_DEPTH, table.width()), in_bag)
}

/// What the trees so far have said about evenly spaced examples.
struct Votes {
    probe: Table,
    stride: usize,
    /// The sum and the number of the predictions for each.
    totals: Vec<(f32, f32)>,
}

impl Votes {
    fn new(examples: &impl Examples, most: usize) -> Self {
        let probe = Table::probe(examples, most);
        let totals = vec![(0.0, 0.0); probe.count()];
        Self { probe, stride: examples.count().div_ceil(most), totals }
    }

    fn add(&mut self, tree: &Tree, may_vote: impl Fn(usize) -> bool + Sync) {
        self.totals.par_iter_mut().enumerate().for_each(|(row, (sum, count))| {
            if may_vote(row * self.stride) {
                *sum += tree.predict(self.probe.row(row));
                *count += 1.0;
            }
        });
    }

    fn any(&self) -> bool {
        self.totals.iter().any(|&(_, count)| count > 0.0)
    }

    fn errors(&self) -> Errors {
        let voted = self.totals.iter().enumerate().filter(|(_, (_, count))| *count > 0.0);
        Errors::between(voted.map(|(row, (sum, count))| (sum / count, self.probe.margin(row))))
    }
}
