//! The exact number of legal positions, by dynamic programming over border states.
//!
//! The board is filled a point at a time along its shorter side, and all that is kept is how many
//! partial boards end in each [`border`]. Those numbers stand in one dense array, whose
//! [`layout`] comes from cutting each border in two. A point then becomes a [`transfer`]: sums of
//! whole rows of that array, which the [`kernel`] does with vector instructions, modulo several
//! [`primes`] side by side. A [`plan`] takes as many primes in each [`sweep`] as memory allows.

mod border;
mod by_stones;
mod checkpoint;
mod error;
mod grammar;
mod kernel;
mod layout;
mod memory;
pub(crate) mod plan;
mod primes;
mod residues;
mod sweep;
mod tables;
mod transfer;

use num_bigint::BigUint;
use plywood_files::Shard;
use plywood_game::Stop;

pub use self::by_stones::count_by_stones;
pub use self::checkpoint::Checkpoint;
pub use self::error::CountError;
pub use self::memory::Memory;
pub use self::plan::{Plan, count_every_length};
pub use self::residues::{Residues, merge};
use crate::Rectangle;

/// The number of legal positions, within [`Memory::spare`]. A [`Plan`] gives more control.
pub fn count(board: Rectangle) -> Result<BigUint, CountError> {
    let residues =
        Plan::new(board, Shard::WHOLE, Memory::spare())?.run(None, &Stop::new(), |_, _| {})?;
    Ok(residues.legal().expect("the plan is for the whole count"))
}
