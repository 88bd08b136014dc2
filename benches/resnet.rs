//! The time that Go's network takes for a position, on each path. Each is its best of some rounds.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;
use plywood_game::{Planes, Record};
use plywood_go::{Go, Rules};
use plywood_go_engine::Guide;
use plywood_machine::Path;
use plywood_resnet::Inference;

const ROUNDS: usize = 10;
const POSITIONS: u32 = 20;

fn main() -> Result<()> {
    for size in ["9", "13", "19"] {
        let go = Go::new(size.parse()?, Rules::default());
        let mut record = Record::new(go);
        record.play_text("e5 c4 e3 d6 e6 d7 g6 e7 f7 f8 g8 d3 d2 c2 d4 c3 d5 c5")?;
        let mut planes = vec![0.0; Go::PLANES * go.area()];
        go.encode(record.state(), record.history(), record.moves(), &mut planes);
        for path in Path::available() {
            let mut inference = Inference::new(Guide::builtin_network(), path);
            let mut round = || {
                let start = Instant::now();
                (0..POSITIONS)
                    .for_each(|_| drop(black_box(inference.predict(&planes, go.shape()))));
                start.elapsed() / POSITIONS
            };
            let best = (0..ROUNDS).map(|_| round()).min().unwrap_or(Duration::ZERO);
            println!("{size}x{size}, {path}: {best:.2?}");
        }
    }
    Ok(())
}
