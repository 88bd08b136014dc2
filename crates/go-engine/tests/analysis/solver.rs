//! The solver against known values, and against a search that has no table.

use std::time::Duration;

use plywood_game::{Game, Record, Score, Side, Stop, Turn, rng};
use plywood_go::{Board, Go, KoRule, Komi, Move, RuleSet, Rules};
use plywood_go_engine::solver::{Options, Solution, Solver, Unsolvable, solve};
use rand::Rng;
use rand::seq::IteratorRandom;

fn empty(size: &str, rules: Rules) -> Record<Go> {
    Record::new(Go::new(size.parse().unwrap(), rules))
}

/// The exact score, which the line must bear out.
fn score(game: &Record<Go>) -> f64 {
    let solution = solve(game, Options::default(), &Stop::new(), |_| ()).unwrap();
    let mut end = game.clone();
    solution.line.iter().for_each(|&mv| end.try_play(mv).unwrap());
    assert_eq!(end.margin().map(Go::points), solution.score(), "{:?}", end.written_moves());
    solution.score().unwrap()
}

/// Plain alpha-beta, unless it takes more than `nodes`.
fn plain(game: &mut Record<Go>, mut alpha: Score, beta: Score, nodes: &mut u32) -> Option<Score> {
    *nodes = nodes.checked_sub(1)?;
    let mut moves: Vec<_> = match game.turn() {
        Turn::Over(score) => return Some(score),
        Turn::Play(moves) => moves.collect(),
    };
    moves.sort_by_key(|&mv| mv != Move::Pass);
    for mv in moves {
        game.play(mv);
        alpha = alpha.max(-plain(game, -beta, -alpha, nodes)?);
        game.undo();
        if alpha >= beta {
            break;
        }
    }
    Some(alpha)
}

#[test]
fn empty_boards_have_their_known_values() {
    let lines =
        [0, 0, 3, 4, 0, 1, 2].into_iter().zip(1..).map(|(value, n)| (format!("1x{n}"), value));
    let others = [("2x2", 1), ("2x3", 0), ("2x4", 8), ("2x5", 10), ("3x3", 9)];
    for (size, value) in lines.chain(others.map(|(size, value)| (size.to_owned(), value))) {
        assert_eq!(score(&empty(&size, Rules::default())), f64::from(value), "{size}");
    }
}

#[test]
#[ignore = "takes some seconds"]
fn harder_boards_have_their_known_values() {
    let values = ["1x8", "3x4", "3x5", "4x4"].map(|size| score(&empty(size, Rules::default())));
    assert_eq!(values, [3.0, 4.0, 15.0, 2.0]);
}

#[test]
fn white_gets_its_points_for_a_handicap() {
    let (board, mover) = Board::from_diagram("...\n.X.\nX..\nWhite to move").unwrap();
    let go = Go::new(board.size(), RuleSet::Chinese.rules());
    let (start, history) = go.set_up(board, mover);
    assert_eq!(score(&Record::from_state(go, start, history, mover)), 9.0 - 7.5 - 2.0);
}

#[test]
fn the_loser_resists() {
    let solution = solve(&empty("3x5", Rules::default()), Options::default(), &Stop::new(), |_| ());
    let line = solution.unwrap().line;
    assert!(line[..8].iter().all(|&mv| mv != Move::Pass), "{line:?}");
}

/// A game of random moves under random rules, which is not over.
fn random_game(size: &str, most_moves: usize, rng: &mut plywood_game::Rng) -> Record<Go> {
    let ko = if rng.random() { KoRule::Positional } else { KoRule::Situational };
    let komi = Komi::from_points(f64::from(rng.random_range(-2..=2)) / 2.0).unwrap();
    let rules = Rules::default().with_ko(ko).with_suicide(rng.random()).with_komi(komi);
    let mut game = empty(size, rules);
    for _ in 0..rng.random_range(0..most_moves) {
        let goes_on = |&mv: &Move| mv != Move::Pass || game.state().passes == 0;
        game.legal_moves().filter(goes_on).choose(rng).into_iter().for_each(|mv| game.play(mv));
    }
    game
}

/// Whether `side` can end the game within so many plies with at least `margin`, by the rules alone.
fn forces(game: &mut Record<Go>, side: Side, margin: f64, plies: u32) -> bool {
    if let Some(end) = game.margin() {
        return Go::points(side.signed(end)) >= margin;
    }
    let is_its_turn = game.mover() == side;
    let mut moves: Vec<_> = game.legal_moves().collect();
    moves.reverse();
    let mut leads_there = |mv| {
        game.play(mv);
        let forced = forces(game, side, margin, plies - 1);
        game.undo();
        forced
    };
    plies > 0
        && if is_its_turn {
            moves.into_iter().any(&mut leads_there)
        } else {
            moves.into_iter().all(&mut leads_there)
        }
}

/// These boards have room for zones and territory, and are too large to search to the end. So each
/// value is held against a search of a few plies with no table, and against the values after its moves.
#[test]
fn larger_positions_agree_with_a_search_with_no_table_and_with_their_moves() {
    let rng = &mut rng(2);
    let mut borne_out = 0;
    for size in ["3x3", "2x4", "3x3", "2x5"].repeat(15) {
        let mut game = random_game(size, 14, rng);
        let value = score(&game);
        let about = format!("{:?} {:?}", game.game(), game.written_moves());
        for (side, margin) in [(Side::Black, value), (Side::White, -value)] {
            assert!(!forces(&mut game, side, margin + 1.0, 7), "{about}");
            borne_out += usize::from(forces(&mut game, side, margin, 7));
        }
        let options = Options { threads: rng.random_range(1..=3), ..Options::default() };
        let moves = Solver::new(&game, options, &Stop::new()).unwrap().solve_moves(|_| ());
        let values = moves.iter().map(|(_, after)| after.score().unwrap());
        let best = values.reduce(if game.mover() == Side::Black { f64::max } else { f64::min });
        assert_eq!(best, Some(value), "{about}");
    }
    assert!(borne_out > 10, "{borne_out}");
}

#[test]
fn random_positions_have_the_value_that_a_search_with_no_table_finds() {
    let (rng, mut compared) = (&mut rng(1), 0);
    for size in ["1x2", "1x3", "1x4", "2x2", "1x5", "2x3"].repeat(50) {
        let game = random_game(size, 40, rng);
        let komi = game.game().rules().komi;
        let most = 2 * game.game().size().area() as Score;
        let shift = game.mover().signed(-komi.halves());
        if let Some(value) = plain(&mut game.clone(), shift - most, shift + most, &mut 30_000) {
            let expected = Go::points(game.mover().signed(value));
            assert_eq!(score(&game), expected, "{:?} {:?}", game.game(), game.written_moves());
            compared += 1;
        }
    }
    assert!(compared >= 200, "{compared}");
}

#[test]
fn a_solve_that_runs_out_of_time_gives_bounds() {
    let options =
        Options { time: Some(Duration::from_millis(20)), hash_mib: 1, ..Options::default() };
    let game = empty("5", Rules::default());
    let Solution { lower, upper, .. } = solve(&game, options, &Stop::new(), |_| ()).unwrap();
    assert!(lower < upper && upper == 25.0, "{lower} to {upper}");
}

#[test]
fn large_boards_and_endless_rules_are_refused() {
    let refusal = |game| solve(&game, Options::default(), &Stop::new(), |_| ()).unwrap_err();
    assert!(matches!(refusal(empty("9", Rules::default())), Unsolvable::TooLarge(_)));
    let simple = Rules::default().with_ko(KoRule::Simple);
    assert_eq!(refusal(empty("2", simple)), Unsolvable::Endless(KoRule::Simple));
}
