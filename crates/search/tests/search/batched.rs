//! The searches that judge many positions at once.

use plywood_game::{Game, Record, Turn, mix, rng};
use plywood_search::batched::{Line, alphabeta};
use plywood_search::mcts::{MctsOptions, Uct};
use plywood_tictactoe::{Board, Tablebase, TicTacToe};
use rand::seq::IteratorRandom;

fn noise(game: &TicTacToe, board: &Board) -> f32 {
    (mix(game.key(board)) % 1000) as f32 - 500.0
}

fn minimax(game: &TicTacToe, board: &Board, depth: u32) -> f32 {
    match game.turn(board, &()) {
        Turn::Over(margin) => 1e6 * margin as f32,
        Turn::Play(_) if depth == 0 => noise(game, board),
        Turn::Play(cells) => {
            let values =
                cells.map(|cell| -minimax(game, &game.play(board, &mut (), cell), depth - 1));
            values.fold(f32::MIN, f32::max)
        }
    }
}

fn random_records(game: TicTacToe) -> impl Iterator<Item = Record<TicTacToe>> {
    (0..100).map(move |seed| {
        let mut record = Record::new(game);
        for ply in 0..2 + seed % 3 {
            record.play(record.legal_moves().choose(&mut rng(10 * seed + ply)).unwrap());
        }
        record
    })
}

#[test]
fn alphabeta_finds_a_move_as_good_as_minimax_does() {
    let game = TicTacToe::default();
    for (record, depth) in random_records(game).zip((1..=5).cycle()) {
        let mut judge = |lines: &[Line<TicTacToe>]| {
            for line in lines {
                let play = |board, &mv| game.play(&board, &mut (), mv);
                assert_eq!(line.moves.iter().fold(*record.state(), play), line.state);
            }
            Ok(lines.iter().map(|line| noise(&game, &line.state)).collect())
        };
        let mv = alphabeta(&record, depth, &mut judge).unwrap().mv;
        let after = game.play(record.state(), &mut (), mv);
        assert_eq!(-minimax(&game, &after, depth - 1), minimax(&game, record.state(), depth));
    }
}

#[test]
fn uct_follows_a_perfect_judge_in_batches() {
    let game = TicTacToe::default();
    let table = Tablebase::new(&game, &Board::default()).unwrap();
    let value = |board: &Board| table.outcome(board).unwrap().value;
    let mut largest = 0;
    for record in random_records(game) {
        let mut judge = |lines: &[Line<TicTacToe>]| {
            largest = lines.len().max(largest);
            Ok(lines.iter().map(|line| value(&line.state) as f32).collect())
        };
        let mut uct = Uct::new(MctsOptions { exploration: 0.3, ..MctsOptions::playouts(2000) });
        let mv = uct.choose_in_batches(&record, 8, &mut judge).unwrap().mv;
        assert_eq!(-value(&game.play(record.state(), &mut (), mv)), value(record.state()));
    }
    assert_eq!(largest, 8);
}

#[test]
fn a_judge_must_give_a_number_for_each_position() {
    let record = Record::new(TicTacToe::default());
    let refusal =
        |values: Vec<f32>| alphabeta(&record, 1, &mut |_| Ok(values.clone())).unwrap_err().reason;
    assert!(refusal(vec![0.0]).contains("1 values for 9"));
    assert!(refusal(vec![f32::NAN; 9]).contains("NaN"));
}
