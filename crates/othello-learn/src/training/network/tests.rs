use bytemuck::Zeroable;
use plywood_game::{Stop, rng};
use plywood_machine::Portable;
use plywood_othello::random_boards;
use plywood_othello_eval::network::Architecture;
use plywood_othello_eval::network::inputs::{REGION_OF_INPUT, REGIONS, mirror_images, slots};
use plywood_othello_eval::shapes::Configurations;
use plywood_othello_eval::{Network, Patterns};
use rand::Rng as _;

use super::model::{FloatHead, Model, Vector, add};
use super::*;
use crate::samples::SelfPlay;

#[test]
fn gradients_agree_with_finite_differences() {
    [Architecture::Relu, Architecture::Products].into_iter().for_each(check_gradients);
}

fn check_gradients(architecture: Architecture) {
    const STEP: f32 = 1e-3;
    let rng = &mut rng(1);
    let head = FloatHead::random(rng);
    let regions: [Vector; REGIONS] =
        [[(); _]; _].map(|region| region.map(|()| rng.random_range(-0.4..0.6)));
    let mut gradient = FloatHead::zeroed();
    let deltas = head.backward(&head.forward(architecture, &regions), 8.0, &mut gradient);

    let by_region = deltas.as_flattened().iter().enumerate().map(|(index, &delta)| {
        let nudged = |step| {
            let mut regions = regions;
            regions.as_flattened_mut()[index] += step;
            head.forward(architecture, &regions).discs
        };
        (delta, nudged(STEP) - nudged(-STEP))
    });
    let by_weight = gradient.numbers().iter().enumerate().map(|(index, &gradient)| {
        let nudged = |step| {
            let mut head = head;
            head.numbers()[index] += step;
            head.forward(architecture, &regions).discs
        };
        (gradient, nudged(STEP) - nudged(-STEP))
    });
    let pairs: Vec<_> = by_region.chain(by_weight).collect();
    let is_wrong = |(found, rise): &&(f32, f32)| (found - rise / (2.0 * STEP)).abs() > 0.02;
    // A step may cross a kink of the activation.
    assert!(pairs.iter().filter(is_wrong).count() < 10);
    assert!(pairs.iter().filter(|(found, _)| found.abs() > 0.1).count() > 400);
}

#[test]
fn the_floats_and_the_integers_are_one_network() {
    let network = Network::builtin();
    let parameters = network.parameters();
    let model = Model::from_integers(&parameters);
    assert_eq!(model.rounded(parameters.sigmas).to_network().checksum(), network.checksum());
    let images = mirror_images();
    for board in (5..=55).flat_map(|empties| random_boards(empties, 0).take(3)) {
        let mut regions = [[0.0; _]; REGIONS];
        for (slot, region) in
            slots(Portable, &Configurations::of(board), board).into_iter().zip(REGION_OF_INPUT)
        {
            add(&mut regions[region], &model.vectors[slot.min(images[slot as usize]) as usize]);
        }
        let discs = model.heads[model.architecture.head(board.empties())]
            .forward(model.architecture, &regions)
            .discs
            .clamp(-64.0, 64.0);
        assert!((f64::from(discs) - network.discs(board)).abs() < 0.15, "{board:?}");
    }
}

#[test]
fn threads_and_stops_change_no_weight() {
    let folder = tempfile::tempdir().unwrap();
    let samples = folder.path().join("samples");
    let games = SelfPlay { depth: 1, exact: 4, ..SelfPlay::new(Patterns::builtin().into(), 40) };
    games.run(&samples, &Stop::new(), |_, _| ()).unwrap();
    let training = NetworkTraining::new(vec![samples]);
    let run = |training: &NetworkTraining, name, threads, until: f32| {
        let stop = Stop::new();
        let watch = |done| {
            if done > until {
                stop.request();
            }
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let fit = pool.install(|| training.run(&folder.path().join(name), &stop, watch, |_| ()));
        fit.map(|fit| fit.network.checksum())
    };
    let whole = run(&training, "whole", 1, 1.0).unwrap();
    assert_eq!(run(&training, "parts", 3, 0.3), Err(TrainingError::Stopped));
    assert_eq!(run(&training, "parts", 2, 0.7), Err(TrainingError::Stopped));
    let other = run(&NetworkTraining { seed: 2, ..training.clone() }, "parts", 1, 1.0)
        .unwrap_err()
        .to_string();
    assert!(other.contains("parts: holds an unfinished training with other"), "{other}");
    assert_eq!(run(&training, "parts", 3, 1.0), Ok(whole));
}
