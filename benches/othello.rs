//! Perft 12 on each path beside the magpie crate, on one thread, both counting the last ply in bulk.

use std::hint::black_box;
use std::time::Instant;

use magpie::othello::Stone;
use plywood_machine::Path;
use plywood_othello::{Board, perft};

const DEPTH: u32 = 12;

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

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let start = black_box(magpie::othello::Board::standard());
    let (expected, peer_seconds) = timed(|| magpie_perft(&start, Stone::Black, DEPTH));
    println!("perft {DEPTH}, {expected} nodes\nmagpie   {peer_seconds:6.2} s");
    for path in Path::available() {
        let (nodes, seconds) = timed(|| perft(black_box(Board::START), DEPTH, path, &|_| ()));
        assert_eq!(nodes, expected);
        println!(
            "{:<8} {seconds:6.2} s, {:.3} of magpie's time",
            path.to_string(),
            seconds / peer_seconds
        );
    }
}
