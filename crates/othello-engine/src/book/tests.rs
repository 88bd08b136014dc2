use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use plywood_files::FormatError;
use plywood_game::{Candidate, Clock, Decision, Player, Record, Stop, Value};
use plywood_othello_eval::Evaluation;

use super::*;
use crate::{Engine, EngineOptions, Goal, Resources, Solver};

fn game(moves: &str) -> Record<Othello> {
    let mut game = Record::new(Othello);
    game.play_text(moves).unwrap();
    game
}

fn quick(positions: usize) -> Growth {
    Growth { depth: 4, positions, ..Growth::default() }
}

fn grown(growth: &Growth) -> Book {
    let mut book = Book::default();
    growth.extend(&mut book, &Stop::new(), &|_| (), &|_| Ok(())).unwrap();
    book
}

/// Checks each stored value against its children's, by the rules alone and not by `branches`.
fn assert_backed_up(book: &Book) {
    for (&board, entry) in &book.entries {
        let Turn::Play(moves) = Othello.turn(&board, &()) else { panic!("{board:?} is over") };
        let value_of = |mv| {
            let next = after(board, mv);
            let stored = (0..8).find_map(|symmetry| book.entries.get(&next.transform(symmetry)));
            let exit = entry.exit.filter(|exit| exit.mv == mv);
            stored.map(|child| -child.value).or(exit.map(|exit| exit.value))
        };
        assert_eq!(moves.filter_map(value_of).max(), Some(entry.value), "{board:?}");
    }
}

#[test]
fn every_stored_value_is_the_best_of_its_children() {
    assert_backed_up(&Book::builtin());
    assert_backed_up(&grown(&quick(300)));
}

#[test]
fn the_built_in_book_is_large_and_deep_and_agrees_with_theory() {
    let book = Book::builtin();
    assert!(book.positions().len() >= 30_000 && plywood_data::BOOK.len() <= 1_000_000);
    assert!(book.positions().all(|(_, depth)| depth >= 20));
    let for_black = |moves| book.value(*game(moves).state()).unwrap();
    for even in ["", "f5f6", "f5d6"] {
        assert!(for_black(even).abs() <= 1.5, "{even}: {}", for_black(even));
    }
    assert!(for_black("f5f4") >= for_black("f5f6").max(for_black("f5d6")) + 3.0);
}

#[test]
fn images_and_transpositions_are_one_position() {
    let book = Book::builtin();
    let values = |moves| -> Vec<_> {
        book.moves(*game(moves).state()).iter().map(|it| (it.mv.to_string(), it.value)).collect()
    };
    assert_eq!(game("f5d6c3d3c4").state(), game("f5d6c4d3c3").state());
    assert_eq!(values("").len(), 4);
    for ((one, value), (other, same)) in values("f5").into_iter().zip(values("c4")) {
        let turned = one.parse::<plywood_othello::Square>().unwrap().transform(3);
        assert_eq!((turned.to_string(), value), (other, same));
    }
}

#[test]
fn a_book_is_the_same_on_any_number_of_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| grown(&quick(200)))
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn a_stopped_growth_keeps_a_sound_book_and_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.book");
    let (stop, reached) = (Stop::new(), AtomicUsize::new(0));
    let stop_at_50 = |size| {
        reached.fetch_max(size, Relaxed);
        if size >= 50 {
            stop.request();
        }
    };
    quick(200).run(&path, &stop, &stop_at_50).unwrap();
    let part = Book::load(&path).unwrap();
    assert_eq!(part.entries.len(), reached.load(Relaxed));
    assert_backed_up(&part);

    let whole = quick(200).run(&path, &Stop::new(), &|_| ()).unwrap();
    assert_eq!(whole.entries.len(), 200);
    assert!(part.entries.keys().all(|board| whole.entries.contains_key(board)));
    assert!(!whole.entries.iter().any(|(&board, &entry)| whole.is_stale(board, entry)));
}

#[test]
fn a_merge_keeps_the_deeper_search_in_either_order() {
    let below =
        |moves, depth| grown(&Growth { depth, root: Some(*game(moves).state()), ..quick(60) });
    let (shallow, deep) = (below("", 2), below("f5d6", 6));
    let [mut one, mut other] = [shallow.clone(), deep.clone()];
    one.merge(&deep);
    other.merge(&shallow);
    assert_eq!(one, other);
    assert_backed_up(&one);
    assert!(deep.entries.iter().all(|(board, it)| one.entries[board].depth == it.depth));
    assert!(shallow.entries.keys().all(|board| one.entries.contains_key(board)));
}

#[test]
fn games_are_learnt_through_passes_and_their_ends_are_exact() {
    let with_pass = game("d3c3b3b2f5a3a1c1e3");
    let wipe_out = game("e6f4e3f6g5d6e7f5c5");
    let position: plywood_othello::Position =
        "XXXXXXXOXOOXXXXXXOXXXOXXXXOXOXXX-OOOXOXXOOOOOXXX-OOOOO-X--OOOO-- X".parse().unwrap();
    let mut growth = Growth { depth: 8, root: None, ..Growth::default() };
    for game in [&with_pass, &wipe_out, &position.record()] {
        growth.add_game(game, 60);
    }
    let book = grown(&growth);
    assert_backed_up(&book);
    assert!(with_pass.states().iter().all(|&board| book.value(board).is_some()));
    assert_eq!(book.value(wipe_out.states()[8]), Some(64.0));
    let solved =
        Solver::new(Resources::default()).solve(position.board, Goal::Score, &Stop::new(), |_| ());
    assert_eq!(book.value(position.board), solved.bounds.exact().map(f64::from));
    assert_eq!(Book::from_bytes(&book.to_bytes()), Ok(book));
}

#[test]
fn a_record_that_makes_no_sense_is_refused() {
    let mut book = grown(&quick(1));
    let exit = book.entries.values_mut().next().unwrap().exit.as_mut().unwrap();
    exit.mv = Move::Pass;
    assert_eq!(Book::from_bytes(&book.to_bytes()), Err(FormatError::Malformed("opening book")));
}

#[test]
fn variety_gives_different_games_and_no_move_that_is_worse_by_more() {
    let options = EngineOptions { depth: Some(2), ..EngineOptions::default() };
    let engine = || Engine::new(Evaluation::default(), options);
    let openings = |mut player: Engine, variety: f64| {
        let mut play = |seed| {
            player.new_game(seed).unwrap();
            let mut game = Record::new(Othello);
            while game.moves().len() < 10 {
                let decision = player.choose(&game, &Clock::UNLIMITED, &Stop::new());
                let Ok(Decision::Play(choice)) = decision else { panic!("{decision:?}") };
                let mut valued = player.as_book().unwrap().book_moves(&game);
                if choice.nodes > 0 {
                    let mut keep = |all: &[Candidate<Move>]| valued = all.to_vec();
                    engine().analyze(&game, 64, &Stop::new(), &mut keep).unwrap();
                }
                let discs = |mv| match valued.iter().find(|it| it.mv == mv).unwrap().value {
                    Some(Value::Estimate(discs)) => discs,
                    other => panic!("{other:?}"),
                };
                // What the table holds may change a search's values a little.
                let slack = if choice.nodes > 0 { 2.0 } else { 0.0 };
                assert!(discs(valued[0].mv) - discs(choice.mv) <= variety + slack);
                game.play(choice.mv);
            }
            game.state().canonical()
        };
        (0..20).map(&mut play).collect::<HashSet<_>>().len()
    };
    let with_book =
        |variety| engine().with_book(Repertoire { book: Book::builtin(), variety, file: None });
    assert!(openings(with_book(0.0), 0.0) <= 2 && openings(with_book(4.0), 4.0) >= 10);
    assert!(openings(engine(), 0.0) == 1 && openings(engine().with_variety(4.0), 4.0) >= 10);
}
