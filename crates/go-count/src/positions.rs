//! The legal positions themselves: all of them, or random ones.

use plywood_game::{Side, rng};
use plywood_go::{Board, Grid, PointSet, Size};

use crate::estimate::coloring;

/// 3^20 colourings take about a minute.
const MAX_POINTS: usize = 20;

/// Every legal position, if the board has at most 20 points. Trying each colouring is slow and
/// plain, and so is the oracle for the counter.
///
/// ```
/// let positions = plywood_go_count::legal_positions("2".parse()?);
/// assert_eq!(positions.map(Iterator::count), Some(57));
/// # Ok::<(), plywood_game::NotationError>(())
/// ```
pub fn legal_positions(size: Size) -> Option<impl Iterator<Item = Board>> {
    let grid = Grid::<1>::new(size).filter(|_| size.area() <= MAX_POINTS)?;
    let all = (0..=grid.all().0[0]).flat_map(move |black| positions_with(grid, PointSet([black])));
    Some(all.map(move |stones| board(size, stones)))
}

/// Legal positions without end, each as likely as any other.
pub fn random_positions(size: Size, seed: u64) -> impl Iterator<Item = Board> {
    let grid = Grid::full(size);
    let mut rng = rng(seed);
    let colorings = std::iter::repeat_with(move || coloring(&grid, &mut rng));
    colorings.filter(move |&stones| is_legal(&grid, stones)).map(move |stones| board(size, stones))
}

fn board<const WORDS: usize>(size: Size, stones: [PointSet<WORDS>; 2]) -> Board {
    let mut board = Board::new(size);
    for side in Side::BOTH {
        stones[side.index()].for_each(|point| board.set(point, Some(side)));
    }
    board
}

/// The legal positions in which Black has just these stones.
pub(crate) fn positions_with(
    grid: Grid<1>,
    black: PointSet<1>,
) -> impl Iterator<Item = [PointSet<1>; 2]> {
    let [free] = (grid.all() - black).0;
    let subsets = std::iter::successors(Some(free), move |set| Some(set.checked_sub(1)? & free));
    subsets
        .map(move |white| [black, PointSet([white])])
        .filter(move |&stones| is_legal(&grid, stones))
}

/// Whether every string has a liberty.
#[inline]
pub(crate) fn is_legal<const WORDS: usize>(
    grid: &Grid<WORDS>,
    stones: [PointSet<WORDS>; 2],
) -> bool {
    let empty = grid.all() - stones[0] - stones[1];
    // Most illegal boards have a lone stone with no liberty, which takes no flood fill to find.
    stones.iter().all(|&own| own.is_within(grid.adjacent(own | empty)))
        && stones.iter().all(|&own| grid.smothered(own, empty).is_empty())
}
