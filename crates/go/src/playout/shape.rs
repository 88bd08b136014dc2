use plywood_game::Side;

use super::layout::Layout;
use crate::{Board, Point};

/// What is next to a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbor {
    /// An empty point.
    Empty,
    /// A stone.
    Stone(Side),
    /// No point: the board ends.
    Edge,
}

/// The eight neighbours of a point, two bits each: a low bit for Black, a high one for White, and
/// both for the edge. From the lowest they lie N, E, S, W, NE, SE, SW and NW.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape(pub u16);

/// The low bit of each of four neighbours.
const LOW_BITS: u16 = 0x55;

impl Shape {
    /// The shape around `point`.
    pub fn around(board: &Board, point: Point) -> Self {
        let layout = Layout::of(board.size());
        let mut shape = layout.bare_shapes[point.index()];
        for (direction, &neighbor) in layout.neighbors[point.index()].iter().enumerate() {
            if let Some(side) = board.get(neighbor).filter(|_| neighbor != layout.outside) {
                shape.toggle(direction, side);
            }
        }
        shape
    }

    /// The neighbours, from N to NW in the order of the bits.
    pub fn neighbors(self) -> [Neighbor; 8] {
        use Neighbor::{Edge, Empty, Stone};
        let kinds = [Empty, Stone(Side::Black), Stone(Side::White), Edge];
        std::array::from_fn(|direction| kinds[usize::from(self.0 >> (2 * direction) & 3)])
    }

    /// Whether `side` surrounds the point, and the opponent has too few of its corners to make
    /// the eye false: at most one in the middle of the board, and none on its edge.
    #[inline]
    pub fn is_eye(self, side: Side) -> bool {
        let own = self.0 >> side.index();
        let other = self.0 >> (!side).index();
        let hostile_corners = (other & !own) >> 8 & LOW_BITS;
        let is_on_edge = own & other & LOW_BITS != 0;
        let tolerated =
            if is_on_edge { 0 } else { hostile_corners & hostile_corners.wrapping_neg() };
        (own & LOW_BITS == LOW_BITS) & (hostile_corners == tolerated)
    }

    /// Whether one of the four adjacent points is empty.
    #[inline]
    pub(crate) fn has_liberty(self) -> bool {
        (self.0 | self.0 >> 1) & LOW_BITS != LOW_BITS
    }

    /// A bit at twice each of the four directions in which `side` has an adjacent stone.
    #[inline]
    pub fn adjacent_stones(self, side: Side) -> u16 {
        self.0 >> side.index() & !(self.0 >> (!side).index()) & LOW_BITS
    }

    /// Adds or removes a stone.
    #[inline]
    pub(super) fn toggle(&mut self, direction: usize, side: Side) {
        self.0 ^= (1 << side.index()) << (2 * direction);
    }
}
