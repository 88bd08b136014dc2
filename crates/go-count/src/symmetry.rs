//! Legal positions up to symmetry, by Burnside's lemma: the classes are as many as the positions
//! that a symmetry leaves unchanged, on average.
//!
//! The identity leaves all, which the sweep counts. Any other symmetry ties the points together in
//! orbits, which are the points of a smaller [`Graph`].

use num_bigint::BigUint;
use plywood_game::Stop;
use plywood_go::Size;

use crate::count::plan::{check_area, too_slow};
use crate::{CountError, Graph, Memory, Rectangle, count};

/// Half a turn leaves a graph as wide as the board, and each further point takes five times as long.
const MAX_WIDTH: u32 = 10;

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

/// Counts the classes of a board of up to 10 by 19 points.
///
/// ```
/// use plywood_go_count::{Rectangle, count_up_to_symmetry};
///
/// let classes = count_up_to_symmetry(Rectangle::new(2, 2).unwrap())?;
/// assert_eq!(classes.up_to_symmetry, 13_u32.into());
/// # Ok::<(), plywood_go_count::CountError>(())
/// ```
pub fn count_up_to_symmetry(board: Rectangle) -> Result<Classes, CountError> {
    if board.width() > MAX_WIDTH {
        return Err(too_slow(
            board,
            "up to symmetry",
            5_f64.powf((board.width() - MAX_WIDTH).into()),
        ));
    }
    check_area(board, Size::MAX_SIDE as u64 * u64::from(board.width()))?;
    let size = board.size().expect("no side is too long");
    let legal = count(board)?;
    let unchanged = |symmetry, swaps_colors| match Graph::quotient(size, symmetry, swaps_colors) {
        graph if graph.free_points() == size.area() => Ok(legal.clone()),
        graph => graph.count(Memory::spare(), &Stop::new(), |_, _| {}),
    };
    let total = |swaps_colors| -> Result<BigUint, _> {
        (0..size.symmetries()).map(|symmetry| unchanged(symmetry, swaps_colors)).sum()
    };
    let plain = total(false)?;
    Ok(Classes {
        up_to_symmetry: &plain / size.symmetries(),
        up_to_symmetry_and_colors: (plain + total(true)?) / (2 * size.symmetries()),
        legal,
    })
}
