//! Legal positions up to symmetry, by Burnside's lemma: the classes are as many as the positions
//! that a symmetry leaves unchanged, on average.
//!
//! The identity leaves all, which the sweep counts. Any other symmetry ties the points together in
//! orbits, which leaves so few colourings that each can be tried.

use num_bigint::BigUint;
use plywood_go::{Grid, Point, PointSet, Size};
use rayon::prelude::*;

use crate::count::plan::{check_area, too_slow};
use crate::positions::is_legal;
use crate::{CountError, Rectangle, count};

/// A diagonal mirror of 6x6 has this many orbits, whose colourings take a few minutes.
const MAX_ORBITS: u64 = 21;

/// The first orbits are shared out among threads.
const SHARED_ORBITS: usize = 5;

type Stones = [PointSet<1>; 2];

/// The legal positions of a board, and how many of them differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Classes {
    /// All of them.
    pub legal: BigUint,
    /// Counting as one those that turn or reflect into each other.
    pub up_to_symmetry: BigUint,
    /// Counting as one also those that differ by swapping the colours.
    pub up_to_symmetry_and_colors: BigUint,
}

/// Counts the classes of a board of up to 6x6, or of about 40 points.
///
/// ```
/// use plywood_go_count::{Rectangle, count_up_to_symmetry};
///
/// let classes = count_up_to_symmetry(Rectangle::new(2, 2).unwrap())?;
/// assert_eq!(classes.up_to_symmetry, 13_u32.into());
/// # Ok::<(), plywood_go_count::CountError>(())
/// ```
pub fn count_up_to_symmetry(board: Rectangle) -> Result<Classes, CountError> {
    let orbits = most_orbits(board);
    if orbits > MAX_ORBITS {
        let times = 3_f64.powf((orbits - MAX_ORBITS) as f64);
        return Err(too_slow(board, "up to symmetry", times));
    }
    check_area(board, Size::MAX_SIDE as u64 * u64::from(board.width()))?;
    let size = board.size().expect("no side is too long");
    let grid = Grid::new(size).expect("so few orbits have at most 64 points");
    let legal = count(board)?;
    let unchanged = |symmetry, swaps_colors: bool| {
        let orbits = orbit_colorings(size, symmetry, swaps_colors);
        let is_identity = orbits.len() == size.area();
        if is_identity { legal.clone() } else { legal_colorings(&grid, &orbits).into() }
    };
    let total = |swaps_colors| -> BigUint {
        (0..size.symmetries()).map(|symmetry| unchanged(symmetry, swaps_colors)).sum()
    };
    let plain = total(false);
    Ok(Classes {
        up_to_symmetry: &plain / size.symmetries(),
        up_to_symmetry_and_colors: (plain + total(true)) / (2 * size.symmetries()),
        legal,
    })
}

/// The orbits of the mirror that has most, short of the identity.
fn most_orbits(board: Rectangle) -> u64 {
    let [width, length] = [board.width(), board.length()].map(u64::from);
    let lengthwise = if width > 1 { width.div_ceil(2) * length } else { 0 };
    let diagonal = if width == length { width * (width + 1) / 2 } else { 0 };
    (length.div_ceil(2) * width).max(lengthwise).max(diagonal)
}

/// For each orbit that can hold stones, those of one of its two colourings.
fn orbit_colorings(size: Size, symmetry: usize, swaps_colors: bool) -> Vec<Stones> {
    let orbit = |first: Point| {
        let next = |&point: &Point| Some(size.transform(point, symmetry)).filter(|&to| to != first);
        let points: Vec<_> = std::iter::successors(Some(first), next).collect();
        let mut stones = [PointSet::EMPTY; 2];
        for (step, &point) in points.iter().enumerate() {
            stones[if swaps_colors { step % 2 } else { 0 }] |= PointSet::single(point);
        }
        let can_be_colored = !swaps_colors || points.len() % 2 == 0;
        (points.iter().min() == Some(&first) && can_be_colored).then_some(stones)
    };
    size.points().filter_map(orbit).collect()
}

fn legal_colorings(grid: &Grid<1>, orbits: &[Stones]) -> u64 {
    let (shared, rest) = orbits.split_at(orbits.len().min(SHARED_ORBITS));
    let color = |starts: Vec<Stones>, &orbit| {
        starts.into_iter().flat_map(|stones| colorings(stones, orbit)).collect()
    };
    let starts = shared.iter().fold(vec![[PointSet::EMPTY; 2]], color);
    starts.into_par_iter().map(|stones| legal_completions(grid, stones, rest)).sum()
}

fn legal_completions(grid: &Grid<1>, stones: Stones, orbits: &[Stones]) -> u64 {
    // More stones never give a string a liberty.
    let is_legal = is_legal(grid, stones);
    let Some((&orbit, rest)) = orbits.split_first().filter(|_| is_legal) else {
        return is_legal.into();
    };
    colorings(stones, orbit).into_iter().map(|next| legal_completions(grid, next, rest)).sum()
}

/// `stones` with the orbit left empty, and with each of its colourings.
fn colorings(stones @ [black, white]: Stones, [even, odd]: Stones) -> [Stones; 3] {
    [stones, [black | even, white | odd], [black | odd, white | even]]
}
