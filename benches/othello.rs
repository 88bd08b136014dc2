//! The Othello board: `cargo bench --bench othello`.
//!
//! Criterion times perft on each path. With `-- --ratio`, perft 12 is instead timed against the
//! magpie crate, on one thread, both counting the last ply in bulk.

use std::hint::black_box;
use std::time::Instant;

use criterion::{Criterion, Throughput};
use magpie::othello::Stone;
use plywood_machine::Path;
use plywood_othello::{Board, perft};

const QUICK_DEPTH: u32 = 9;
const RATIO_DEPTH: u32 = 12;

fn own_perft(depth: u32, path: Path) -> u64 {
    perft(black_box(Board::START), depth, path, &|_| ())
}

fn magpie_perft(board: &magpie::othello::Board, stone: Stone, depth: u32) -> u64 {
    let moves = board.moves_for(stone);
    if depth == 1 {
        return u64::from(moves.count_set()).max(1);
    }
    if moves.is_empty() {
        return magpie_perft(board, stone.flip(), depth - 1);
    }
    let below = |square| {
        let mut child = board.clone();
        child.play(stone, square);
        magpie_perft(&child, stone.flip(), depth - 1)
    };
    moves.hot_bits().map(below).sum()
}

fn timed(count: impl FnOnce() -> u64) -> (u64, f64) {
    let began = Instant::now();
    (count(), began.elapsed().as_secs_f64())
}

fn print_ratios() {
    let start = black_box(magpie::othello::Board::standard());
    let (expected, peer_seconds) = timed(|| magpie_perft(&start, Stone::Black, RATIO_DEPTH));
    println!("perft {RATIO_DEPTH}, {expected} nodes\nmagpie   {peer_seconds:6.2} s");
    for path in Path::available() {
        let (nodes, seconds) = timed(|| own_perft(RATIO_DEPTH, path));
        assert_eq!(nodes, expected);
        println!("{path:<8} {seconds:6.2} s, {:.3} of magpie's time", seconds / peer_seconds);
    }
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    if std::env::args().any(|argument| argument == "--ratio") {
        return print_ratios();
    }
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group(format!("perft {QUICK_DEPTH}"));
    group.throughput(Throughput::Elements(own_perft(QUICK_DEPTH, Path::best())));
    for path in Path::available() {
        group.bench_function(path.to_string(), |bencher| {
            bencher.iter(|| own_perft(QUICK_DEPTH, path))
        });
    }
    group.finish();
}
