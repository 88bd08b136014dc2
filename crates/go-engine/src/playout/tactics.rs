//! Quick judgements of single moves, which the playouts and the priors share.

use std::hint::select_unpredictable;

use plywood_game::Side;
use plywood_go::playout::Goban;
use plywood_go::{Grid, Point, PointSet};

/// The largest shape that can be reduced to one eye: the "rabbity six".
pub const LARGEST_NAKADE: usize = 6;

/// The string that a move would make.
#[derive(Clone, Copy, Debug)]
pub struct Outcome<const WORDS: usize> {
    pub stones: PointSet<WORDS>,
    pub liberties: PointSet<WORDS>,
    pub captured: PointSet<WORDS>,
}

impl<const WORDS: usize> Outcome<WORDS> {
    /// What comes of a stone of `side` on the empty `point`.
    #[inline(always)]
    pub fn of(goban: &Goban<WORDS>, side: Side, point: Point) -> Self {
        let stone = PointSet::single(point);
        let mut stones = stone;
        let mut captured = PointSet::EMPTY;
        let mut liberties = goban.adjacent(point) & goban.empty();
        let friends = goban.shape(point).adjacent_stones(side);
        for (way, &neighbor) in goban.neighbors(point)[..4].iter().enumerate() {
            // No branch predictor can guess a neighbour's colour. The empty point has no string.
            let is_friend = friends >> (2 * way) & 1 != 0;
            let is_victim = !is_friend & (goban.liberties(neighbor) == stone);
            stones |= goban.string(select_unpredictable(is_friend, neighbor, point));
            liberties |= goban.liberties(neighbor) & mask(is_friend);
            captured |= goban.string(select_unpredictable(is_victim, neighbor, point));
        }
        if !captured.is_empty() {
            liberties |= goban.grid().adjacent(stones) & captured;
        }
        Self { stones, liberties: liberties - stone, captured }
    }

    /// Whether the new string could be taken at once, having taken nothing itself.
    #[inline(always)]
    pub fn is_self_atari(&self) -> bool {
        !has_two(self.liberties) & self.captured.is_empty()
    }
}

/// Every point or none, to keep or drop a set without a branch.
#[inline(always)]
pub fn mask<const WORDS: usize>(is_kept: bool) -> PointSet<WORDS> {
    PointSet([u64::from(is_kept).wrapping_neg(); WORDS])
}

/// Whether `set` has at least two points.
#[inline(always)]
pub fn has_two<const WORDS: usize>(set: PointSet<WORDS>) -> bool {
    set.len() >= 2
}

/// Whether `set` has at least three points.
#[inline(always)]
pub fn has_three<const WORDS: usize>(set: PointSet<WORDS>) -> bool {
    set.len() >= 3
}

/// Whether the mover may play on the empty `point`, and is not in atari afterwards.
#[inline(always)]
pub fn is_safe<const WORDS: usize>(goban: &Goban<WORDS>, point: Point) -> bool {
    has_two(goban.adjacent(point) & goban.empty())
        || (goban.is_legal(point) && !Outcome::of(goban, goban.mover(), point).is_self_atari())
}

/// The moves that may save the mover's string at `stone`, which is in atari.
#[inline(always)]
pub fn rescues<const WORDS: usize>(goban: &Goban<WORDS>, stone: Point) -> PointSet<WORDS> {
    let string = goban.string(stone);
    let mover = goban.mover();
    let mut attackers = goban.grid().adjacent(string) & goban.stones(!mover);
    let mut moves = PointSet::EMPTY;
    while let Some(attacker) = attackers.first() {
        let liberties = goban.liberties(attacker);
        moves |= liberties & mask(!has_two(liberties));
        attackers -= goban.string(attacker);
    }
    let escapes = |&point: &Point| !is_hopeless(goban, &Outcome::of(goban, mover, point));
    (moves | goban.liberties(stone).filter(escapes).collect())
        .filter(|&point| goban.is_legal(point))
        .collect()
}

/// Whether a string that has run from an atari is in atari again, or plainly gains nothing by
/// running on: at one of its two liberties it would find no new one.
#[inline(always)]
fn is_hopeless<const WORDS: usize>(goban: &Goban<WORDS>, run: &Outcome<WORDS>) -> bool {
    if !has_two(run.liberties) {
        return true;
    }
    let open = (goban.empty() | goban.stones(goban.mover())) - run.stones - run.liberties;
    let room = |liberty: Point| goban.adjacent(liberty) & open;
    !has_three(run.liberties)
        && run.captured.is_empty()
        && run
            .liberties
            .clone()
            .all(|liberty| !has_two(room(liberty)) && room(liberty).is_within(goban.empty()))
}

/// The point on which a connected `shape` of up to six points turns, if as an eye it would be
/// only one eye: the middle of three in a row, of a T, of a cross and so on.
#[inline(always)]
pub fn vital_point<const WORDS: usize>(
    grid: &Grid<WORDS>,
    shape: PointSet<WORDS>,
) -> Option<Point> {
    let size = Some(shape.len()).filter(|&size| size <= LARGEST_NAKADE)?;
    let links = |point: Point| (grid.adjacent(PointSet::single(point)) & shape).len();
    let center = shape.max_by_key(|&point| links(point))?;
    // The centre touches every other point, but for the far corner of a square.
    let has_square = shape.map(links).sum::<usize>() / 2 >= size;
    (links(center) + usize::from(has_square) + 1 >= size).then_some(center)
}

#[cfg(test)]
mod tests {
    use plywood_go::Size;

    use super::*;

    #[test]
    fn only_shapes_that_make_one_eye_have_a_vital_point() {
        let size: Size = "9".parse().unwrap();
        let vital = |points: &str| {
            let shape = points.split(' ').map(|text| size.parse_point(text).unwrap()).collect();
            vital_point(&Grid::full(size), shape).map(|point| size.write_point(point))
        };
        for dead in ["A2 B2 C2", "A2 B2 C2 B3", "A1 A2 B1 B2 C2", "A1 A2 B1 B2 C2 B3"] {
            assert_eq!(vital(dead).as_deref(), Some("b2"), "{dead}");
        }
        for alive in ["A1 B1 C1 D1", "A1 B1 B2 C2", "A1 B1 C1 B2 B3", "A1 B1 C1 A2 B2 C2"] {
            assert_eq!(vital(alive), None, "{alive}");
        }
    }

    #[test]
    fn small_counts_are_right_across_words() {
        for points in [&[][..], &[3], &[64], &[0, 64], &[70, 300], &[1, 2, 360], &[5, 64, 65, 66]] {
            let set: PointSet = points.iter().map(|&index| Point::from_index(index)).collect();
            assert_eq!((has_two(set), has_three(set)), (points.len() >= 2, points.len() >= 3));
        }
    }
}
