//! A strategy that proves a position's value, as a file of JSON lines: a [`Header`], the [`Node`]s,
//! each after those that it names, and a [`Conclusion`].
//!
//! The writer and the verifier share these types and nothing else.

mod verify;
mod write;

use plywood_game::Score;
use serde::{Deserialize, Serialize};

pub use self::verify::{ProofError, Verified, verify_proof};

const FORMAT: &str = "plywood-tictactoe-proof";
const VERSION: u32 = 1;

/// Whether a file that begins with these bytes is a proof.
pub fn is_proof(start: &[u8]) -> bool {
    start.starts_with(format!(r#"{{"format":"{FORMAT}""#).as_bytes())
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    size: String,
    k: usize,
    position: String,
    /// For the side to move.
    value: Score,
}

/// What a strategy achieves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Goal {
    Win,
    /// A draw, or better.
    Draw,
    /// The opponent never has a line, even if play goes on after the strategy's own.
    Block,
}

/// A position in which the strategy plays X, whichever side it is for, and O is to move.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Node {
    goal: Goal,
    board: String,
    /// From here on X answers either cell of a pair with the other.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pairs: Vec<[u8; 2]>,
    /// Permutations of the cells that leave the position as it is.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    symmetries: Vec<Vec<u8>>,
    replies: Vec<Reply>,
}

/// What X does.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Reply {
    /// The moves of O that this answers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    to: Vec<u8>,
    /// X's marks. Each but the last makes a threat, which O blocks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    play: Vec<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pairs: Vec<[u8; 2]>,
    /// The number, from 0, of a node that is no better for X than the position now reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    node: Option<usize>,
}

/// How each side begins, unless it loses.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Conclusion {
    mover: Option<Reply>,
    opponent: Option<Reply>,
}
