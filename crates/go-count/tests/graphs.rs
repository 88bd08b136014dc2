//! Counts on any graph, and of games, against plain enumeration.

use num_bigint::BigUint;
use plywood_game::{Game, Stop, Turn, rng};
use plywood_go::{Go, History, KoRule, Move, Position, Rules};
use plywood_go_count::{Graph, Memory, Rectangle, Wrap, count, count_games};
use rand::Rng as _;

fn legal(graph: &Graph) -> BigUint {
    graph.count(Memory(1 << 32), &Stop::new(), |_, _| {}).unwrap()
}

/// Tries each colouring that `allows`. A point's neighbours are a set of bits.
fn enumerated(neighbors: &[u32], allows: impl Fn([u32; 2]) -> bool) -> BigUint {
    let all = (1_u32 << neighbors.len()) - 1;
    let mut around = vec![0; all as usize + 1];
    for set in 1..around.len() {
        around[set] = around[set & (set - 1)] | neighbors[set.trailing_zeros() as usize];
    }
    let breathe = |stones: u32, empty: u32| {
        let mut reached = stones & around[empty as usize];
        while stones & around[reached as usize] & !reached != 0 {
            reached |= stones & around[reached as usize];
        }
        reached == stones
    };
    let mut legal = 0_u32;
    for empty in 0..=all {
        let stones = all & !empty;
        let smaller = |&black: &u32| black.checked_sub(1).map(|less| less & stones);
        for black in std::iter::successors(Some(stones), smaller) {
            let sides = [black, stones ^ black];
            legal += u32::from(allows(sides) && sides.iter().all(|&own| breathe(own, empty)));
        }
    }
    legal.into()
}

#[test]
fn random_graphs_agree_with_enumeration() {
    let rng = &mut rng(1);
    for _ in 0..1000 {
        let (points, density) = (rng.random_range(1..=12), rng.random_range(0.05..0.7));
        let mut neighbors = vec![0; points];
        let mut text = String::new();
        for one in 0..points {
            text += &format!("p{one} p{one}\n");
            for other in (0..one).filter(|_| rng.random_bool(density)) {
                neighbors[one] |= 1 << other;
                neighbors[other] |= 1 << one;
                text += &format!("p{one} p{other}\n");
            }
        }
        let graph = Graph::from_edges(&text).unwrap();
        assert_eq!(legal(&graph), enumerated(&neighbors, |_| true), "{text}");
    }
}

#[test]
fn diagrams_on_every_surface_agree_with_enumeration() {
    let rng = &mut rng(2);
    for wrap in [Wrap::None, Wrap::Columns, Wrap::Both].repeat(60) {
        let [rows, columns] = [rng.random_range(2..=3_usize), rng.random_range(2..=4)];
        let mut points =
            Vec::from_iter((0..rows * columns).map(|_| b"???XO."[rng.random_range(0..6)]));
        points[0] = b'?';
        let are_next = |one: usize, other: usize, count: usize, wraps: bool| {
            one.abs_diff(other) == 1 || wraps && one.abs_diff(other) == count - 1
        };
        let touch = |a: usize, b: usize| {
            let [(y, x), (v, u)] = [a, b].map(|point| (point / columns, point % columns));
            y == v && are_next(x, u, columns, wrap != Wrap::None)
                || x == u && are_next(y, v, rows, wrap == Wrap::Both)
        };
        let all = 0..points.len();
        let neighbors = Vec::from_iter(
            all.clone().map(|a| all.clone().map(|b| u32::from(touch(a, b)) << b).sum()),
        );
        let fits = |[black, white]: [u32; 2]| {
            let held = |at: usize| b".XO"[((black >> at & 1) + 2 * (white >> at & 1)) as usize];
            all.clone().all(|at| points[at] == b'?' || points[at] == held(at))
        };
        let text = String::from_utf8(Vec::from_iter(points.chunks(columns)).join(&b'\n')).unwrap();
        let (graph, _) = Graph::from_diagram(&text, wrap).unwrap();
        assert_eq!(legal(&graph), enumerated(&neighbors, fits), "{wrap:?}\n{text}");
    }
}

#[test]
fn grids_have_the_counts_of_rectangles() {
    for (m, n) in (1..=8).flat_map(|m| (m..=8).map(move |n| (m, n))) {
        let grid = Graph::grid(m as usize, n as usize, Wrap::None).unwrap();
        assert_eq!(legal(&grid), count(Rectangle::new(m, n).unwrap()).unwrap(), "{m}x{n}");
    }
}

#[test]
fn cycles_have_the_counts_of_oeis_a327821() {
    let published: [u32; 16] = [
        1, 5, 19, 57, 161, 449, 1247, 3457, 9577, 26525, 73459, 203433, 563369, 1560137, 4320479,
        11964673,
    ];
    for (points, expected) in (1..).zip(published) {
        assert_eq!(legal(&Graph::grid(1, points, Wrap::Columns).unwrap()), expected.into());
    }
}

fn plain_games(go: &Go, position: &Position, history: &mut History, depth: u32) -> u128 {
    let Turn::Play(moves) = go.turn(position, history) else { return 0 };
    if depth == 1 {
        return moves.points().len() as u128;
    }
    let pass = (position.passes == 0).then_some(Move::Pass);
    let after = |mv| {
        let next = go.play(position, history, mv);
        let games = plain_games(go, &next, history, depth - 1);
        go.retract(history);
        games
    };
    moves.points().map(Move::Place).chain(pass).map(after).sum()
}

#[test]
fn games_of_so_many_moves_agree_with_playing_them_all() {
    for (size, longest) in [("1x4", 9), ("2", 10), ("2x3", 8), ("3", 6), ("7x2", 5), ("6", 4)] {
        for ko in [KoRule::Simple, KoRule::Positional, KoRule::Situational] {
            for suicide in [false, true] {
                let go = Go::new(
                    size.parse().unwrap(),
                    Rules { ko, ..Rules::default() }.with_suicide(suicide),
                );
                let (position, mut history) = go.start();
                for depth in 1..=longest {
                    let expected = plain_games(&go, &position, &mut history, depth);
                    assert_eq!(
                        count_games(&go, depth, |_| {}).unwrap(),
                        expected,
                        "{go:?} {depth}"
                    );
                }
            }
        }
    }
}

#[test]
fn games_on_the_full_board_have_the_counts_of_oeis_a048289() {
    let go = Go::new("19".parse().unwrap(), Rules::default());
    for (depth, games) in (0..).zip([1, 361, 130_321, 46_915_560, 16_842_813_128]) {
        assert_eq!(count_games(&go, depth, |_| {}).unwrap(), games);
    }
}

#[test]
fn a_list_of_edges_is_read_by_its_heading_or_refused() {
    for triangle in [
        "Edges of a board\n\nTarget,weight,Source\na,1,b\nb,2,c\nc,3,a",
        "source target\ntarget c\nc source",
    ] {
        assert_eq!(legal(&Graph::from_edges(triangle).unwrap()), 19_u32.into(), "{triangle}");
    }
    for (text, line) in [("Triangle\na b", "line 1"), ("from,to\na,b\nc,", "line 3")] {
        assert!(Graph::from_edges(text).unwrap_err().to_string().starts_with(line), "{text}");
    }
}
