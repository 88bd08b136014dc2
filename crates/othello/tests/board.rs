//! Every kernel against a board that walks square by square, and the rules' known cases.

use plywood_game::{Playout, Record, Side, conformance, rng};
use plywood_machine::Path;
use plywood_othello::kernel::Kernel;
use plywood_othello::{Bitboard, Board, Move, Othello, Position, Square, perft, with_kernel};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::seq::IteratorRandom;

const STEPS: [(isize, isize); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

fn walk(from: Square, (right, down): (isize, isize)) -> impl Iterator<Item = Square> {
    let step = move |at: &Square| {
        Square::at(at.column().checked_add_signed(right)?, at.row().checked_add_signed(down)?)
    };
    std::iter::successors(step(&from), step)
}

fn naive_flips(board: Board, square: Square) -> Bitboard {
    let run = |step| {
        let run: Vec<_> =
            walk(square, step).take_while(|&s| board.opponent().contains(s)).collect();
        let closed = walk(square, step).nth(run.len()).is_some_and(|s| board.mover().contains(s));
        if closed { run } else { Vec::new() }
    };
    STEPS.into_iter().flat_map(run).collect()
}

/// Any discs at all, from sparse to full and from even to one-sided.
fn boards() -> impl Strategy<Value = Board> {
    (any::<[u64; 6]>(), 1..4_usize, 1..4_usize).prop_map(|(words, fullness, bias)| {
        let occupied = words[..fullness].iter().fold(0, |all, word| all | word);
        let own = words[3..3 + bias].iter().fold(occupied, |all, word| all & word);
        Board::new(Bitboard(own), Bitboard(occupied & !own)).unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_kernel_agrees_with_the_naive_board(board in boards()) {
        for path in Path::available() {
            let mut legal = Bitboard::EMPTY;
            for square in board.empty() {
                let flips = naive_flips(board, square);
                prop_assert_eq!(with_kernel!(path, |k| k.flips(board, square)), flips);
                if !flips.is_empty() {
                    legal |= square.bit();
                }
                let full = Board::new(board.mover(), !(board.mover() | square.bit())).unwrap();
                let count = |board| naive_flips(board, square).count() as i32;
                let last = with_kernel!(path, |k| k.last_flips(board.mover(), square));
                prop_assert_eq!(last, (count(full), count(full.pass())));
            }
            prop_assert_eq!(with_kernel!(path, |k| k.moves(board)), legal);
            for (square, rank) in legal.into_iter().zip(0..) {
                prop_assert_eq!(with_kernel!(path, |k| k.nth(legal, rank)), square);
            }
        }
    }

    #[test]
    fn neighbours_are_one_step_away(board in boards()) {
        let steps = |square| STEPS.into_iter().filter_map(move |step| walk(square, step).next());
        let expected: Bitboard = board.mover().into_iter().flat_map(steps).collect();
        prop_assert_eq!(board.mover().neighbours(), expected);
    }

    #[test]
    fn stable_discs_are_never_turned(start in boards(), seed: u64) {
        let (mut board, rng) = (start, &mut rng(seed));
        let mut kept = [start.stable(), start.pass().stable()];
        prop_assert_eq!(start.mover() & Bitboard::CORNERS & !kept[0], Bitboard::EMPTY);
        while !board.is_over() {
            board = board.moves().into_iter().choose(rng).map_or(board.pass(), |s| board.play(s));
            kept.swap(0, 1);
            prop_assert_eq!(kept[0] & !board.mover(), Bitboard::EMPTY);
        }
    }

    #[test]
    fn a_position_reads_back(board in boards(), black: bool) {
        let position = Position { board, mover: if black { Side::Black } else { Side::White } };
        prop_assert_eq!(position.to_string().parse(), Ok(position));
    }

    #[test]
    fn the_batched_perft_agrees_with_the_generic_one(board in boards(), depth in 0..4_u32) {
        let expected = plywood_game::perft(&Othello, &board, &mut (), depth);
        for path in Path::available() {
            prop_assert_eq!(perft(board, depth, path, &|_| ()), expected);
        }
    }
}

fn after(moves: &str) -> Record<Othello> {
    let mut record = Record::new(Othello);
    record.play_text(moves).unwrap();
    record
}

#[test]
fn othello_conforms() {
    conformance::check(&Othello, 50);
}

#[test]
fn perft_gives_the_published_counts() {
    let counts = [1, 4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288, 24_571_284];
    for path in Path::available() {
        for (depth, count) in (0..).zip(counts) {
            assert_eq!(perft(Board::START, depth, path, &|_| ()), count, "{path}");
        }
    }
}

#[test]
fn a_side_with_no_move_passes() {
    let mut record = after("d3c3b3b2f5a3a1c1");
    assert!(record.must_pass());
    record.play(Move::Pass);
    assert_eq!(format!("{:?}", record.state().moves()), "{e3, f6}");
}

#[test]
fn empty_squares_go_to_the_winner() {
    assert_eq!(after("e6f4e3f6g5d6e7f5c5").margin(), Some(64));
}

#[test]
fn moves_read_the_same_however_they_are_written() {
    let expected = after("d3c3b3b2f5a3a1c1e3");
    for text in ["D3 C3 B3 B2 F5 A3 A1 C1 PA E3", "1. d3 c3 2.b3,b2 3) f5a3a1c1passe3"] {
        assert_eq!(after(text).moves(), expected.moves(), "{text}");
    }
    let error = Record::new(Othello).play_text("f5d10").unwrap_err().to_string();
    assert_eq!(error, "move 2: cannot read \"d10\": expected a square from a1 to h8, or pass");
}

#[test]
fn the_fast_playout_has_the_mean_of_the_plain_one() {
    const GAMES: i32 = 20_000;
    let board = *after("f5f6f7g7e6f8h8").state();
    let rng = &mut rng(1);
    let fast: i32 = (0..GAMES).map(|_| Othello.play_out(&board, &mut (), rng)).sum();
    let mut plain_game = || {
        let mut record = Record::from_state(Othello, board, (), Side::Black);
        while let Some(mv) = record.legal_moves().choose(rng) {
            record.play(mv);
        }
        record.margin().unwrap()
    };
    let plain: i32 = (0..GAMES).map(|_| plain_game()).sum();
    assert!(plain.abs() > 3 * GAMES && (fast - plain).abs() < GAMES, "{fast} against {plain}");
}
