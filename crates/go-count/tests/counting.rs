//! The counter against enumeration and against itself, and the files that it stores.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use num_bigint::BigUint;
use plywood_files::Shard;
use plywood_game::{Side, Stop};
use plywood_go::{PointSet, Size};
use plywood_go_count::{
    Checkpoint, CountError, GameGraph, Memory, Plan, Rectangle, count, count_by_stones,
    count_every_length, count_up_to_symmetry, legal_positions, merge, random_positions,
};

const AMPLE: Memory = Memory(1 << 30);

fn board(m: u32, n: u32) -> Rectangle {
    Rectangle::new(m, n).unwrap()
}

fn plan(board: Rectangle, limit: Memory) -> Plan {
    Plan::new(board, Shard::WHOLE, limit).unwrap()
}

/// The plan with the next smaller need of memory.
fn tighter(board: Rectangle, than: &Plan) -> Result<Plan, CountError> {
    Plan::new(board, Shard::WHOLE, Memory(than.memory().0 - 1))
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn agrees_with_enumeration(areas: std::ops::RangeInclusive<u32>) {
    for (m, n) in (1..=4).flat_map(|m| (m..=16).map(move |n| (m, n))) {
        if areas.contains(&(m * n)) {
            // The graph finds its nodes by trying every colouring, on all threads.
            let expected = GameGraph::new(board(m, n), false).unwrap().nodes();
            assert_eq!(count(board(m, n)).unwrap(), expected.into(), "{m}x{n}");
        }
    }
}

#[test]
fn boards_up_to_14_points_agree_with_enumeration() {
    agrees_with_enumeration(1..=14);
}

#[test]
#[ignore = "looks at 170 million colourings"]
fn boards_of_15_and_16_points_agree_with_enumeration() {
    agrees_with_enumeration(15..=16);
}

#[test]
fn a_board_has_one_count_along_either_side() {
    let by_width = |width| count_every_length(board(width, 8), AMPLE, |_, _| {}).unwrap();
    let table: Vec<_> = (1..=8).map(by_width).collect();
    for (m, n) in (0..8).flat_map(|m| (0..m).map(move |n| (m, n))) {
        assert_eq!(table[m][n], table[n][m], "{}x{}", m + 1, n + 1);
    }
}

#[test]
fn a_long_line_follows_its_recurrence() {
    let mut last = [1_u8, 5, 15].map(BigUint::from);
    for _ in 3..1000 {
        let [a, b, c] = last;
        last = [b.clone(), c.clone(), c * 3_u8 + a - b];
    }
    assert_eq!(count(board(1, 1000)).unwrap(), last[2]);
}

#[test]
fn less_memory_takes_more_passes_to_the_same_count() {
    let board = board(5, 70);
    let plans: Vec<_> =
        std::iter::successors(Some(plan(board, AMPLE)), |plan| tighter(board, plan).ok()).collect();
    assert_eq!(plans.iter().map(Plan::passes).collect::<Vec<_>>(), [2, 2, 2, 3, 5, 9, 18]);
    for plan in &plans {
        assert_eq!(plan.run(None, &Stop::new(), |_, _| {}).unwrap().legal(), count(board).ok());
    }
}

/// Runs until so many more points are done, and returns how many were, and any count.
fn run_for(plan: &Plan, path: &Path, points: u32) -> (u32, Option<BigUint>) {
    let (checkpoint, stop) =
        (Checkpoint { path: path.into(), interval: Duration::MAX }, Stop::new());
    let mut done = 0;
    let result = plan.run(Some(&checkpoint), &stop, |_, _| {
        done += 1;
        if done == points {
            stop.request();
        }
    });
    match result {
        Err(CountError::Interrupted) => (done, None),
        result => (done, result.unwrap().legal()),
    }
}

#[test]
fn an_interrupted_count_goes_on_where_it_stopped() {
    let (folder, board) = (tempfile::tempdir().unwrap(), board(4, 12));
    let (path, two_passes) = (folder.path().join("saved"), tighter(board, &plan(board, AMPLE)));
    let two_passes = two_passes.unwrap();
    let runs = [7, 37, 30, 100].map(|points| run_for(&two_passes, &path, points));
    assert_eq!(runs, [(7, None), (37, None), (30, None), (14, count(board).ok())]);
}

#[test]
fn a_checkpoint_outlasts_a_change_of_memory() {
    let (folder, board) = (tempfile::tempdir().unwrap(), board(4, 12));
    let roomy = plan(board, AMPLE);
    let tight = tighter(board, &roomy).unwrap();
    for (name, first, second) in [("down", &roomy, &tight), ("up", &tight, &roomy)] {
        let path = folder.path().join(name);
        run_for(first, &path, 10);
        assert_eq!(run_for(second, &path, u32::MAX).1, count(board).ok());
    }
}

#[test]
fn a_checkpoint_that_is_damaged_or_of_another_count_is_refused_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let checkpoint = Checkpoint { path: folder.path().join("saved"), interval: Duration::ZERO };
    let good = std::fs::read(fixture("4x4-v1.checkpoint")).unwrap();
    let cases = [
        (4, &good[..good.len() - 1], "cut short"),
        (4, b"notes", "is not a Plywood count checkpoint"),
        (5, &good, "is a checkpoint of 4x4"),
    ];
    for (side, bytes, cause) in cases {
        std::fs::write(&checkpoint.path, bytes).unwrap();
        let error = plan(board(side, side), AMPLE)
            .run(Some(&checkpoint), &Stop::new(), |_, _| {})
            .unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(std::fs::read(&checkpoint.path).unwrap(), bytes);
    }
}

#[test]
fn files_of_version_1_still_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    std::fs::copy(fixture("4x4-v1.checkpoint"), &path).unwrap();
    assert_eq!(run_for(&plan(board(4, 4), AMPLE), &path, 99), (6, Some(24_318_165_u32.into())));
    let merged = merge(&["5x5-1of2-v1.count", "5x5-0of2-v1.count"].map(fixture)).unwrap();
    assert_eq!(merged, (board(5, 5), 414_295_148_741_u64.into()));
}

/// The counts by stones, and the classes without and with swapping colours, from the positions.
fn finer_counts_by_brute_force(size: Size) -> (Vec<BigUint>, [BigUint; 2]) {
    let image = |symmetry| -> Vec<u64> {
        let transform =
            |set| PointSet([set]).map(|point| 1 << size.transform(point, symmetry).index()).sum();
        (0..1 << size.area()).map(transform).collect()
    };
    let images: Vec<_> = (0..size.symmetries()).map(image).collect();
    let mut by_stones = vec![0_u64; size.area() + 1];
    let mut classes = [0_u64; 2];
    for board in legal_positions(size).unwrap() {
        let own @ [black, white] = Side::BOTH.map(|side| board.stones(side).0[0]);
        by_stones[(black | white).count_ones() as usize] += 1;
        let is_least_beside = |stones: [u64; 2]| {
            images.iter().all(|image| own <= [image[stones[0] as usize], image[stones[1] as usize]])
        };
        if is_least_beside(own) {
            classes[0] += 1;
            classes[1] += u64::from(is_least_beside([white, black]));
        }
    }
    (by_stones.into_iter().map(Into::into).collect(), classes.map(Into::into))
}

fn check_finer_counts(areas: std::ops::RangeInclusive<u32>) {
    let sides = (1..=4).flat_map(|width| (width..=16).map(move |length| (width, length)));
    for (width, length) in sides.filter(|(width, length)| areas.contains(&(width * length))) {
        let board = Rectangle::new(width, length).unwrap();
        let (by_stones, classes) = finer_counts_by_brute_force(board.size().unwrap());
        assert_eq!(
            count_by_stones(board, Memory::spare(), |_, _| {}).unwrap(),
            by_stones,
            "{board}"
        );
        let found = count_up_to_symmetry(board).unwrap();
        assert_eq!([found.up_to_symmetry, found.up_to_symmetry_and_colors], classes, "{board}");
    }
}

#[test]
fn finer_counts_equal_brute_force() {
    check_finer_counts(1..=12);
}

#[test]
#[ignore = "takes half a minute"]
fn finer_counts_equal_brute_force_up_to_sixteen_points() {
    check_finer_counts(13..=16);
}

#[test]
fn counts_by_stones_sum_to_the_total() {
    for (width, length) in [(5, 5), (7, 7), (3, 30), (6, 9)] {
        let board = Rectangle::new(width, length).unwrap();
        let by_stones = count_by_stones(board, Memory::spare(), |_, _| {}).unwrap();
        // Two stones cannot smother each other here.
        assert_eq!(by_stones[2], (2 * board.area() * (board.area() - 1)).into());
        assert_eq!(by_stones.iter().sum::<BigUint>(), count(board).unwrap());
    }
}

#[test]
fn samples_are_uniform() {
    const EXPECTED: usize = 200;
    let size = "2x3".parse().unwrap();
    let mut drawn: HashMap<_, _> =
        legal_positions(size).unwrap().map(|board| (board, 0.0)).collect();
    assert_eq!(drawn.len(), 489);
    for board in random_positions(size, 1).take(489 * EXPECTED) {
        *drawn.get_mut(&board).unwrap() += 1.0;
    }
    let expected = EXPECTED as f64;
    let chi_squared: f64 = drawn.values().map(|seen| (seen - expected).powi(2) / expected).sum();
    // With 488 degrees of freedom, this range holds it 998 times in 1,000.
    assert!((397.0..591.0).contains(&chi_squared), "{chi_squared}");
}
