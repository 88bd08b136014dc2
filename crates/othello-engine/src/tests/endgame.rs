use std::sync::Arc;

use plywood_game::{Game, Score, Stop, Turn, rng};
use plywood_machine::Path;
use plywood_othello::{Bitboard, Board, Move, Othello, Position, random_boards};
use plywood_othello_eval::{Evaluation, Patterns};
use rand::Rng;

use crate::root::Root;
use crate::search::{Limits, Searcher};
use crate::{Bounds, Goal, Resources, Solution, Solver, stages};

/// Alpha-beta as the textbooks have it.
fn plain(board: Board, mut alpha: Score, beta: Score) -> Score {
    let moves = match Othello.turn(&board, &()) {
        Turn::Over(margin) => return margin,
        Turn::Play(moves) => moves,
    };
    for mv in moves {
        alpha = alpha.max(-plain(after(board, mv), -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

fn value(board: Board) -> Score {
    plain(board, -64, 64)
}

fn after(board: Board, mv: Move) -> Board {
    Othello.play(&board, &mut (), mv)
}

fn solve(solver: &mut Solver, board: Board, goal: Goal) -> Solution {
    solver.solve(board, goal, &Stop::new(), |_| ())
}

/// The score is right, and the line is legal, reaches the end and ends with that score.
fn check(solver: &mut Solver, board: Board, expected: Score) {
    let solution = solve(solver, board, Goal::Score);
    assert_eq!(solution.bounds.exact(), Some(expected), "{board:?}");
    let mut game = Position { board, ..Position::START }.record();
    solution.line.iter().for_each(|&mv| game.try_play(mv).unwrap());
    assert_eq!(game.margin(), Some(expected), "{board:?}");
}

/// Boards on which one side has few discs, so that passes and wipe-outs abound.
fn lopsided_boards(count: usize) -> impl Iterator<Item = Board> {
    let mut rng = rng(7);
    let board = move || {
        let mut few = |count| (0..count).fold(0, |set, _| set | 1_u64 << rng.random_range(0..64));
        let (empty, weak) = (few(12), few(4));
        let board = Board::new(Bitboard(weak & !empty), Bitboard(!weak & !empty)).unwrap();
        if rng.random() { board } else { board.pass() }
    };
    std::iter::repeat_with(board).take(count)
}

#[test]
fn the_solver_agrees_with_plain_alpha_beta_on_every_path() {
    let played = (0..=10).flat_map(|empties| random_boards(empties, 0).take(200));
    let deeper = (11..=14).flat_map(|empties| random_boards(empties, 0).take(12));
    let boards = played.chain(deeper).chain(lopsided_boards(1000));
    let cases: Vec<_> = boards.map(|board| (board, value(board))).collect();
    let passes = cases.iter().filter(|it| it.0.moves().is_empty() && !it.0.is_over());
    assert!(passes.count() > 100 && cases.iter().filter(|it| it.1.abs() == 64).count() > 20);
    for path in Path::available() {
        let mut solver = Solver::new(Resources { path, ..Resources::default() });
        cases.iter().for_each(|&(board, expected)| check(&mut solver, board, expected));
    }
}

#[test]
fn early_wipe_outs_count_the_empty_squares() {
    let mut game = Position::START.record();
    game.play_text("e6f4e3f6g5d6e7f5").unwrap();
    let mut solver = Solver::new(Resources::default());
    check(&mut solver, *game.state(), 64);
    game.play_text("c5").unwrap();
    let solution = solve(&mut solver, *game.state(), Goal::AllMoves);
    assert_eq!((solution.bounds.exact(), solution.moves.len()), (Some(-64), 0));
}

#[test]
fn the_line_of_a_wipe_out_costs_little_more_than_its_proof() {
    let position = "-----------------------O--OOOOO---OOOOOXOOOOXXXX--XXOOXX--XX-O-X X";
    let solution = solve(
        &mut Solver::new(Resources::default()),
        position.parse::<Position>().unwrap().board,
        Goal::Score,
    );
    assert_eq!(solution.bounds.exact(), Some(64));
    assert!(solution.nodes < 50_000_000, "{}", solution.nodes);
}

#[test]
fn every_move_and_the_outcome_are_right() {
    let mut solver = Solver::new(Resources::default());
    for board in (1..=11).flat_map(|empties| random_boards(empties, 0).take(25)) {
        for (mv, bounds) in solve(&mut solver, board, Goal::AllMoves).moves {
            assert_eq!(bounds.exact(), Some(-value(after(board, mv))));
        }
        let (expected, outcome) = (value(board), solve(&mut solver, board, Goal::Outcome));
        let Bounds { lower, upper } = outcome.bounds;
        assert!(outcome.bounds.admit(expected));
        assert_eq!([lower.signum(), upper.signum()], [expected.signum(); 2]);
        if let Some(&mv) = outcome.line.first() {
            assert_eq!(-value(after(board, mv)).signum(), expected.signum());
        }
    }
}

/// These are too deep for plain alpha-beta, but deep enough for selective passes and for splits.
#[test]
fn threads_weights_and_table_size_change_no_score() {
    let crowded = Resources { threads: 4, hash_mib: 1, ..Resources::default() };
    let mut unguided = Solver::guided_by(&Arc::new(Patterns::blank()).into(), Resources::default());
    let by_network = Solver::guided_by(&Evaluation::default(), crowded);
    let mut solvers = [Solver::new(Resources::default()), Solver::new(crowded), by_network];
    for board in (15..=20).flat_map(|empties| random_boards(empties, 0).take(4)) {
        let expected = solve(&mut unguided, board, Goal::Score).bounds.exact().unwrap();
        solvers.iter_mut().for_each(|solver| check(solver, board, expected));
    }
}

#[test]
fn inexact_searches_leave_nothing_that_misleads_an_exact_one() {
    let known = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";
    let boards = random_boards(16, 0).take(20).chain([known.parse::<Position>().unwrap().board]);
    let mut cold = Solver::new(Resources::default());
    for board in boards {
        let warm = Searcher::small().run(&Evaluation::default(), Limits::default(), |search| {
            let mut root = Root::new(search, board, 1).unwrap();
            root.run(search, &stages::open_ended(board.empties())).unwrap();
            root.proved()
        });
        assert_eq!(Bounds::in_discs(warm), solve(&mut cold, board, Goal::Score).bounds);
    }
}

#[test]
fn a_stopped_search_claims_only_what_it_proved() {
    let mut solver = Solver::new(Resources::default());
    let board = random_boards(20, 0).take(1).next().unwrap();
    let expected = solve(&mut solver, board, Goal::Score).bounds.exact().unwrap();
    let stop = Stop::new();
    let stopped = solver.solve(board, Goal::Score, &stop, |_| stop.request());
    assert!(!stopped.is_complete && stopped.bounds.exact().is_none());
    assert!(stopped.bounds.admit(expected) && stopped.line.len() == 1);
}
