//! The groups of squares that the evaluations look at.

mod configurations;
pub(crate) mod placement;

use std::sync::LazyLock;

pub use self::configurations::Configurations;
pub use self::placement::Folding;
use self::placement::{Placement, place};

/// Each shape in one of its places. The others are its images under the board's symmetries.
const SHAPES: [&str; 15] = [
    "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2", // an edge with its X-squares
    "a1 c1 d1 e1 f1 h1 c2 d2 e2 f2", // the block in the middle of an edge
    "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2", // two rows out from a corner
    "a1 b1 c1 d1 a2 b2 c2 a3 b3 a4", // a corner's triangle
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",    // a corner's square
    "a1 b1 a2 b2 c2 b3 c3 d3 c4 d4", // from a corner to the centre
    "c1 d1 e1 f1 d2 e2 c3 d3 e3 f3", // from an edge to the centre
    "a2 b2 c2 d2 e2 f2 g2 h2",       // the inner rows
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8 b1 a2", // the diagonals, with squares beside their ends
    "b1 c2 d3 e4 f5 g6 h7 a1 h8",
    "c1 d2 e3 f4 g5 h6 b1 h7",
    "d1 e2 f3 g4 h5 c1 h6 g2",
    "e1 f2 g3 h4 f1 g2 h3 g1 h2",
];

/// How many placements all the shapes have: two AVX-512 vectors of 16-bit lanes.
pub const PLACEMENTS: usize = 64;

/// Spare slots at each end of a table, so that any 16-bit offset from any centre is in bounds.
pub(crate) const MARGIN: usize = 1 << 15;

/// A square is the opponent's, empty or the mover's.
pub(crate) const LAYOUT: [Placement; PLACEMENTS] = place(&SHAPES, 3, MARGIN);

/// The length of a table of weights.
pub(crate) const SLOTS: usize = LAYOUT[PLACEMENTS - 1].centre + MARGIN;

/// Which slots share a weight.
pub static FOLDING: LazyLock<Folding> = LazyLock::new(|| Folding::new(&LAYOUT, SLOTS));
