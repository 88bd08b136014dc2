//! What must hold for every game in the list, and for telling their files apart.

use plywood_arena::Settings;
use plywood_game::{EndedBy, Side, Stop};
use plywood_go::Go;
use plywood_othello::Othello;
use plywood_players::Scope;

use crate::*;

/// A finished game between random players, as the log of a match has it.
fn played(kind: &GameKind) -> GameText {
    let options = MatchOptions { players: vec!["random".to_owned(); 2], ..MatchOptions::default() };
    let settings = Settings::new(kind.name, 1, 1);
    let mut logged = None;
    let standings =
        play_match(settings, &options, &Stop::new(), |_, entry| logged = entry.cloned(), |_| {})
            .unwrap();
    let entry = logged.unwrap();
    GameText { rules: standings.settings().rules.clone(), ..GameText::new(kind.name) }
        .as_logged(&entry)
}

fn go(rule: &str, value: &str) -> GameText {
    GameText { rules: [(rule.into(), value.into())].into(), ..GameText::new("go") }
}

fn starting(start: &str, game: GameText) -> GameText {
    GameText { start: Some(start.into()), ..game }
}

fn read(file: &str) -> Result<Imported, String> {
    import(file.as_bytes(), 2, &Stop::new()).map_err(|cause| cause.to_string())
}

#[test]
fn every_rule_has_a_default_and_every_control_a_rule() {
    for kind in GAMES {
        let defaults = kind.default_rules();
        assert_eq!(defaults.len(), kind.rules.len(), "{}", kind.name);
        for rule in kind.rules {
            assert_eq!(rule.check(&defaults[rule.name]), Ok(()));
        }
        for control in kind.controls {
            let (Control::Board { rule, .. }
            | Control::Number { rule, .. }
            | Control::Presets { rule, .. }) = control;
            assert!(kind.rule(rule).is_some(), "{rule}");
        }
    }
}

#[test]
fn a_game_of_a_match_replays_to_the_same_text_and_has_no_next_move() {
    for kind in GAMES {
        let text = played(kind);
        let record = replay(&text).unwrap();
        let mut written = kind.default_rules();
        written.retain(|name, value| kind.rule(name).unwrap().implied != Some(value));
        assert_eq!(text.rules, written);
        assert_eq!(record.text(), text);
        assert!(record.snapshot().margin.is_some());
        let refusal = record.choose("random", Scope::default(), 1, &Stop::new()).unwrap_err();
        assert_eq!(refusal.to_string(), "the game is over");
    }
}

#[test]
fn what_is_written_in_any_format_is_read_as_the_same_position() {
    for kind in GAMES {
        let record = replay(&played(kind)).unwrap();
        for format in kind.formats() {
            let imported =
                read(&record.write(format, ["Ann", "Bob"], Details::default()).unwrap()).unwrap();
            let again = replay(&imported.records[0].game).unwrap();
            assert_eq!(again.snapshot(), record.snapshot(), "{format}");
        }
    }
}

#[test]
fn a_record_keeps_its_details_through_each_format_that_has_them() {
    let ggf = "(;GM[Othello]PC[Open]DT[2003.12.15]PB[Ann]PW[Bob]RE[-12.00:t]B[f5];)";
    let sgf = "(;SZ[9]EV[Open]DT[2003.12.15]PB[Ann]PW[Bob]RE[W+Time];B[ee])";
    for (file, lead, format) in
        [(ggf, Some(12.0), "ggf"), (ggf, Some(12.0), "pgn"), (sgf, None, "sgf")]
    {
        let first = read(file).unwrap().records.remove(0);
        let result = RecordedResult { winner: Some(Side::White), lead, ending: EndedBy::Timeout };
        let (event, date) = ("Open".to_owned(), "2003.12.15".to_owned());
        assert_eq!(first.details, Details { event, date, result: Some(result) });
        let record = replay(&first.game).unwrap();
        let written = record.write(format, ["Ann", "Bob"], first.details.clone()).unwrap();
        assert_eq!(read(&written).unwrap().records, [first], "{format}");
    }
}

#[test]
fn a_start_that_was_set_up_keeps_its_text() {
    let games = [
        starting("X-O-X- O", go("size", "3x2")),
        starting("XO..X....", GameText::new("tictactoe")),
    ];
    for text in games {
        assert_eq!(replay(&text).unwrap().text().start, text.start);
    }
}

#[test]
fn unusable_text_is_refused_with_its_cause() {
    let cases = [
        (GameText::new("chess"), "expected one of othello, go"),
        (go("k", "3"), "go has no rule \"k\""),
        (go("komi", "0.3"), "komi: cannot read"),
        (go("suicide", "yes"), "suicide: expected allowed or forbidden"),
        (starting("X-- X", go("size", "2")), "expected 4 of X, O or -"),
        (starting("XOO- X", go("size", "2")), "a2 has none"),
        (
            GameText { moves: vec!["a1".into(), "A1".into()], ..GameText::new("go") },
            "move 2: A1 is illegal: the point is occupied",
        ),
        (GameText::new("coins"), "start: "),
    ];
    for (text, phrase) in cases {
        let cause = replay(&text).err().unwrap().to_string();
        assert!(cause.contains(phrase), "{cause}");
    }
}

#[test]
fn a_record_is_only_of_its_own_game() {
    let record = replay(&go("size", "2")).unwrap();
    assert_eq!(record.downcast_ref::<Go>().unwrap().game().size().area(), 4);
    assert!(record.downcast_ref::<Othello>().is_none());
}

#[test]
fn a_file_is_refused_by_the_reader_that_comes_closest() {
    let cases = [
        ("hello", "64 cells and the side to move, GGF, PGN, WTHOR or SGF"),
        ("BZh9", "the file is compressed"),
        ("(;GM[Othello]B[a1];)", "a1 is illegal"),
        ("(;FF[4]SZ[30])", "game 1: line 1: SZ"),
        ("(;SZ[9])(;SZ[9])(;SZ[9])", "limit of 2 games"),
    ];
    for (file, phrase) in cases {
        let cause = read(file).unwrap_err();
        assert!(cause.contains(phrase), "{cause}");
    }
    let stop = Stop::new();
    stop.request();
    assert!(matches!(import(b"(;SZ[9])", 2, &stop), Err(Error::Stopped)));
}

#[test]
fn a_game_of_go_that_goes_on_after_two_passes_is_imported_whole() {
    let walls =
        "(;SZ[5]RU[Japanese]KM[0.5];B[ca];W[da];B[cb];W[db];B[cc];W[dc];B[cd];W[dd];B[ce];W[de]";
    for (rest, moves, margin) in [
        (";B[];W[];B[];W[])", 14, 4.5),
        (";B[];W[];B[])", 13, 4.5),
        (";B[];W[];B[ac];W[];B[])", 15, 3.5),
    ] {
        let imported = import(format!("{walls}{rest}").as_bytes(), 1, &Stop::new()).unwrap();
        let text = &imported.records[0].game;
        assert_eq!((text.moves.len(), imported.problems.len()), (moves, 0), "{imported:?}");
        let game = replay(text).unwrap();
        assert_eq!(game.view(&View::default()).unwrap().margin, Some(margin), "{rest}");
        let sgf = game.write("sgf", ["", ""], Default::default()).unwrap();
        assert_eq!(import(sgf.as_bytes(), 1, &Stop::new()).unwrap().records[0].game, *text);
        let options = ReviewOptions { playouts: Some(8), ..Default::default() };
        let mut judge = game.reviewer(options).unwrap();
        assert!((9..moves).all(|index| judge(index, &Stop::new()).is_some()));
    }
}
