use std::time::Duration;

use plywood_game::{Rng, Stop, mix};
use plywood_search::genetic::{Breeding, Evolution, Goal, Species, Trial};
use rand::Rng as _;

struct Points;

impl Species for Points {
    type Genome = [f64; 2];

    fn random(&self, rng: &mut Rng) -> [f64; 2] {
        [rng.random_range(-9.0..9.0), rng.random_range(-9.0..9.0)]
    }

    fn cross(&self, mother: &[f64; 2], father: &[f64; 2], _: &mut Rng) -> [f64; 2] {
        [mother[0], father[1]]
    }

    fn mutate(&self, point: &mut [f64; 2], rng: &mut Rng) {
        point[rng.random_range(0..2)] += rng.random_range(-0.5..0.5);
    }
}

fn nearness(point: &[f64; 2], _: &Trial<[f64; 2]>) -> f64 {
    -(point[0] - 3.0).hypot(point[1] + 4.0)
}

#[test]
fn the_best_never_worsens_and_reaches_the_goal() {
    let goal = Goal { fitness: Some(-0.01), ..Goal::generations(500) };
    let mut best = Vec::new();
    let mut evolution = Evolution::new(&Points, Breeding::default(), 1);
    evolution.run(&Points, nearness, &goal, &Stop::new(), |generation| {
        best.push(generation.best().fitness)
    });
    assert!(best.is_sorted() && best.len() < 500 && best[best.len() - 1] >= -0.01);
}

#[test]
fn a_run_ends_on_time() {
    let goal = Goal { time: Some(Duration::from_millis(20)), ..Goal::default() };
    let mut evolution = Evolution::new(&Points, Breeding::default(), 1);
    let last = evolution.run(&Points, nearness, &goal, &Stop::new(), |_| {});
    assert_eq!(last.map_or(0, |last| last.number()), evolution.generations());
}

#[test]
fn a_resumed_run_on_other_threads_ends_like_an_unbroken_one() {
    let noisy = |point: &[f64; 2], trial: &Trial<[f64; 2]>| {
        let rival = &trial.population[mix(trial.seed) as usize % trial.population.len()];
        nearness(point, trial) * rival[0].abs()
    };
    let run = |evolution: &mut Evolution<_>, generations, threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let goal = Goal::generations(generations);
        pool.install(|| evolution.run(&Points, noisy, &goal, &Stop::new(), |_| {}));
    };
    let mut unbroken = Evolution::new(&Points, Breeding::default(), 7);
    let mut broken = unbroken.clone();
    run(&mut unbroken, 12, 1);
    run(&mut broken, 5, 2);
    let mut resumed = serde_json::from_str(&serde_json::to_string(&broken).unwrap()).unwrap();
    run(&mut resumed, 12, 3);
    assert_eq!(resumed, unbroken);
}

#[test]
fn a_fitness_that_is_no_number_ranks_last() {
    let mut breeding = Breeding::default();
    breeding.population = 2;
    let mut evolution = Evolution::descended_from([0.0; 2], &Points, breeding, 1);
    assert_eq!(evolution.advance(&Points, &[f64::NAN, -5.0]).best().fitness, -5.0);
}
