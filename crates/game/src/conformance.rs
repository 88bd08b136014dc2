//! The contracts that every game keeps, checked on seeded random games.
//!
//! A game's tests call [`check`], which panics with the broken rule and the moves that led there.

use std::collections::HashSet;

use crate::{Game, Notation, Planes, Playout, Record, Rng, Symmetry, Turn, cell_image, rng};

/// A random game that runs longer than this is taken never to end.
const LONGEST_GAME: usize = 20_000;

/// Plays `games` random games, and checks every contract in every position of them.
pub fn check<G: Notation + Playout + Symmetry>(game: &G, games: u64) {
    let mut keys = HashSet::new();
    let mut longest = 0;
    for seed in 0..games {
        let rng = &mut rng(seed);
        let record = random_game(game, rng);
        check_undo(&record);
        check_written_game(&record);
        (0..game.symmetries()).for_each(|symmetry| check_symmetry(&record, symmetry));
        keys.extend(record.states().iter().map(|state| game.key(state)));
        longest = longest.max(record.moves().len());
    }
    assert!(2 * keys.len() > longest.min(8), "the keys of {game:?} do not tell positions apart");
}

/// Checks the contracts of [`Planes`] in every position of `games` random games.
pub fn check_planes<G: Notation + Playout + Planes>(game: &G, games: u64) {
    assert!(game.move_indices() <= game.area() + 1, "a move of {game:?} has no logit");
    let planes_of = |record: &Record<G>| {
        let mut planes = vec![0.0; G::PLANES * game.area()];
        game.encode(record.state(), record.history(), record.moves(), &mut planes);
        planes
    };
    for (seed, symmetry) in (0..games).zip((0..game.symmetries()).cycle()) {
        let mut record = Record::new(game.clone());
        let start = game.transform_state(record.state(), symmetry);
        let mut image =
            Record::from_state(game.clone(), start, record.history().clone(), record.mover());
        let mut fitting = Vec::from_iter(0..game.symmetries());
        for &mv in random_game(game, &mut rng(seed)).moves() {
            let (planes, image_planes) = (planes_of(&record), planes_of(&image));
            let image_move = game.transform_move(mv, symmetry);
            fitting.retain(|&of_cells| {
                let moved = |index: usize| {
                    let cell = index % game.area();
                    index - cell + cell_image(game.shape(), of_cells, cell)
                };
                (0..planes.len()).all(|index| planes[index] == image_planes[moved(index)])
                    && (game.pass() == Some(mv)
                        || moved(game.move_index(mv)) == game.move_index(image_move))
            });
            assert!(!fitting.is_empty(), "symmetry {symmetry} fits no planes {}", place(&record));
            record.play(mv);
            image.play(image_move);
        }
    }
}

fn random_game<G: Notation + Playout>(game: &G, rng: &mut Rng) -> Record<G> {
    let mut record = Record::new(game.clone());
    while let Turn::Play(moves) = record.turn() {
        assert!(record.moves().len() < LONGEST_GAME, "a random game of {game:?} does not end");
        check_moves(&record, moves.clone());
        if record.moves().len().is_multiple_of(8) {
            check_playout(&record, rng);
        }
        let mv = game.random_move(record.state(), moves, rng);
        assert!(record.is_legal(mv), "the random move {mv:?} is illegal {}", place(&record));
        record.play(mv);
    }
    record
}

fn check_moves<G: Notation>(record: &Record<G>, moves: G::Moves) {
    let game = record.game();
    assert!(moves.len() > 0, "neither a move, a pass nor a result {}", place(record));
    assert_eq!(moves.len(), moves.clone().count(), "a wrong count of moves {}", place(record));
    let mut indices = HashSet::new();
    for mv in moves {
        let index = game.move_index(mv);
        assert!(index < game.move_indices(), "the index of {mv:?} is out of range");
        assert!(indices.insert(index), "{mv:?} shares its index {}", place(record));

        let text = game.write_move(mv);
        assert_eq!(text, text.to_lowercase(), "moves are written in lower case");
        assert_eq!(text == "pass", game.pass() == Some(mv), "only the pass is written \"pass\"");
        assert_eq!(game.parse_move(&text), Ok(mv), "a written move must read back");
        assert_eq!(game.parse_move(&text.to_uppercase()), Ok(mv), "case must not matter");
    }
}

fn check_playout<G: Notation + Playout>(record: &Record<G>, rng: &mut Rng) {
    let game = record.game();
    let state = record.state();
    let mut history = record.history().clone();
    game.play_out(state, &mut history, rng);
    let unchanged =
        matches!(game.turn(state, &history), Turn::Play(m) if m.clone().eq(record.legal_moves()));
    assert!(unchanged, "a playout changed the history {}", place(record));
}

/// Taking moves back must restore the positions, their keys and their legal moves.
fn check_undo<G: Notation>(finished: &Record<G>) {
    let game = finished.game();
    let snapshot = |record: &Record<G>| {
        (*record.state(), game.key(record.state()), record.legal_moves().collect::<Vec<_>>())
    };
    let mut record = Record::new(game.clone());
    let mut snapshots = Vec::new();
    for &mv in finished.moves() {
        snapshots.push(snapshot(&record));
        record.play(mv);
    }
    while record.undo().is_some() {
        assert_eq!(Some(snapshot(&record)), snapshots.pop(), "undo fails {}", place(&record));
    }
}

fn check_written_game<G: Notation>(finished: &Record<G>) {
    let mut copy = Record::new(finished.game().clone());
    let read = copy.play_text(&finished.written_moves().join(" "));
    assert_eq!((read, copy.moves()), (Ok(()), finished.moves()), "a written game must read back");
    assert!(!finished.diagram().is_empty(), "a position needs a diagram");
}

/// The image of a game must be a game with the images of its positions and moves, and its result.
fn check_symmetry<G: Notation + Symmetry>(finished: &Record<G>, symmetry: usize) {
    let game = finished.game();
    let (start, history) = game.start();
    let start = game.transform_state(&start, symmetry);
    let mut image = Record::from_state(game.clone(), start, history, finished.first_mover());
    let mut record = Record::new(game.clone());
    for &mv in finished.moves() {
        let images = record.legal_moves().map(|mv| game.transform_move(mv, symmetry));
        let expected = indices(game, images);
        let found = indices(game, image.legal_moves());
        assert_eq!(found, expected, "symmetry {symmetry} changes the moves {}", place(&record));
        record.play(mv);
        image.play(game.transform_move(mv, symmetry));
        let expected = game.transform_state(record.state(), symmetry);
        assert_eq!(*image.state(), expected, "symmetry {symmetry} fails {}", place(&record));
    }
    assert_eq!(image.margin(), finished.margin(), "symmetry {symmetry} changes the result");
}

fn indices<G: Game>(game: &G, moves: impl Iterator<Item = G::Move>) -> HashSet<usize> {
    moves.map(|mv| game.move_index(mv)).collect()
}

fn place<G: Notation>(record: &Record<G>) -> String {
    format!("in {:?} after [{}]", record.game(), record.written_moves().join(" "))
}
