//! Which cells are worth marking, judged by the lines that are open. Here a line is the cells that
//! it still lacks.

use std::cmp::Reverse;

use crate::symmetry::Automorphism;
use crate::{Cell, Cells, TicTacToe};

/// The weight of a complete line.
pub(super) const CERTAIN: u32 = 1 << 20;

/// The chance that coin tosses complete a line, rounded up.
#[inline]
fn weight(line: u64) -> u32 {
    CERTAIN >> line.count_ones().min(CERTAIN.ilog2())
}

/// For each cell, the weight of the lines through it.
pub(crate) struct Weights([u32; TicTacToe::MAX_CELLS]);

impl Weights {
    #[inline]
    pub(crate) fn of<'a>(lines: impl IntoIterator<Item = &'a u64>) -> Self {
        let mut weights = [0; TicTacToe::MAX_CELLS];
        for &line in lines {
            let weight = weight(line);
            Cells(line).for_each(|cell| weights[cell.index()] += weight);
        }
        Self(weights)
    }

    #[inline]
    pub(super) fn at(&self, cell: Cell) -> u32 {
        self.0[cell.index()]
    }

    pub(crate) fn heaviest(&self, cells: u64) -> Option<Cell> {
        Cells(cells).min_by_key(|&cell| Reverse(self.at(cell)))
    }
}

/// A cell is dominated by another that lies on all of its lines, and so serves either side as well.
pub(crate) struct Dominance {
    /// For each cell, those that lie on all of its lines.
    rivals: [u64; TicTacToe::MAX_CELLS],
    /// Of cells that dominate each other, this has one.
    pub undominated: u64,
}

impl Dominance {
    pub(crate) fn of<'a>(lines: impl IntoIterator<Item = &'a u64>) -> Self {
        let mut rivals = [u64::MAX; TicTacToe::MAX_CELLS];
        let mut undominated = 0;
        for &line in lines {
            undominated |= line;
            Cells(line).for_each(|cell| rivals[cell.index()] &= line);
        }
        for cell in Cells(undominated) {
            if rivals[cell.index()] & undominated != cell.bit() {
                undominated ^= cell.bit();
            }
        }
        Self { rivals, undominated }
    }

    /// The undominated cells that serve as well as `cell`.
    pub(super) fn over(&self, cell: Cell) -> Cells {
        Cells(self.rivals[cell.index()] & self.undominated)
    }
}

/// The automorphisms that leave each of `sets` as it is.
pub(crate) fn stabiliser<const N: usize>(
    all: &[Automorphism],
    sets: [u64; N],
) -> impl Iterator<Item = &Automorphism> {
    all.iter().filter(move |automorphism| sets.iter().all(|&set| automorphism.fixes(set)))
}

/// One of each set of `cells` that the `symmetries` of a position turn into each other.
pub(crate) fn distinct<'a>(cells: u64, symmetries: impl Iterator<Item = &'a Automorphism>) -> u64 {
    let mut distinct = cells;
    for Automorphism(images) in symmetries {
        for cell in Cells(distinct) {
            let image = images[cell.index()];
            if image < cell && cells & image.bit() != 0 {
                distinct ^= cell.bit();
            }
        }
    }
    distinct
}

#[inline]
pub(super) fn has_two(cells: u64) -> bool {
    cells & cells.wrapping_sub(1) != 0
}

#[inline]
pub(super) fn union<'a>(lines: impl IntoIterator<Item = &'a u64>) -> u64 {
    lines.into_iter().fold(0, |cells, line| cells | line)
}

/// The cells that complete a line.
#[inline]
pub(super) fn winning_cells(lines: &[u64]) -> u64 {
    union(lines.iter().filter(|&&line| !has_two(line)))
}

/// The weight of all of `lines`.
#[inline]
pub(super) fn potential(lines: &[u64]) -> u32 {
    lines.iter().map(|&line| weight(line)).sum()
}
