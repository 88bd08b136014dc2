//! Exact counts of Go positions and games, their growth and their bounds.
//!
//! This follows Tromp and Farnebäck's *Combinatorics of Go*. A position is legal when every string
//! has a liberty. [`count()`] gives their number, and a [`Plan`] does so within a memory limit, in
//! shards, or with a [`Checkpoint`]. For boards out of reach there are an [`Estimate`] and the
//! [`Growth`] formula. A [`Graph`] is a board of any other shape. A [`GameGraph`] counts whole
//! games, [`Bounds`] brackets them, and [`count_games`] gives those of one length.
//!
//! ```
//! use plywood_go_count::{Rectangle, count};
//!
//! let board = Rectangle::new(5, 5).unwrap();
//! assert_eq!(count(board)?.to_string(), "414295148741");
//! # Ok::<(), plywood_go_count::CountError>(())
//! ```

mod bounds;
mod count;
mod estimate;
mod games;
mod graph;
mod growth;
mod magnitude;
mod positions;
mod rectangle;
mod symmetry;

pub use bounds::{Bounds, Sequences};
pub use count::{
    Checkpoint, CountError, Memory, Plan, Residues, count, count_by_stones, count_every_length,
    merge,
};
pub use estimate::Estimate;
pub use games::{GameGraph, count_games};
pub use graph::{Graph, GraphError, Wrap};
pub use growth::{Growth, approximate_count};
pub use magnitude::{Magnitude, Tower};
pub use positions::{legal_positions, random_positions};
pub use rectangle::{Rectangle, colorings, share};
pub use symmetry::{Classes, count_up_to_symmetry};
