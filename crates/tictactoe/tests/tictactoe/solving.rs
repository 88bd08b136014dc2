//! The table and the solver, against published counts and against each other.

use std::collections::HashMap;

use plywood_game::{Game, Playout, Record, Side, Stop, Symmetry, Turn, rng};
use plywood_tictactoe::{Board, Cell, Effort, Outcome, Solution, Solver, Tablebase, TicTacToe};
use rand::seq::IteratorRandom;

pub fn game(size: &str, k: usize) -> TicTacToe {
    TicTacToe::new(size.parse().unwrap(), k).unwrap()
}

pub fn random_game(game: &TicTacToe, seed: u64) -> Record<TicTacToe> {
    let (mut record, rng) = (Record::new(*game), &mut rng(seed));
    while let Turn::Play(moves) = record.turn() {
        record.play(game.random_move(record.state(), moves, rng));
    }
    record
}

fn outcome(solver: &Solver, board: &Board) -> Outcome {
    solver.outcome(board, Effort::until(&Stop::new())).outcome().unwrap()
}

/// Checks the solver against the table on the positions of random games, and returns the table.
fn agreed_table(game: &TicTacToe, games: u64) -> Tablebase {
    let table = Tablebase::new(game, &Board::default()).unwrap();
    let solver = Solver::new(game);
    for seed in 0..games {
        for board in random_game(game, seed).states() {
            let text = game.write_position(board);
            assert_eq!(Some(outcome(&solver, board)), table.outcome(board), "{text} in {game:?}");
            assert_eq!(game.parse_position(&text), Ok(*board));
        }
    }
    table
}

#[test]
fn the_usual_game_has_the_published_counts() {
    let all = agreed_table(&TicTacToe::default(), 500).census;
    assert_eq!((all.x_wins, all.o_wins, all.draws), (131_184, 77_904, 46_080));
    assert_eq!((all.nodes, all.positions, all.positions_up_to_symmetry), (549_946, 5_478, 765));
    let lengths = [[1440, 0, 0], [0, 5328, 0], [47_952, 0, 0], [0, 72_576, 0], [81_792, 0, 46_080]];
    assert_eq!(all.by_length[5..=9], lengths);
}

#[test]
fn the_solver_agrees_with_the_table_on_small_boards() {
    for (size, longest) in [("1", 1), ("2", 2), ("3", 3), ("4x3", 4), ("2x5", 5), ("9x1", 9)] {
        (1..=longest).for_each(|k| drop(agreed_table(&game(size, k), 200)));
    }
    for (size, k) in [("2x2x2", 2), ("3x2x2", 2), ("3x2x2", 3)] {
        agreed_table(&game(size, k), 200);
    }
}

#[test]
#[ignore = "slow without optimisation"]
fn the_solver_agrees_with_the_table_on_sixteen_cells() {
    agreed_table(&game("4x4", 3), 3000);
    agreed_table(&game("5x3", 4), 1000);
    let table = agreed_table(&game("4x4", 4), 3000);
    assert_eq!(table.census.positions, 9_722_011);
    assert_eq!(table.outcome(&Board::default()).unwrap().value, 0);
}

#[test]
fn larger_boards_have_their_published_values_on_any_number_of_threads() {
    let stop = Stop::new();
    for (size, k, value) in
        [("5x5", 4, 0), ("6x5", 4, 1), ("6x6", 5, 0), ("7x7", 5, 0), ("3x3x3", 3, 1)]
    {
        for threads in [1, 3] {
            let effort = Effort { threads, ..Effort::until(&stop) };
            let (proved, _) = Solver::new(&game(size, k)).value(&Board::default(), effort);
            assert_eq!(proved.value(), Some(value), "{size}");
        }
    }
}

#[test]
fn late_positions_on_large_boards_agree_with_minimax() {
    for game in [game("6x6", 4), game("7x7", 5), game("4x4x4", 4), game("5x5", 4).with_misere(true)]
    {
        let solver = Solver::new(&game);
        let is_late = |board: &Board| game.write_position(board).matches('.').count() <= 8;
        let records = (0..).map(|seed| careful_game(&game, seed));
        for board in
            records.filter_map(|record| record.states().iter().copied().find(is_late)).take(20)
        {
            let expected = minimax(&game, board, &mut HashMap::new());
            assert_eq!(outcome(&solver, &board), expected, "{}", game.write_position(&board));
        }
    }
}

/// A random game in which nobody makes a line until every move does.
fn careful_game(game: &TicTacToe, seed: u64) -> Record<TicTacToe> {
    let (mut record, rng) = (Record::new(*game), &mut rng(seed));
    while let Turn::Play(moves) = record.turn() {
        let goes_on = |&cell: &Cell| {
            matches!(game.turn(&game.play(record.state(), &mut (), cell), &()), Turn::Play(_))
        };
        let Some(cell) = moves.filter(goes_on).choose(rng) else { break };
        record.play(cell);
    }
    record
}

#[test]
fn every_move_of_five_by_five_is_valued() {
    let solution = Solution::of(&game("5x5", 4), &Board::default());
    assert!(solution.is_complete() && solution.best().any(|cell| cell.index() == 12));
}

#[test]
fn a_table_knows_only_what_follows_from_its_root() {
    let game = TicTacToe::default();
    let table = Tablebase::new(&game, &game.parse_position("X........").unwrap()).unwrap();
    assert_eq!(table.outcome(&game.parse_position("O...X....").unwrap()), None);
}

/// Plain minimax, which notes every position that it meets.
fn minimax(game: &TicTacToe, board: Board, met: &mut HashMap<Board, Outcome>) -> Outcome {
    if let Some(&outcome) = met.get(&board) {
        return outcome;
    }
    let outcome = match game.turn(&board, &()) {
        Turn::Over(value) => Outcome { value, plies: 0 },
        Turn::Play(cells) => {
            let next = cells.map(|cell| minimax(game, game.play(&board, &mut (), cell), met));
            next.map(|next| Outcome { value: -next.value, plies: next.plies + 1 }).max().unwrap()
        }
    };
    met.insert(board, outcome);
    outcome
}

#[test]
fn misere_agrees_with_minimax_on_every_position() {
    for (size, positions) in [("3x3", 5_478), ("4x3", 111_973)] {
        let game = game(size, 3).with_misere(true);
        let mut met = HashMap::new();
        minimax(&game, Board::default(), &mut met);
        assert_eq!(met.len(), positions);
        let solver = Solver::new(&game);
        for (board, expected) in met {
            assert_eq!(outcome(&solver, &board), expected, "{}", game.write_position(&board));
        }
    }
}

#[test]
fn misere_is_drawn_only_from_the_centre() {
    let table = Tablebase::new(&game("3", 3).with_misere(true), &Board::default()).unwrap();
    assert!(table.best(&Board::default()).map(Cell::index).eq([4]));
    assert_eq!((table.census.x_wins, table.census.o_wins), (77_904, 131_184));
}

/// The worst that `side` gets from `board` by `strategy`, whatever the opponent plays.
fn worst(game: &TicTacToe, board: Board, side: Side, strategy: &HashMap<Board, Cell>) -> i32 {
    let after = |cell| worst(game, game.play(&board, &mut (), cell), side, strategy);
    match game.turn(&board, &()) {
        Turn::Over(value) => side.signed(board.side_to_move().signed(value)),
        Turn::Play(_) if board.side_to_move() == side => after(strategy[&board]),
        Turn::Play(cells) => cells.map(after).min().unwrap(),
    }
}

#[test]
fn a_strategy_keeps_the_value_against_every_opponent() {
    for game in [game("3", 3), game("3", 3).with_misere(true), game("4x3", 3), game("1", 1)] {
        let start = Board::default();
        let table = Tablebase::new(&game, &start).unwrap();
        for (side, symmetries) in
            Side::BOTH.into_iter().flat_map(|side| [(side, 1), (side, game.symmetries())])
        {
            let mut strategy = HashMap::new();
            for (board, cell) in table.strategy(side, symmetries > 1) {
                let image =
                    |turn| (game.transform_state(&board, turn), game.transform_move(cell, turn));
                strategy.extend((0..symmetries).map(image));
            }
            let value = side.signed(table.outcome(&start).unwrap().value);
            assert_eq!(worst(&game, start, side, &strategy), value, "{game:?} {side:?}");
        }
    }
}
