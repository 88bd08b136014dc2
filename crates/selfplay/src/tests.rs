use plywood_game::Planes;
use plywood_go::{Go, Rules};
use plywood_tictactoe::TicTacToe;

use super::*;

const GAMES: usize = 40;
const OPTIONS: Options = Options { games: GAMES, simulations: 8, threads: 1, seed: 1 };

/// With an evaluation that knows nothing.
fn samples_of(game: &impl Planes, options: Options, steps: usize) -> Samples {
    let mut play = start(game, options).unwrap();
    let logits = vec![0.0; GAMES * play.actions()];
    (0..steps).for_each(|_| play.step(&logits, &[0.0; GAMES], &[0.0; GAMES]).unwrap());
    play.take_samples()
}

#[test]
fn a_move_that_wins_at_once_is_what_is_taught() {
    const LINES: [[usize; 3]; 8] =
        [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
    let samples = samples_of(&TicTacToe::default(), Options { simulations: 40, ..OPTIONS }, 600);
    let mut wins = 0;
    for (row, planes) in samples.planes.chunks(9 * TicTacToe::PLANES).enumerate() {
        let is_empty = |cell: usize| planes[cell] + planes[9 + cell] == 0.0;
        assert!((0..9).all(|cell| samples.legal[9 * row + cell] == is_empty(cell)));
        let completes =
            |cell, line: &[usize; 3]| line.iter().all(|&it| it == cell || planes[it] == 1.0);
        let is_win = |&cell: &usize| is_empty(cell) && LINES.iter().any(|it| completes(cell, it));
        let share: f32 = (0..9).filter(is_win).map(|cell| samples.policy[9 * row + cell]).sum();
        if share > 0.0 {
            wins += 1;
            assert!(share > 0.99 && samples.value[row] == 1.0, "{planes:?}");
        }
    }
    assert!(wins > 20, "{wins}");
}

#[test]
fn the_margin_agrees_with_the_owners_and_the_komi() {
    let samples = samples_of(&Go::new("4x3".parse().unwrap(), Rules::default()), OPTIONS, 600);
    let (mut along, mut komis) = (0, std::collections::BTreeSet::new());
    for (row, planes) in samples.planes.chunks(12 * Go::PLANES).enumerate() {
        let komi = 10.0 * planes[12 * 10];
        let result = komi + samples.ownership[12 * row..][..12].iter().sum::<f32>();
        along += usize::from(result * samples.margin[row] >= 0.0);
        komis.insert((2.0 * komi).round() as i32);
    }
    assert!(
        along > 500 && along * 10 > samples.margin.len() * 9,
        "{along} of {}",
        samples.margin.len()
    );
    assert!(komis.len() > 10, "{komis:?}");
}

#[test]
fn a_seed_gives_the_same_samples_on_any_threads() {
    let on = |threads| samples_of(&TicTacToe::default(), Options { threads, ..OPTIONS }, 100);
    assert!(on(1).value.len() > GAMES);
    assert_eq!(on(1), on(3));
}

#[test]
fn what_is_out_of_range_is_refused() {
    let game = TicTacToe::default();
    for (games, simulations) in [(0, 8), (1, 1), (1 << 30, 8), (2, u64::MAX)] {
        assert!(start(&game, Options { games, simulations, ..OPTIONS }).is_err());
    }
    let mut play = start(&game, Options { games: 1, ..OPTIONS }).unwrap();
    let mut refusal = |logits: &[f32], value| play.step(logits, &[value], &[0.0]).unwrap_err().0;
    assert!(refusal(&[0.0; 8], 0.0).contains("9 logits, not 8"));
    assert!(refusal(&[f32::NAN; 9], 0.0).contains("NaN"));
    assert!(refusal(&[0.0; 9], 1.5).contains("1.5"));
}
