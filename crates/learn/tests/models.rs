//! The models, on problems whose answers are known.

use std::ops::ControlFlow;

use plywood_learn::{
    Errors, Examples, Forest, ForestOptions, Model, Network, NetworkOptions, Step, Table, Tree,
    TreeOptions,
};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

fn go_on(_: &Step) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// Grids of 4x4 random bits, labelled by `rule` and then blurred by up to `noise`.
fn grids(count: usize, seed: u64, noise: f32, rule: fn(&[u8]) -> f32) -> Table {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut table = Table::new(16);
    for _ in 0..count {
        let row = rng.random::<[bool; 16]>().map(u8::from);
        table.push(&row, rule(&row) + noise * rng.random_range(-1.0..1.0));
    }
    table
}

fn both_corners(row: &[u8]) -> f32 {
    if row[0] == 1 && row[15] == 1 { 4.0 } else { -4.0 }
}

fn equal_neighbours(row: &[u8]) -> f32 {
    let pairs = row.chunks(4).flat_map(|line| line.windows(2));
    pairs.filter(|pair| pair[0] == pair[1]).count() as f32 - 6.0
}

fn tree(training: &Table, validation: &Table, min_leaf: usize, prune: bool) -> Tree {
    let options = TreeOptions { min_leaf, prune, ..TreeOptions::default() };
    Tree::train(training, validation, &options, go_on).unwrap()
}

fn forest<E: Examples>(training: &E, validation: &E, trees: usize) -> Forest {
    let options = ForestOptions { trees, min_leaf: 2, ..ForestOptions::default() };
    Forest::train(training, validation, &options, go_on).unwrap()
}

fn network(options: NetworkOptions, examples: &Table, epochs: usize) -> Network {
    let mut options =
        NetworkOptions { hidden: vec![32], epochs, batch: 32, learning_rate: 0.01, ..options };
    options.channels.truncate(1);
    Network::train(examples, examples, &options, go_on).unwrap()
}

#[test]
fn pruning_finds_the_rule_beneath_the_noise() {
    let [training, validation] = [1, 2].map(|seed| grids(2000, seed, 5.0, both_corners));
    let [wild, pruned] = [false, true].map(|prune| tree(&training, &validation, 1, prune));
    assert!(wild.leaves() > 100, "{}", wild.leaves());
    assert_eq!(pruned.leaves(), 3);
    assert!((pruned.predict(&[1; 16]) - 4.0).abs() < 0.4);
    assert!((pruned.win_share(&[1; 16]) - 0.9).abs() < 0.04);
}

#[test]
fn a_forest_beats_its_trees_and_knows_its_own_error() {
    let [training, unseen] = [1, 2].map(|seed| grids(2000, seed, 1.0, equal_neighbours));
    let forest = forest(&training, &unseen, 40);
    let error = Errors::of(&forest, &unseen).mean_absolute;
    assert!(error < 0.8 * Errors::of(&forest.trees()[0], &unseen).mean_absolute);
    let estimate = f64::from(forest.out_of_bag_error().unwrap());
    assert!((estimate / error - 1.0).abs() < 0.1, "{estimate} and {error}");
}

/// Each row of a table five times over, as one group.
struct Repeated(Table);

impl Examples for Repeated {
    fn count(&self) -> usize {
        5 * self.0.count()
    }
    fn width(&self) -> usize {
        self.0.width()
    }
    fn write(&self, index: usize, variant: usize, row: &mut [u8]) {
        self.0.write(index / 5, variant, row);
    }
    fn margin(&self, index: usize) -> f32 {
        self.0.margin(index / 5)
    }
    fn group(&self, index: usize) -> usize {
        index / 5
    }
}

#[test]
fn related_examples_do_not_flatter_the_out_of_bag_error() {
    let noise = Repeated(grids(300, 1, 10.0, |_| 0.0));
    assert!(forest(&noise, &noise, 20).out_of_bag_error().unwrap() > 4.5);
}

#[test]
fn both_networks_learn_what_no_sum_of_inputs_can() {
    let [training, unseen] = [1, 2].map(|seed| grids(1500, seed, 0.0, equal_neighbours));
    for options in [NetworkOptions::plain(), NetworkOptions::convolutional(4)] {
        let errors = Errors::of(&network(options, &training, 40), &unseen);
        assert!(errors.mean_absolute < 0.45 && errors.winner_accuracy > 0.95, "{errors:?}");
    }
}

#[test]
fn a_network_that_learns_only_noise_stops_early_and_keeps_its_best_epoch() {
    let [training, validation] = [1, 2].map(|seed| grids(200, seed, 10.0, |_| 0.0));
    let options =
        NetworkOptions { hidden: vec![64], epochs: 200, batch: 16, ..NetworkOptions::plain() };
    let mut curve = Vec::new();
    let network = Network::train(&training, &validation, &options, |step| {
        curve.push(step.validation_error);
        ControlFlow::Continue(())
    });
    assert!(curve.len() < 100, "{curve:?}");
    let least = curve.into_iter().fold(f64::INFINITY, f64::min);
    assert_eq!(Errors::of(&network.unwrap(), &validation).mean_absolute, least);
}

fn small_models(count: usize) -> (Tree, Forest, Network) {
    let table = grids(count, 1, 1.0, equal_neighbours);
    let network = network(NetworkOptions::convolutional(4), &grids(70, 1, 1.0, both_corners), 1);
    (tree(&table, &table, 2, false), forest(&table, &table, 4), network)
}

#[test]
fn threads_do_not_change_a_model() {
    let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    assert!(on(1).install(|| small_models(5000)) == on(3).install(|| small_models(5000)));
}

#[test]
fn models_read_back_and_damaged_bytes_never_panic() {
    fn check<M: Model + PartialEq>(model: M) {
        let bytes = model.to_bytes();
        assert!(M::from_bytes(&bytes) == Some(model));
        for place in 0..bytes.len().min(120) {
            assert!(M::from_bytes(&bytes[..place]).is_none());
            for byte in [0, 1, 0x7f, 0xff] {
                let mut altered = bytes.clone();
                altered[place] = byte;
                if let Some(model) = M::from_bytes(&altered) {
                    model.predict(&vec![byte; model.width()]);
                }
            }
        }
    }
    let (tree, forest, network) = small_models(100);
    check(tree);
    check(forest);
    check(network);
}

#[test]
fn impossible_training_is_refused() {
    let (empty, table) = (Table::new(16), grids(10, 1, 0.0, both_corners));
    assert!(Tree::train(&empty, &table, &TreeOptions::default(), go_on).is_err());
    let error = Network::train(&table, &table, &NetworkOptions::convolutional(3), go_on);
    assert_eq!(error.unwrap_err().to_string(), "cannot train: the inputs do not fill the grid");
}
