use plywood_game::{Game, Playout, Record, Side, Turn, conformance, rng};
use plywood_machine::{Path, Portable};

use super::{Goban, Shape, play_uniformly};
use crate::{Board, Go, KoRule, Move, PointSet, RuleSet, Rules};

fn go(size: &str, rules: Rules) -> Go {
    Go::new(size.parse().unwrap(), rules)
}

#[test]
fn a_playout_gives_white_its_points_for_a_handicap() {
    // White can play nowhere, and Black has nothing but eyes to fill.
    let (board, mover) = Board::from_diagram(".X.X.\nWhite to move").unwrap();
    let go = Go::new(board.size(), RuleSet::Chinese.rules());
    let (start, mut history) = go.set_up(board, mover);
    let for_white = go.play_out(&start, &mut history, &mut rng(1));
    assert_eq!(Go::points(for_white), 7.5 + 2.0 - 5.0);
}

#[test]
fn go_conforms_under_every_rule() {
    for ko in KoRule::ALL {
        for suicide in [false, true] {
            for size in ["1x2", "2", "3x2", "5"] {
                conformance::check(
                    &go(size, Rules::default().with_ko(ko).with_suicide(suicide)),
                    4,
                );
            }
        }
    }
    conformance::check(&go("9", Rules::default()), 1);
    conformance::check(&go("13x10", Rules::default()), 1);
}

fn assert_agrees<const WORDS: usize>(goban: &Goban<WORDS>, record: &Record<Go>) {
    let board = record.state().board;
    let legal: PointSet<WORDS> = goban.empty().filter(|&point| goban.is_legal(point)).collect();
    assert!(legal.map(Move::Place).chain([Move::Pass]).eq(record.legal_moves()), "\n{board}");
    for point in board.size().points() {
        assert_eq!(goban.shape(point), Shape::around(&board, point), "\n{board}");
        let string = board.string(point);
        assert_eq!(goban.string(point).resized(), string, "\n{board}");
        assert!(string.is_empty() || goban.liberties(point).resized() == board.liberties(string));
    }
}

fn follow_random_game<const WORDS: usize>(size: &str, seed: u64) {
    let mut record = Record::new(go(size, Rules::default().with_ko(KoRule::Simple)));
    let (mut goban, rng) = (Goban::<WORDS>::new(record.state()), &mut rng(seed));
    while !goban.is_over() {
        assert_agrees(&goban, &record);
        assert_agrees(&Goban::<WORDS>::new(record.state()), &record);
        let point =
            goban.random_point(rng, |goban, point| goban.is_sensible(point).then_some(point));
        match point {
            Some(point) => _ = goban.place(point),
            None => goban.pass(),
        }
        record.play(point.map_or(Move::Pass, Move::Place));
    }
}

#[test]
fn the_goban_agrees_with_the_rules() {
    for size in ["1", "1x5", "2", "4x3", "9", "11"] {
        (0..8).for_each(|seed| follow_random_game::<2>(size, seed));
    }
    for size in ["16x8", "12", "13", "19x10"] {
        follow_random_game::<3>(size, 0);
    }
    follow_random_game::<6>("16x8", 0);
    follow_random_game::<6>("19", 0);
}

#[test]
fn a_playout_is_the_same_on_every_path_and_in_any_number_of_words() {
    let (start, _) = go("9", Rules::default()).start();
    for seed in 0..20 {
        let expected = play_uniformly::<2>(Path::Portable(Portable), &start, &mut rng(seed));
        for path in Path::available() {
            for play in [play_uniformly::<2>, play_uniformly::<3>, play_uniformly::<6>] {
                assert_eq!(play(path, &start, &mut rng(seed)), expected, "{path}");
            }
        }
    }
}

#[test]
fn an_eye_is_false_with_two_hostile_corners_or_one_on_the_edge() {
    let is_eye = |moves: &str, point: &str| {
        let mut record = Record::new(go("5", Rules::default()));
        record.play_text(moves).unwrap();
        let point = record.game().size().parse_point(point).unwrap();
        Shape::around(&record.state().board, point).is_eye(Side::Black)
    };
    assert!(is_eye("C2 B2 C4 pass B3 pass D3", "C3"));
    assert!(!is_eye("C2 B2 C4 D4 B3 pass D3", "C3"));
    assert!(is_eye("B1 pass C2 pass D1", "C1"));
    assert!(!is_eye("B1 B2 C2 pass D1", "C1"));
}

#[test]
fn fast_playouts_have_the_mean_result_of_plain_ones() {
    const GAMES: i32 = 3000;
    let (go, rng) = (go("4", Rules::default()), &mut rng(1));
    let mut opened = Record::new(go);
    opened.play_text("B2 A1 C3").unwrap();
    let (mut fast, mut plain) = (0, 0);
    for _ in 0..GAMES {
        fast += Side::White.signed(go.play_out(opened.state(), &mut opened.history().clone(), rng));
        let mut record = opened.clone();
        while let Turn::Play(moves) = record.turn() {
            record.play(go.random_move(record.state(), moves, rng));
        }
        plain += record.margin().unwrap();
    }
    // A game's standard deviation is under 16 points, so that of this difference is under 0.42.
    let (fast, plain) = (Go::points(fast / GAMES), Go::points(plain / GAMES));
    assert!(plain > 2.0 && (fast - plain).abs() <= 1.5, "{fast} and {plain}");
}
