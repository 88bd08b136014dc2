//! The judge on the shapes that every player learns, and the engine in a seki.

use std::time::Duration;

use plywood_game::{Clock, Decision, Player, Record, Side, Stop};
use plywood_go::{Board, Go, Move, PointSet, Position, RuleSet, Size};
use plywood_go_engine::{Assessment, Engine, EngineOptions};

/// Each is the top left of a board that is otherwise White's, with the number of stones in seki.
/// The dead stones are in lower case.
const SHAPES: &[(&str, &str, usize)] = &[
    ("two eyes", ".X.XO XXXXO OOOOO", 0),
    ("a false eye", ".x.xO xxxOO OOOO", 0),
    ("straight four", "....XO XXXXXO OOOOOO", 0),
    ("square four", "..xO ..xO xxxO OOOO", 0),
    ("six on the side", "OX...XO OX...XO OXXXXXO OOOOOOO", 0),
    ("straight three, taken", ".O.xO xxxxO OOOOO", 0),
    ("bulky five, taken", ".O.xO OOxxO xxxOO OOOO", 0),
    ("flowered six, taken", "OxxxxxO Oxx.xxO Ox.O.xO Ox..xxO OxxxxOO OOOOOO", 0),
    ("bent four in the corner", "OO.xO OxxxO .xOOO xxO OOO", 0),
    ("a dead stone in a living eye", ".o..XO XXXXXO .XOOOO XXO OOO", 0),
    ("three in a row inside five", ".OOO.XO XXXXXXO OOOOOOO", 10),
    ("four inside six", ".OOOO.XO XXXXXXXO OOOOOOOO", 12),
    ("an eye each", ".X.O.OX. XXXOOOXX OOOXXXX. ..OOOOXX .....OOO", 9),
    ("an eye against none", ".X.oX. XXXoXX OOOXX. ..OOXX ...OOO", 0),
];

/// The board of a shape, and its dead stones.
fn set_up(rows: &str) -> (Board, PointSet) {
    let size = Size::new(9, 9).unwrap();
    let mut board = Board::new(size);
    let mut dead = PointSet::EMPTY;
    for (row, text) in (0..size.height()).rev().zip(rows.split(' ')) {
        for (column, symbol) in text.chars().enumerate() {
            let point = size.point(column, row).unwrap();
            board.set(point, "XO".find(symbol.to_ascii_uppercase()).map(|index| Side::BOTH[index]));
            dead |= symbol.is_lowercase().then_some(point).into_iter().collect();
        }
    }
    assert!(board.smothered().is_empty(), "{rows}");
    (board, dead)
}

#[test]
fn known_shapes_are_judged_rightly_whoever_is_to_move() {
    for &(name, rows, in_seki) in SHAPES {
        let (board, dead) = set_up(rows);
        let size = board.size();
        let go = Go::new(size, RuleSet::Japanese.rules());
        for (symmetry, mover) in [(0, Side::Black), (3, Side::White), (5, Side::Black)] {
            let position = Position::new(board.transform(symmetry), mover);
            let dead = dead.map(|point| size.transform(point, symmetry)).collect();
            let found = Assessment::new(&go, &position, symmetry as u64);
            assert!(
                (found.dead, found.seki.len()) == (dead, in_seki),
                "{name}: {} dead, {} in seki",
                found.dead.len(),
                found.seki.len()
            );
        }
    }
}

/// Black is 6.5 ahead by area, with a seki in the top left.
const WON_WITH_A_SEKI: &str = ".X.O.OXX. XXXOOOX.X OOOXXXXXX ..OOX.... .O.OX.... OOOOX..X. \
                               ...OX.... .O.OX..X. ...OX....";

fn game(rows: &str, set: RuleSet, mover: Side) -> Record<Go> {
    let (board, _) = set_up(rows);
    let go = Go::new(board.size(), set.rules());
    let (position, history) = go.set_up(board, mover);
    Record::from_state(go, position, history, mover)
}

fn choice(options: EngineOptions, record: &Record<Go>, clock: &Clock, seed: u64) -> Option<Move> {
    let mut engine = Engine::new(options);
    engine.new_game(seed).unwrap();
    match engine.choose(record, clock, &Stop::new()).unwrap() {
        Decision::Play(choice) => Some(choice.mv),
        Decision::Resign => None,
    }
}

#[test]
fn the_engine_neither_resigns_over_a_seki_nor_breaks_it() {
    let options = EngineOptions { playouts: Some(500), ..EngineOptions::default() };
    for (set, seed) in RuleSet::ALL.iter().flat_map(|&set| (1..=5).map(move |seed| (set, seed))) {
        for (side, options) in
            [(Side::Black, options), (Side::White, EngineOptions { resign: false, ..options })]
        {
            let record = game(WON_WITH_A_SEKI, set, side);
            let shared = Move::Place(record.game().size().parse_point("C9").unwrap());
            let mv = choice(options, &record, &Clock::UNLIMITED, seed);
            assert!(mv.is_some_and(|mv| mv != shared), "{side}, {set}, seed {seed}: {mv:?}");
        }
    }
}

#[test]
fn by_territory_the_search_passes_where_a_move_would_lose_by_half_a_point() {
    let rows = &["...XXOO.. .X.XXOO.. ...XXOO..", "...XXOO.. ...XXOO.. ...XXOO.."].repeat(2)[..3]
        .join(" ");
    let record = game(rows, RuleSet::Japanese, Side::Black);
    let mut engine = Engine::new(EngineOptions::default());
    let mut best = None;
    engine.analyze(&record, 1, &Stop::new(), &mut |found| best = Some(found[0].mv)).unwrap();
    assert_eq!(best, Some(Move::Pass));
}

#[test]
fn a_winner_leaves_the_dead_stones_and_passes_however_short_its_time() {
    let with_a_dead_stone = WON_WITH_A_SEKI.replacen("..OOX....", "..OOX..O.", 1);
    let leaves_dead =
        EngineOptions { capture_dead: false, playouts: Some(300), ..EngineOptions::default() };
    let mut record = game(&with_a_dead_stone, RuleSet::TrompTaylor, Side::White);
    record.play(Move::Pass);
    for milliseconds in [0, 50, 1000] {
        let clock =
            Clock { per_move: Some(Duration::from_millis(milliseconds)), ..Clock::UNLIMITED };
        assert_eq!(choice(leaves_dead, &record, &clock, 1), Some(Move::Pass), "{milliseconds} ms");
    }
}
