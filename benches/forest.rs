//! Our random forest beside smartcore's: the same rows and settings, one thread each.
//!
//! A fit takes seconds and its error matters as much as its time, so this prints a table of its
//! own rather than using criterion.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;
use plywood_arena::random_opening;
use plywood_game::{Side, substream};
use plywood_learn::{Errors, Examples, Forest, ForestOptions, Model, Table};
use plywood_othello::Othello;
use plywood_othello_eval::{Features, Inputs};
use plywood_othello_learn::Dataset;
use plywood_search::{AlphaBeta, Limits};
use smartcore::ensemble::random_forest_regressor::{
    RandomForestRegressor, RandomForestRegressorParameters,
};
use smartcore::linalg::basic::matrix::DenseMatrix;

const TRAINING_GAMES: u64 = 5000;
const TEST_GAMES: u64 = 5000;
const TREES: usize = 32;
const MIN_LEAF: usize = 10;

/// Every so many plies of a game gives a row.
const STRIDE: usize = 7;

struct Run {
    training: Duration,
    predicting: Duration,
    predictions: Vec<f32>,
}

fn main() -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    let (training, test) = (games(TRAINING_GAMES, 1), games(TEST_GAMES, 2));
    println!("{} rows to train, {} to test, {TREES} trees", training.positions(), test.positions());
    for inputs in [Inputs::Features, Inputs::Squares] {
        let [training, test] = [&training, &test].map(|games| table(&games.rows(inputs)));
        let runs = [("plywood", ours(&training, &test)?), ("smartcore", theirs(&training, &test)?)];
        println!("\n{inputs:?}\n{:10} error  winner  train s  predict s", "");
        for (name, run) in &runs {
            let margins = (0..test.count()).map(|index| test.margin(index));
            let errors = Errors::between(run.predictions.iter().copied().zip(margins));
            println!(
                "{name:10}{:6.3}  {:5.1}%  {:7.2}  {:9.3}",
                errors.mean_absolute,
                100.0 * errors.winner_accuracy,
                run.training.as_secs_f64(),
                run.predicting.as_secs_f64(),
            );
        }
        let [(_, ours), (_, theirs)] = runs;
        let training = theirs.training.div_duration_f64(ours.training);
        let predicting = theirs.predicting.div_duration_f64(ours.predicting);
        println!("plywood trains {training:.1} times as fast, and predicts {predicting:.1} times");
    }
    Ok(())
}

fn ours(training: &Table, test: &Table) -> Result<Run> {
    let options = ForestOptions {
        trees: TREES,
        min_leaf: MIN_LEAF,
        patience: None,
        ..ForestOptions::default()
    };
    // Without early stopping, the validation rows have no say; one will do.
    let mut validation = Table::new(training.width());
    validation.push(training.row(0), training.margin(0));

    let start = Instant::now();
    let forest = Forest::train(training, &validation, &options, |_| ControlFlow::Continue(()))?;
    let trained = Instant::now();
    let predictions = (0..test.count()).map(|index| forest.predict(test.row(index))).collect();
    Ok(Run { training: trained - start, predicting: trained.elapsed(), predictions })
}

fn theirs(training: &Table, test: &Table) -> Result<Run> {
    let share = ForestOptions::default().input_share;
    let parameters = RandomForestRegressorParameters::default()
        .with_n_trees(TREES)
        .with_min_samples_leaf(MIN_LEAF)
        .with_m((training.width() as f64 * share).round() as usize);
    let margins: Vec<_> = (0..training.count()).map(|index| training.margin(index)).collect();
    let (training, test) = (matrix(training)?, matrix(test)?);

    let start = Instant::now();
    let forest = RandomForestRegressor::fit(&training, &margins, parameters)?;
    let trained = Instant::now();
    let predictions = forest.predict(&test)?;
    Ok(Run { training: trained - start, predicting: trained.elapsed(), predictions })
}

/// Positions from quick games, each labelled with how its game ended.
fn games(count: u64, seed: u64) -> Dataset {
    let mut player = AlphaBeta::new(Features::builtin(), Limits::depth(2));
    let mut dataset = Dataset::default();
    for index in 0..count {
        let opening = 10 + index as usize % STRIDE;
        let mut game = random_opening(&Othello, opening, substream(seed, index));
        while let Some(best) = player.search(&game) {
            game.play(best.mv);
        }
        let margin = game.margin().unwrap_or_default() as f32;
        let positions = game.states().iter().enumerate().skip(opening).step_by(STRIDE);
        dataset.push_game(
            positions.map(|(ply, &board)| (board, Side::Black.after(ply).signed(margin))),
        );
    }
    dataset
}

/// Plain rows, without the symmetries and the games that only our forest could make use of.
fn table(examples: &impl Examples) -> Table {
    Table::gather(examples, (0..examples.count()).map(|index| (index, 0)))
}

fn matrix(table: &Table) -> Result<DenseMatrix<f32>> {
    let column = |input| (0..table.count()).map(move |index| f32::from(table.row(index)[input]));
    let cells = (0..table.width()).flat_map(column).collect();
    Ok(DenseMatrix::new(table.count(), table.width(), cells, true)?)
}
