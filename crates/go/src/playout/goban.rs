use std::hint::select_unpredictable;

use plywood_game::{Rng, Side};
use rand::RngCore;

use super::Shape;
use super::layout::Layout;
use super::tables::{PointList, PointMap, masked};
use crate::{Grid, Point, PointSet, Position, Size};

/// A random game fills the board about 1.4 times. One that is this much longer is in a cycle.
const MOVES_PER_POINT: usize = 3;

/// A board for playouts, which knows each string's liberties and each point's [`Shape`] at once.
///
/// It enforces simple ko, allows no suicide and takes no move back. Two `WORDS` hold boards up to
/// 11x11, three up to 13x13, and six hold any.
///
/// ```
/// use plywood_game::Game;
/// use plywood_go::{Go, Rules, playout::Goban};
///
/// let go = Go::new("9".parse()?, Rules::default());
/// let mut goban = Goban::<2>::new(&go.start().0);
/// let corner = go.size().parse_point("A1")?;
/// goban.place(corner);
/// assert_eq!(goban.liberties(corner).len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Goban<const WORDS: usize> {
    layout: &'static Layout,
    grid: Grid<WORDS>,
    stones: [PointSet<WORDS>; 2],
    mover: Side,
    /// The point that the mover may not take, or `outside`.
    ko: Point,
    passes: u8,
    moves_left: usize,
    /// For each stone, the point under which its string is filed. All else is under `outside`.
    heads: PointMap<Point, WORDS>,
    strings: PointMap<StoneString<WORDS>, WORDS>,
    shapes: PointMap<Shape, WORDS>,
    vacant: PointList<WORDS>,
}

#[derive(Clone, Copy, Debug)]
struct StoneString<const WORDS: usize> {
    stones: PointSet<WORDS>,
    liberties: PointSet<WORDS>,
}

impl<const WORDS: usize> StoneString<WORDS> {
    const EMPTY: Self = Self { stones: PointSet::EMPTY, liberties: PointSet::EMPTY };
}

impl<const WORDS: usize> Goban<WORDS> {
    /// Whether a board of `size` fits.
    pub fn holds(size: Size) -> bool {
        size.area() < 64 * WORDS
    }

    /// The goban of a position whose size it [`holds`](Self::holds).
    #[inline(always)]
    pub fn new(position: &Position) -> Self {
        let size = position.board.size();
        let grid = Grid::new(size).filter(|_| Self::holds(size)).expect("the board fits");
        let layout = Layout::of(size);
        let mut goban = Self {
            layout,
            grid,
            stones: position.board.seen_by(Side::Black),
            mover: position.mover,
            ko: position.ko.unwrap_or(layout.outside),
            passes: position.passes,
            moves_left: MOVES_PER_POINT * size.area(),
            heads: PointMap::filled(layout.outside),
            strings: const { PointMap::filled(StoneString::EMPTY) },
            shapes: PointMap::filled(Shape::default()),
            vacant: PointList::new(),
        };
        goban.shapes.as_mut_slice().copy_from_slice(&layout.bare_shapes[..64 * WORDS]);
        // The outside never runs short of liberties, so nothing takes it for a string in atari.
        goban.strings[layout.outside].liberties = PointSet([u64::MAX; WORDS]);
        goban.empty().for_each(|point| goban.vacant.push(point));
        Side::BOTH.into_iter().for_each(|side| goban.file_strings(side));
        goban
    }

    #[inline(always)]
    fn file_strings(&mut self, side: Side) {
        let grid = self.grid;
        for stones in grid.parts(self.stones(side)) {
            let head = stones.first().expect("a string has a stone");
            let liberties = grid.adjacent(stones) & self.empty();
            self.strings[head] = StoneString { stones, liberties };
            for stone in stones {
                self.heads[stone] = head;
                self.toggle_shapes(stone, side);
            }
        }
    }

    /// Which points are next to which.
    #[inline(always)]
    pub fn grid(&self) -> &Grid<WORDS> {
        &self.grid
    }

    /// Whose turn it is.
    #[inline(always)]
    pub fn mover(&self) -> Side {
        self.mover
    }

    /// One side's stones.
    #[inline(always)]
    pub fn stones(&self, side: Side) -> PointSet<WORDS> {
        self.stones[side.index()]
    }

    /// The points with no stone.
    #[inline(always)]
    pub fn empty(&self) -> PointSet<WORDS> {
        self.grid.all() - self.stones[0] - self.stones[1]
    }

    /// The up to four points next to `point`.
    #[inline(always)]
    pub fn adjacent(&self, point: Point) -> PointSet<WORDS> {
        self.layout.adjacent[masked::<WORDS>(point.index())].resized()
    }

    /// The eight neighbours of `point`, in the order of a [`Shape`]. Those beyond the edge are
    /// given as a point that is in no set of stones or of empty points.
    #[inline(always)]
    pub fn neighbors(&self, point: Point) -> &'static [Point; 8] {
        &self.layout.neighbors[masked::<WORDS>(point.index())]
    }

    /// What is around `point`.
    #[inline(always)]
    pub fn shape(&self, point: Point) -> Shape {
        self.shapes[point]
    }

    /// The string of `stone`.
    #[inline(always)]
    pub fn string(&self, stone: Point) -> PointSet<WORDS> {
        self.strings[self.heads[stone]].stones
    }

    /// The liberties of the string of `stone`. Where there is no stone, the set is a large one.
    #[inline(always)]
    pub fn liberties(&self, stone: Point) -> PointSet<WORDS> {
        self.strings[self.heads[stone]].liberties
    }

    /// Black's area and White's, with every stone counted as alive.
    #[inline(always)]
    pub fn areas(&self) -> [PointSet<WORDS>; 2] {
        self.grid.areas(self.stones)
    }

    /// Whether both sides have passed, or the game has gone on for too long.
    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.passes >= 2 || self.moves_left == 0
    }

    /// Whether the mover may play on the empty `point`.
    #[inline(always)]
    pub fn is_legal(&self, point: Point) -> bool {
        self.shape(point).has_liberty() || (point != self.ko && self.connects_or_captures(point))
    }

    /// Whether the empty `point` is legal for the mover, and no eye of its own.
    #[inline(always)]
    pub fn is_sensible(&self, point: Point) -> bool {
        let shape = self.shape(point);
        shape.has_liberty() || (!shape.is_eye(self.mover) && self.is_legal(point))
    }

    #[inline(always)]
    fn connects_or_captures(&self, point: Point) -> bool {
        let shape = self.shape(point);
        let stone = PointSet::single(point);
        let in_atari = self.in_atari(self.adjacent_heads(point), stone);
        let own = shape.adjacent_stones(self.mover);
        let other = shape.adjacent_stones(!self.mover);
        (own & !in_atari) | (other & in_atari) != 0
    }

    /// The heads of what lies in the four directions from `point`.
    #[inline(always)]
    fn adjacent_heads(&self, point: Point) -> [Point; 4] {
        let &[north, east, south, west, ..] = self.neighbors(point);
        [self.heads[north], self.heads[east], self.heads[south], self.heads[west]]
    }

    /// The directions, as [`Shape::adjacent_stones`] gives them, of those strings that have no
    /// liberty but `liberty`.
    #[inline(always)]
    fn in_atari(&self, heads: [Point; 4], liberty: PointSet<WORDS>) -> u16 {
        let mut directions = 0;
        for (way, &head) in heads.iter().enumerate() {
            directions |= u16::from(self.strings[head].liberties.is_within(liberty)) << (2 * way);
        }
        directions
    }

    /// Offers the empty points to `accept` in a random order, until it answers with a move.
    #[inline(always)]
    pub fn random_point(
        &mut self,
        rng: &mut Rng,
        mut accept: impl FnMut(&Self, Point) -> Option<Point>,
    ) -> Option<Point> {
        for untried in (1..=self.vacant.len).rev() {
            let slot = ((u64::from(rng.next_u32()) * untried as u64) >> 32) as usize;
            if let Some(point) = accept(self, self.vacant.get(slot)) {
                return Some(point);
            }
            self.vacant.swap(slot, untried - 1);
        }
        None
    }

    /// Passes.
    #[inline(always)]
    pub fn pass(&mut self) {
        self.passes = self.passes.saturating_add(1);
        self.end_turn(self.layout.outside);
    }

    /// Plays on a point that [`is_legal`](Self::is_legal), and returns the stones it captures.
    #[inline(always)]
    pub fn place(&mut self, point: Point) -> PointSet<WORDS> {
        let side = self.mover;
        let shape = self.shape(point);
        let stone = PointSet::single(point);
        let heads = self.adjacent_heads(point);
        let victims = self.in_atari(heads, stone) & shape.adjacent_stones(!side);
        self.stones[side.index()] |= stone;
        self.vacant.remove(point);
        self.toggle_shapes(point, side);
        self.join(point, heads, shape.adjacent_stones(side));
        for head in heads {
            self.strings[head].liberties -= stone;
        }

        let mut captured = PointSet::EMPTY;
        let mut ko = self.layout.outside;
        for victim in self.toward(point, victims) {
            captured |= self.remove_string(victim, !side);
            let is_ko = self.string(point) == stone && self.liberties(point) == captured;
            ko = captured.only().filter(|_| is_ko).unwrap_or(self.layout.outside);
        }
        self.passes = 0;
        self.end_turn(ko);
        captured
    }

    #[inline(always)]
    fn end_turn(&mut self, ko: Point) {
        self.ko = ko;
        self.mover = !self.mover;
        self.moves_left = self.moves_left.saturating_sub(1);
    }

    /// The neighbours of `point` in `directions`, which are as `adjacent_stones` gives them.
    #[inline(always)]
    fn toward(
        &self,
        point: Point,
        mut directions: u16,
    ) -> impl Iterator<Item = Point> + use<WORDS> {
        let neighbors = self.neighbors(point);
        std::iter::from_fn(move || {
            let way = (directions != 0).then(|| directions.trailing_zeros() as usize / 2)?;
            directions &= directions - 1;
            Some(neighbors[way])
        })
    }

    /// Makes one string of the new stone and its `friends`, under the head of one of those.
    #[inline(always)]
    fn join(&mut self, point: Point, heads: [Point; 4], friends: u16) {
        let mut stones = PointSet::single(point);
        let mut liberties = self.adjacent(point) & self.empty();
        let mut new_head = point;
        self.strings[point] = StoneString { stones, liberties };
        // Where there is no friend the stone joins itself, which costs less than a wrong branch.
        for (way, &head) in heads.iter().enumerate() {
            let is_friend = friends >> (2 * way) & 1 != 0;
            let string = &self.strings[select_unpredictable(is_friend, head, point)];
            stones |= string.stones;
            liberties |= string.liberties;
            new_head = select_unpredictable(is_friend, head, new_head);
        }
        let moved = stones - self.strings[new_head].stones - PointSet::single(point);
        self.strings[new_head] = StoneString { stones, liberties };
        self.heads[point] = new_head;
        for stone in moved {
            self.heads[stone] = new_head;
        }
    }

    /// Takes the string of `stone` off the board, unless it is gone already.
    #[inline(always)]
    fn remove_string(&mut self, stone: Point, side: Side) -> PointSet<WORDS> {
        let stones = self.string(stone);
        self.stones[side.index()] -= stones;
        for stone in stones {
            self.heads[stone] = self.layout.outside;
            self.vacant.push(stone);
            self.toggle_shapes(stone, side);
            for &neighbor in &self.neighbors(stone)[..4] {
                self.strings[self.heads[neighbor]].liberties |= PointSet::single(stone);
            }
        }
        stones
    }

    #[inline(always)]
    fn toggle_shapes(&mut self, point: Point, side: Side) {
        for (direction, &neighbor) in self.neighbors(point).iter().enumerate() {
            self.shapes[neighbor].toggle(direction ^ 2, side);
        }
    }
}
