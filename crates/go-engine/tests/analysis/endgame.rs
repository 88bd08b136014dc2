//! Endgame values against the book's, and against searching the whole board.

use plywood_game::{Rng, Side, rng};
use plywood_go::{Board, Grid, Point, PointSet, Position, Size};
use plywood_go_engine::endgame::{Assumptions, Endgame, Obstacle, chilled};
use rand::Rng as _;
use rand::seq::IndexedRandom;

use crate::exhaustive::Search;

/// Rows from the top, with `X` for Black and `O` for White.
fn board(diagram: &str) -> Board {
    let rows: Vec<_> = diagram.split_whitespace().rev().collect();
    let mut board = Board::new(Size::new(rows[0].len(), rows.len()).unwrap());
    for (point, mark) in board.size().points().zip(rows.concat().chars()) {
        board.set(point, "XO".find(mark).map(|side| Side::BOTH[side]));
    }
    board
}

fn analyse(board: Board) -> Endgame {
    Endgame::new(&Position::new(board, Side::Black), &Assumptions::default())
}

/// The chilled value of the region in the lower left corner.
fn corner(diagram: &str) -> Result<String, Obstacle> {
    let endgame = analyse(board(diagram));
    endgame.regions[0].value().map(|value| chilled(value).to_string())
}

/// A row that Black walls in, and that opens on living white stones.
fn corridor(inside: &str) -> Result<String, Obstacle> {
    corner(&format!("X.X.XXXXXXXXXXXO.O. XXXXXXXXXXXXXXXOOOO {inside:O<19}"))
}

#[test]
fn corridors_have_the_values_of_the_book() {
    for (length, value) in (1..).zip(["0", "1/2", "5/4", "17/8", "49/16"]) {
        assert_eq!(corridor(&".".repeat(length)).unwrap(), value);
    }
    for (length, value) in (1..).zip(["1*", "2↑", "3⇑*", "4+3·↑"]) {
        assert_eq!(corridor(&format!("O{}", ".".repeat(length))).unwrap(), value);
    }
    assert_eq!(corridor(&".".repeat(12)).unwrap(), "20481/2048");
    assert_eq!(corridor("OOO..").unwrap(), "6+tiny(4)");
}

#[test]
fn life_death_and_seki_are_read_out() {
    let walled = |rows: &str| corner(&format!("X.X.XXX XXXXXXX {rows}")).unwrap();
    // Three in a row: Black kills for 12 points, or White lives with two.
    assert_eq!(walled("OOOOXXX ...OXXX"), "{11|-1}");
    assert_eq!(walled("OOOOOXX ....OXX"), "-4");
    assert_eq!(walled("OOOOOOX .XXX.OX"), "0");
}

#[test]
fn a_ko_and_an_open_board_get_no_value() {
    let ko = "X.XXOO.O .XXXOOO. XXXXOOOO XXXO.OOO";
    assert_eq!(corner(ko), Err(Obstacle::Ko));
    assert_eq!(analyse(board(ko)).solve().unwrap_err(), Obstacle::Ko);
    assert_eq!(corner(&"......... ".repeat(9)), Err(Obstacle::TooLarge));
}

#[test]
fn assumptions_settle_what_cannot_be_proved() {
    let board = board(&"....XO... ".repeat(9));
    let position = Position::new(board, Side::Black);
    let mut assumptions = Assumptions {
        alive: [4, 5].map(Point::from_index).into_iter().collect(),
        ..Assumptions::default()
    };
    assert_eq!(Endgame::new(&position, &assumptions).solve().unwrap_err(), Obstacle::TooLarge);
    assumptions.territory = board.empty();
    let solution = Endgame::new(&position, &assumptions).solve().unwrap();
    assert_eq!((solution.margin(Side::White), solution.best_move(Side::White)), (9.0, None));
}

const HALVES: &str = "X.X.XXXXXXXXX XXXXXXXXXXXXX XXXXXXXXXXXXX XXXXXXXXXXXXX
                      OOOOOOOOOOOOO OOOOOOOOOOOOO OOOOOOOOOOOOO O.O.OOOOOOOOO";

/// Two living halves, with pockets dug at random from their border. Some hold stones.
fn dig(rng: &mut Rng, steps: usize) -> Board {
    let mut board = board(HALVES);
    let (size, mut point) = (board.size(), None);
    for _ in 0..steps {
        let next = match point.filter(|_| rng.random_bool(0.7)) {
            Some(last) => *Vec::from_iter(size.neighbors(last)).choose(rng).unwrap(),
            None => size.point(rng.random_range(0..size.width()), rng.random_range(3..5)).unwrap(),
        };
        if (2..6).contains(&size.coordinates(next).1) {
            let intruder = board.get(next).filter(|_| rng.random_bool(0.3)).map(|side| !side);
            board.set(next, intruder);
            point = Some(next);
        }
    }
    board
}

/// Checks `count` sums of at least two unsettled regions, with at most `points` points in all.
fn check_random_sums(count: usize, points: usize) {
    let (rng, mut checked, mut kos) = (&mut rng(points as u64), 0, 0);
    let eyes = board(HALVES).empty();
    while checked < count {
        let board = dig(rng, points + 4);
        let grid = Grid::full(board.size());
        let living = Side::BOTH.map(|side| grid.safe_area(board.seen_by(side), false).stones);
        let open: PointSet = grid.all() - living[0] - living[1] - eyes;
        if !(points - 2..=points).contains(&open.len()) || !board.smothered().is_empty() {
            continue;
        }
        let endgame = analyse(board);
        let values = endgame.regions.iter().filter_map(|region| region.value().ok());
        if values.filter(|value| value.as_number().is_none()).count() < 2 {
            continue;
        }
        let Ok(solution) = endgame.solve() else {
            kos += 1;
            continue;
        };
        let search = Search::new(board, open);
        for side in Side::BOTH {
            let (margin, best) = (solution.margin(side) as i32, solution.best_move(side).unwrap());
            assert_eq!(search.margins(side), [margin; 2], "{side} first\n{board}");
            assert_eq!(
                search.margins_after(side, best),
                [margin; 2],
                "{side} at {best:?}\n{board}"
            );
        }
        checked += 1;
    }
    assert!(kos < count, "{kos} sums had a ko");
}

#[test]
fn small_sums_agree_with_exhaustive_search() {
    check_random_sums(60, 7);
}

#[test]
#[ignore = "takes ten seconds"]
fn larger_sums_agree_with_exhaustive_search() {
    check_random_sums(300, 8);
    check_random_sums(30, 10);
}
