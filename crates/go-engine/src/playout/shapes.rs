//! The 3x3 shapes in which a point is urgent for both sides: hane, cut and their kin on the edge.
//!
//! That answering the last move with these makes random games sensible is the idea of MoGo (Gelly,
//! Wang, Munos and Teytaud, 2006).

use std::sync::LazyLock;

use plywood_game::Side;
use plywood_go::playout::{Neighbor, Shape};

/// A neighbour, with the two colours named so that a rule holds for either choice of them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Seen {
    Empty,
    X,
    O,
    Edge,
}

use Seen::{Edge, Empty, O, X};

/// The neighbours of a point, in one of its eight orientations.
struct View {
    n: Seen,
    e: Seen,
    s: Seen,
    w: Seen,
    ne: Seen,
    se: Seen,
    sw: Seen,
    nw: Seen,
}

impl View {
    /// O stands next to an X stone, and the point reaches round it.
    fn is_hane(&self) -> bool {
        let is_reaching = self.n == O && self.nw == X && self.e == Empty;
        let encloses = self.w == Empty && self.ne == X;
        let cannot_be_cut = self.w == Empty && self.ne == Empty && self.s == Empty;
        let turns = self.w == X && self.s == Empty;
        is_reaching && (encloses || cannot_be_cut || turns)
    }

    /// Two O stones touch diagonally, X has one of the points between them, and this is the
    /// other, with no tiger's mouth to guard it.
    fn is_cut(&self) -> bool {
        let is_guarded = matches!((self.e, self.s), (O, Empty) | (Empty, O));
        self.n == O && self.w == O && self.nw == X && !is_guarded
    }

    /// X peeps at a one-point jump that has no support behind it.
    fn is_push_through(&self) -> bool {
        self.n == X && self.w == O && self.e == O && ![self.sw, self.s, self.se].contains(&O)
    }

    /// The two colours meet on or just above the edge, which is to the south.
    fn is_edge_fight(&self) -> bool {
        let blocks_a_crawl = self.n == X && self.w == O && self.e != O;
        let cuts_a_hane = self.n == X && self.w == O && self.nw == O;
        let chases = self.n == Empty && self.w == O && self.nw == X;
        let descends = self.n == X && self.nw == O && self.w != X;
        let is_on_side = self.s == Edge && self.w != Edge && self.e != Edge;
        is_on_side && (blocks_a_crawl || cuts_a_hane || chases || descends)
    }

    fn is_urgent(&self) -> bool {
        self.is_hane() || self.is_cut() || self.is_push_through() || self.is_edge_fight()
    }
}

fn views(shape: Shape, x: Side) -> impl Iterator<Item = View> {
    let seen = shape.neighbors().map(|neighbor| match neighbor {
        Neighbor::Empty => Empty,
        Neighbor::Stone(side) if side == x => X,
        Neighbor::Stone(_) => O,
        Neighbor::Edge => Edge,
    });
    (0..4).flat_map(move |turns| {
        let [n, e, s, w] = [0, 1, 2, 3].map(|way| seen[(way + turns) % 4]);
        let [ne, se, sw, nw] = [0, 1, 2, 3].map(|way| seen[4 + (way + turns) % 4]);
        let mirrored = View { n, e: w, s, w: e, ne: nw, se: sw, sw: se, nw: ne };
        [View { n, e, s, w, ne, se, sw, nw }, mirrored]
    })
}

/// One bit for each shape.
#[derive(Debug)]
pub struct UrgentShapes([u64; (1 << u16::BITS) / 64]);

impl UrgentShapes {
    /// The table, which is filled once.
    pub fn get() -> &'static Self {
        static TABLE: LazyLock<UrgentShapes> = LazyLock::new(|| {
            let is_urgent =
                |shape| Side::BOTH.iter().any(|&x| views(shape, x).any(|v| v.is_urgent()));
            UrgentShapes(std::array::from_fn(|word| {
                (0..64).map(|bit| u64::from(is_urgent(Shape(64 * word as u16 + bit))) << bit).sum()
            }))
        });
        &TABLE
    }

    #[inline]
    pub fn contains(&self, shape: Shape) -> bool {
        self.0[usize::from(shape.0 / 64)] >> (shape.0 % 64) & 1 != 0
    }
}
