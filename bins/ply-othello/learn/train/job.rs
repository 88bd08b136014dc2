//! What the training of trees, forests and networks has in common.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Args;
use plywood::{Context, Outcome, Progress, grouped, stop_on_interrupt};
use plywood_chart::LineChart;
use plywood_files::{MIB, write_atomic};
use plywood_learn::Step;
use plywood_othello_eval::{Evaluation, Inputs, Learnt};
use plywood_othello_learn::{ModelOptions, Split, View, train_model};
use serde_json::json;

use super::Files;
use crate::learn::selection::Selection;
use crate::learn::{beside, check_out, describe};

/// The training error is taken on about this many positions, as a network is slow to ask.
const TRAINING_PROBE: usize = 20_000;

#[derive(Args)]
pub struct Job {
    #[command(flatten)]
    files: Files,

    #[command(flatten)]
    selection: Selection,

    /// Show each position one way only, not turned and reflected at random
    #[arg(long)]
    no_symmetry: bool,
}

impl Job {
    pub fn run(
        self,
        mut recipe: ModelOptions,
        inputs: Inputs,
        context: &Context,
    ) -> Result<Outcome> {
        let Files { samples, out } = &self.files;
        check_out(out, Learnt::FILE, samples)?;
        let split = self.selection.read(samples)?.split()?;
        let stop = stop_on_interrupt("keeping the best model so far");
        match &mut recipe {
            ModelOptions::Tree(options) => options.stop = stop.clone(),
            ModelOptions::Forest(options) => options.stop = stop.clone(),
            ModelOptions::Network(options) => options.stop = stop.clone(),
        }
        let recipe = &recipe;
        let [training, validation, test] =
            [&split.training, &split.validation, &split.test].map(|part| grouped(part.positions()));
        let sizes =
            format!("{training} samples to train, {validation} to validate, {test} to test");
        context
            .output
            .text(format_args!("{sizes}\n\n{:>6}  training  validation", unit(recipe)))?;

        let mut view = View::from(inputs);
        view.augment = !self.no_symmetry;
        let (start, progress) = (Instant::now(), Progress::new(1, unit(recipe)));
        let (mut steps, mut printed) = (Vec::new(), Ok(()));
        let model = train_model(&split, recipe, view, |step| {
            steps.push(*step);
            progress.set(step.number as u64, step.limit as u64);
            printed = progress.suspend(|| print_step(step, context));
            if printed.is_err() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        drop(progress);

        let seconds = start.elapsed().as_secs_f64();
        write_model(&model, out)?;
        write_atomic(&beside(out, "curve.svg"), learning_curve(&steps, unit(recipe)).svg())?;
        printed?;
        // Testing a network takes too long to keep the user waiting.
        if !stop.is_requested() {
            print_result(&model, &split, seconds, context)?;
        }
        Ok(Outcome::unless_stopped(&stop))
    }
}

fn write_model(model: &Learnt, out: &Path) -> Result<()> {
    let (bytes, most) = (model.to_bytes(), Evaluation::MAX_FILE_SIZE);
    ensure!(
        bytes.len() as u64 <= most,
        "the model is larger than the limit of {} MiB; lower --trees or raise --min-leaf",
        most / MIB
    );
    Ok(write_atomic(out, bytes)?)
}

/// What the steps of a learning curve count.
fn unit(recipe: &ModelOptions) -> &'static str {
    match recipe {
        ModelOptions::Tree(_) => "levels",
        ModelOptions::Forest(_) => "trees",
        _ => "epochs",
    }
}

fn learning_curve(steps: &[Step], unit: &str) -> LineChart {
    LineChart::new("Learning curve", unit, "mean error in discs")
        .line("training", steps.iter().map(|step| (step.number as f64, step.training_error)))
        .line("validation", steps.iter().map(|step| (step.number as f64, step.validation_error)))
}

fn print_step(step: &Step, context: &Context) -> std::io::Result<()> {
    let Step { number, training_error, validation_error, .. } = step;
    context.output.result(
        &json!({ "step": number, "train_mae": training_error, "validation_mae": validation_error }),
        format_args!("{number:6}  {training_error:8.2}  {validation_error:10.2}"),
    )
}

fn print_result(model: &Learnt, split: &Split, seconds: f64, context: &Context) -> Result<()> {
    let [training, test] = [&split.training.first(TRAINING_PROBE), &split.test]
        .map(|part| part.accuracy(|board| model.predict(board).into()));
    let mut text =
        format!("\ntraining    {}\ntest        {}", describe(&training), describe(&test));
    let mut json = json!({
        "train_mae": training.mae,
        "test_mae": test.mae,
        "test_mae_error": test.mae_error,
        "train_winner_accuracy": training.winner_accuracy,
        "test_winner_accuracy": test.winner_accuracy,
        "size": model.size(),
        "seconds": seconds,
    });
    if let Some(error) = model.out_of_bag_error() {
        text += &format!("\nout of bag  {error:.2} discs");
        json["out_of_bag_mae"] = error.into();
    }
    Ok(context.output.result(&json, text)?)
}
