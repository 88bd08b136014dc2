//! The commands that count and solve.

pub mod bounds;
pub mod constants;
pub mod count;
mod count_output;
pub mod estimate;
pub mod games;
mod graph;
pub mod perft;
pub mod positions;
pub mod solve;

use anyhow::{Result, bail};
use clap::Args;
use plywood_go_count::{Magnitude, Memory, Rectangle};

/// A board, as its two sides.
#[derive(Args, Clone, Copy)]
struct Sides {
    /// One side, or the whole board, such as 9x9
    #[arg(index = 1, value_parser = columns_or_board, allow_negative_numbers = true)]
    m: (u32, Option<u32>),

    /// The other side [default: M]
    #[arg(index = 2, value_parser = side, allow_negative_numbers = true)]
    n: Option<u32>,
}

impl Sides {
    fn both(self) -> Result<[u32; 2]> {
        match (self.m, self.n) {
            ((m, Some(rows)), Some(n)) => {
                bail!("{m}x{rows} has both sides, so {n} cannot follow it")
            }
            ((m, rows), n) => Ok([m, rows.or(n).unwrap_or(m)]),
        }
    }

    fn board(self) -> Result<Rectangle> {
        Ok(Rectangle::try_from(self.both()?).expect("no side is 0"))
    }
}

fn columns_or_board(text: &str) -> Result<(u32, Option<u32>), String> {
    match text.split_once(['x', 'X', '×']) {
        Some((columns, rows)) => Ok((side(columns)?, Some(side(rows)?))),
        None => Ok((side(text)?, None)),
    }
}

fn side(text: &str) -> Result<u32, String> {
    let side = text.parse().ok().filter(|&side| side > 0);
    side.ok_or_else(|| format!("expected a whole number from 1 to {}, such as 9", u32::MAX))
}

#[derive(Args, Clone, Copy)]
struct MemoryFlag {
    /// The most memory to use, such as 500M or 8G; less takes more passes [default: three quarters
    /// of what is free]
    #[arg(long, value_name = "SIZE")]
    memory: Option<Memory>,
}

impl MemoryFlag {
    fn limit(self) -> Memory {
        self.memory.unwrap_or_else(Memory::spare)
    }
}

/// A share in percent, with an exponent if it is tiny.
fn percent(share: Magnitude) -> String {
    let percent = Magnitude { log10: share.log10 + 2.0 };
    if percent.value() < 0.01 {
        format!("{percent:.3}%")
    } else {
        format!("{:.4}%", percent.value())
    }
}
