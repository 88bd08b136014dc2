use plywood_game::Rng;
use plywood_search::genetic::{Breeding, Evolution, Species};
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

/// Advances so many generations, and gives the best fitness of each.
fn run(evolution: &mut Evolution<[f64; 2]>, generations: usize) -> Vec<f64> {
    let nearness = |point: &[f64; 2]| -(point[0] - 3.0).hypot(point[1] + 4.0);
    let step = |_| {
        let fitness: Vec<_> = evolution.population().iter().map(nearness).collect();
        nearness(&evolution.advance(&Points, &fitness)[0])
    };
    (0..generations).map(step).collect()
}

#[test]
fn the_best_never_worsens_and_reaches_the_goal() {
    let best = run(&mut Evolution::new(&Points, Breeding::default(), 1), 500);
    assert!(best.is_sorted() && best[499] >= -0.01);
}

#[test]
fn a_resumed_run_ends_like_an_unbroken_one() {
    let mut unbroken = Evolution::new(&Points, Breeding::default(), 7);
    let mut broken = unbroken.clone();
    run(&mut unbroken, 12);
    run(&mut broken, 5);
    let mut resumed = serde_json::from_str(&serde_json::to_string(&broken).unwrap()).unwrap();
    run(&mut resumed, 7);
    assert_eq!(resumed, unbroken);
}

#[test]
fn a_fitness_that_is_no_number_ranks_last() {
    let breeding = Breeding { population: 2, ..Breeding::default() };
    let mut evolution = Evolution::descended_from([0.0; 2], &Points, breeding, 1);
    let mutant = evolution.population()[1];
    assert_eq!(evolution.advance(&Points, &[f64::NAN, -5.0]), [mutant, [0.0; 2]]);
}
