//! The generic searches against plain minimax and against each game's own solver.

use plywood_dp::coins::{self, Coins, Lead};
use plywood_game::{Evaluator, Game, Playout, Record, Rng, Turn, rng};
use plywood_go::{Go, Influence, KoRule, Rules};
use plywood_othello::Othello;
use plywood_othello_eval::Squares;
use plywood_search::{AlphaBeta, AlphaBetaOptions, Limits, Minimax, survey};
use plywood_tictactoe::{OpenLines, Solution, TicTacToe};
use rand::Rng as _;

/// An unfinished position, after a random number of random moves.
fn random_position<G: Playout>(game: &G, most_plies: usize, rng: &mut Rng) -> Record<G> {
    let mut record = Record::new(game.clone());
    for _ in 0..rng.random_range(0..=most_plies) {
        let Turn::Play(moves) = record.turn() else { break };
        record.play(game.random_move(record.state(), moves, rng));
    }
    if record.margin().is_some() {
        record.undo();
    }
    record
}

/// Every variant of alpha-beta, the one whose table has a single pair of slots included.
fn variants(limits: Limits) -> [AlphaBetaOptions; 3] {
    let usual = AlphaBetaOptions::from(limits);
    [
        usual,
        AlphaBetaOptions { ordering: false, ..usual },
        AlphaBetaOptions { hash_mib: 0, ..usual },
    ]
}

fn agrees_with_minimax<G, E>(game: &G, evaluator: E, most_plies: usize, deepest: u32)
where
    G: Playout,
    E: Evaluator<G> + Copy,
{
    let rng = &mut rng(1);
    for depth in (1..=deepest).cycle().take(60) {
        let record = random_position(game, most_plies, rng);
        let limits = Limits::depth(depth);
        let expected = Minimax::new(evaluator, limits).search(&record).unwrap().worth;
        for options in variants(limits) {
            let found = AlphaBeta::new(evaluator, options).search(&record).unwrap();
            assert_eq!(found.worth, expected, "{options:?} after {:?}", record.moves());
        }
    }
}

fn go(size: &str, ko: KoRule) -> Go {
    Go::new(size.parse().unwrap(), Rules::default().with_ko(ko))
}

#[test]
fn alpha_beta_finds_minimaxs_value_in_tic_tac_toe() {
    agrees_with_minimax(&TicTacToe::default(), OpenLines, 8, 9);
    agrees_with_minimax(&TicTacToe::new("4x4".parse().unwrap(), 4).unwrap(), OpenLines, 15, 5);
}

#[test]
fn alpha_beta_finds_minimaxs_value_in_coins() {
    agrees_with_minimax(&Coins::random(24, &mut rng(1)).unwrap(), Lead, 20, 14);
}

#[test]
fn alpha_beta_finds_minimaxs_value_in_othello() {
    agrees_with_minimax(&Othello, Squares, 64, 5);
}

#[test]
fn alpha_beta_finds_minimaxs_value_in_go_under_every_ko_rule() {
    for ko in [KoRule::None, KoRule::Simple, KoRule::Situational, KoRule::Positional] {
        agrees_with_minimax(&go("2x2", ko), Influence, 10, 10);
        agrees_with_minimax(&go("3x3", ko), Influence, 20, 5);
    }
}

#[test]
fn alpha_beta_solves_the_boards_that_a_careless_table_gets_wrong() {
    for (size, margin) in [("1x2", 0.0), ("2x2", 1.0)] {
        let start = Record::new(go(size, KoRule::Positional));
        let best = AlphaBeta::new(Influence, Limits::default()).search(&start).unwrap();
        assert!(best.proved, "{size}");
        assert_eq!(Go::points(best.worth.score()), margin, "{size}");
    }
}

#[test]
fn alpha_beta_and_the_coin_dp_agree_on_random_rows() {
    let rng = &mut rng(1);
    for count in (1..=18).cycle().take(200) {
        let row: Vec<i64> = (0..count).map(|_| rng.random_range(-20..=50)).collect();
        let start = Record::new(Coins::new(&row).unwrap());
        let best = AlphaBeta::new(Lead, Limits::default()).search(&start).unwrap();
        let solution = coins::solve(&row);
        assert_eq!(i128::from(best.worth.score()), solution.first - solution.second, "{row:?}");
    }
}

#[test]
fn the_survey_and_the_tic_tac_toe_table_agree() {
    let (game, rng) = (TicTacToe::default(), &mut rng(1));
    for _ in 0..30 {
        let record = random_position(&game, 6, rng);
        let all = survey(&record, 10_000).unwrap();
        let Solution { proved, census, .. } = Solution::of(&game, record.state());
        let (outcome, census) = (proved.outcome().unwrap(), census.unwrap());
        assert_eq!((all.value, all.plies), (outcome.value, outcome.plies));
        assert_eq!((all.games, all.positions as u64), (census.games().into(), census.positions));
        assert_eq!(all.positions_up_to_symmetry as u64, census.positions_up_to_symmetry);
    }
}
