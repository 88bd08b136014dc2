//! The rules, on known cases and against a plain point-by-point referee.

use plywood_game::{Evaluator, Game, Notation, Record, Side, rng};
use plywood_go::{
    Board, Go, History, Illegal, Influence, KoRule, Komi, Move, Point, PointSet, Replay, RuleSet,
    Rules, Size,
};
use rand::seq::IteratorRandom;

fn go(size: &str, rules: Rules) -> Go {
    Go::new(size.parse().unwrap(), rules)
}

/// The illegal moves of a game, counted from 1.
fn faults(go: Go, moves: &str) -> Vec<(usize, Illegal)> {
    let mut replay = Replay::new(go);
    let mut play = |word| replay.play(replay.position().mover, go.parse_move(word).unwrap());
    (1..).zip(moves.split(' ')).filter_map(|(n, word)| Some((n, play(word).err()?))).collect()
}

/// A board from its rows, the top one first.
fn board(rows: &[&str]) -> Board {
    let mut board = Board::new(Size::new(rows[0].len(), rows.len()).unwrap());
    for (point, cell) in board.size().points().zip(rows.iter().rev().flat_map(|row| row.chars())) {
        board.set(point, "XO".find(cell).map(|index| Side::BOTH[index]));
    }
    board
}

#[test]
fn suicide_is_not_called_ko() {
    for suicide in [false, true] {
        let go = go("9", Rules::default().with_suicide(suicide));
        assert_eq!(faults(go, "A2 A1 B1 A1"), [(4, Illegal::Suicide)]);
    }
}

#[test]
fn two_stones_may_die_only_where_suicide_is_allowed() {
    let moves = "A2 A1 B2 E5 C1 B1";
    assert_eq!(faults(go("5", Rules::default()), moves), [(6, Illegal::Suicide)]);
    assert_eq!(faults(go("5", Rules::default().with_suicide(true)), moves), []);
}

#[test]
fn sending_two_and_returning_one_breaks_positional_superko_only() {
    for ko in KoRule::ALL {
        let found = faults(go("5", Rules::default().with_ko(ko)), "A2 B2 B1 C2 E5 D1 C1 A1 B1");
        let expected = (ko == KoRule::Positional).then_some((9, Illegal::Superko));
        assert_eq!(found, Vec::from_iter(expected), "{ko}");
    }
}

#[test]
fn a_replay_goes_on_after_a_ko_and_after_two_passes() {
    let moves = "A2 B2 B1 C1 pass A1 B1 pass pass A1 A1";
    let expected = [(7, Illegal::Ko), (10, Illegal::Superko), (11, Illegal::Occupied)];
    assert_eq!(faults(go("5", Rules::default()), moves), expected);
    assert_eq!(faults(go("5", Rules::default().with_ko(KoRule::None)), moves), expected[2..]);
}

#[test]
fn undo_takes_the_history_back_too() {
    let mut record = Record::new(go("9", Rules::default()));
    record.play_text("A2 A1 B1").unwrap();
    record.undo();
    assert_eq!(record.play_text("B1"), Ok(()));
}

#[test]
fn area_and_komi_make_the_score() {
    let go = go("5x2", Rules::default().with_komi(Komi::USUAL));
    assert_eq!(go.score(&board(&[".X.O.", ".XXO."])), 2 * 5 - 2 * 4 - 15);
    let mut record = Record::new(go);
    record.play_text("C1").unwrap();
    assert_eq!(Influence.evaluate(&go, record.state()), 15 - 2 * 10);
}

#[test]
fn benson_tells_true_eyes_from_false() {
    let safe = |rows: &[&str], suicide| {
        let board = board(rows);
        let go = Go::new(board.size(), Rules::default().with_suicide(suicide));
        let safe = go.safe_area(&board, Side::Black);
        (safe.stones.len(), safe.eyes.len())
    };
    assert_eq!(safe(&[".....", "XXXX.", ".X.X.", "OXXXX"], false), (10, 3));
    assert_eq!(safe(&[".....", "XXX..", ".X.X."], false), (0, 0));
    let corner_under_a_stone = ["XXXXX", "..X.X", "O.XXX"];
    assert_eq!(safe(&corner_under_a_stone, false), (10, 5));
    assert_eq!(safe(&corner_under_a_stone, true), (0, 0));
}

#[test]
fn bad_text_is_refused_with_what_is_accepted() {
    let go = go("9", Rules::default());
    for text in ["", "I1", "A0", "A10", "K1", "é1", "A+1", "A99999999999999999999999"] {
        assert!(go.parse_move(text).unwrap_err().to_string().contains("A1 to J9"), "{text}");
    }
    assert!(["0", "20", "9x", "3x3x3"].iter().all(|text| text.parse::<Size>().is_err()));
    assert!(["6.3", "NaN", "inf", "1e9"].iter().all(|text| text.parse::<Komi>().is_err()));
}

/// Removes the string on `point` if it has no liberty, one point at a time.
fn plain_capture(board: &mut Board, point: Point) {
    let mut string = vec![point];
    let mut next = 0;
    while let Some(&stone) = string.get(next) {
        for neighbor in board.size().neighbors(stone) {
            match board.get(neighbor) {
                None => return,
                same if same == board.get(point) && !string.contains(&neighbor) => {
                    string.push(neighbor);
                }
                Some(_) => {}
            }
        }
        next += 1;
    }
    string.into_iter().for_each(|stone| board.set(stone, None));
}

/// The board after a move, if the rules as people state them allow it.
fn plain_move(record: &Record<Go>, point: Point) -> Option<Board> {
    let (rules, mover, before) = (record.game().rules(), record.mover(), record.state().board);
    let mut board = before.get(point).is_none().then_some(before)?;
    board.set(point, Some(mover));
    for neighbor in board.size().neighbors(point).filter(|&p| before.get(p) == Some(!mover)) {
        plain_capture(&mut board, neighbor);
    }
    plain_capture(&mut board, point);
    let mut earlier = record.states().iter().rev();
    let repeats = match rules.ko {
        KoRule::None => false,
        KoRule::Simple => earlier.nth(1).is_some_and(|then| then.board == board),
        KoRule::Situational => earlier.any(|then| then.board == board && then.mover != mover),
        KoRule::Positional => earlier.any(|then| then.board == board),
    };
    let suicide = board.get(point).is_none() && (!rules.suicide || board == before);
    (!repeats && !suicide).then_some(board)
}

#[test]
fn bitboards_agree_with_a_plain_referee() {
    let small = ["1", "1x4", "5x1", "2", "3x2", "3", "4x5"].map(|size| (size, 12, 60));
    let large = [("8", 1, 150), ("9", 1, 170), ("7x19", 1, 250)];
    let rng = &mut rng(1);
    for (size, games, length) in small.into_iter().chain(large) {
        for (ko, suicide) in KoRule::ALL.into_iter().flat_map(|ko| [(ko, false), (ko, true)]) {
            let go = go(size, Rules::default().with_ko(ko).with_suicide(suicide));
            for _ in 0..games {
                let mut record = Record::new(go);
                while record.moves().len() < length && record.margin().is_none() {
                    agree(&record);
                    record.play(record.legal_moves().choose(rng).unwrap());
                }
            }
        }
    }
}

fn agree(record: &Record<Go>) {
    let (go, position) = (record.game(), record.state());
    let legal: Vec<_> = record.legal_moves().collect();
    for point in go.size().points() {
        let (mv, expected) = (Move::Place(point), plain_move(record, point));
        let found = legal.contains(&mv).then(|| position.board.place(position.mover, point));
        assert_eq!(found, expected, "{point:?} in {go:?} after {:?}", record.written_moves());
        assert_eq!(go.check(position, record.history(), mv).is_ok(), expected.is_some());
    }
}

#[test]
fn each_rule_set_counts_in_its_own_way() {
    // Two handicap stones, a white stone captured at A1, and a dead one at A5.
    let moves = "D1 C1 D2 C2 D3 C3 D4 C4 D5 C5 A1 B1 A5 pass pass";
    for (set, margin) in [
        (RuleSet::Chinese, 15.0 - 10.0 - 2.0),
        (RuleSet::Aga, 15.0 - 10.0 - 1.0),
        (RuleSet::NewZealand, 15.0 - 10.0),
        (RuleSet::Japanese, (7.0 + 2.0) - 5.0),
    ] {
        let go = go("5", set.rules().with_komi(Komi::default()));
        let (start, history) =
            go.set_up(board(&[".....", ".X...", ".....", "X....", "....."]), Side::White);
        let mut game = Record::from_state(go, start, history, Side::White);
        game.play_text(moves).unwrap();
        let dead = PointSet::single(go.size().parse_point("A5").unwrap());
        let count = go.count(&game.state().board, game.history(), dead, PointSet::EMPTY);
        assert_eq!((Go::points(count.margin()), count.prisoners), (margin, [2, 0]), "{set}");
    }
}

#[test]
fn a_false_eye_that_must_be_filled_is_no_territory() {
    let go = go("7x3", RuleSet::Japanese.rules());
    let board = board(&["..XOO..", "..XXO..", ".X.XO.."]);
    let territory = |board: &Board| {
        go.count(board, &History::default(), PointSet::EMPTY, PointSet::EMPTY).territory[0].len()
    };
    assert_eq!(territory(&board), 6);
    assert_eq!(territory(&self::board(&["..XOO..", "..XOO..", ".X.XO.."])), 5);
}

#[test]
fn the_history_counts_the_prisoners_that_a_replay_does() {
    let go = go("4", Rules::default().with_suicide(true));
    for seed in 0..20 {
        let rng = &mut rng(seed);
        let mut replay = Replay::new(go);
        for _ in 0..80 {
            let Some(mv) = replay.record().legal_moves().choose(rng) else { break };
            replay.play(replay.position().mover, mv).unwrap();
        }
        let counted = replay.prisoners;
        assert_eq!(replay.record().history().prisoners(), counted);
    }
}
