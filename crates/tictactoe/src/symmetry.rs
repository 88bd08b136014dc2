use plywood_game::Symmetry;

use crate::{Board, Cell, Cells, Size, TicTacToe};

/// The symmetries of the board as it is drawn, which a network's planes share. Bit 0 mirrors the
/// columns, bit 1 the rows and layers, and bit 2 swaps rows with columns.
impl Symmetry for TicTacToe {
    fn symmetries(&self) -> usize {
        let Size { columns, rows, layers } = self.size();
        if columns == rows && layers == 1 { 8 } else { 4 }
    }

    fn transform_state(&self, board: &Board, symmetry: usize) -> Board {
        let image =
            |marks| Cells(marks).map(|cell| self.transform_move(cell, symmetry).bit()).sum();
        Board { mover: image(board.mover), opponent: image(board.opponent) }
    }

    fn transform_move(&self, cell: Cell, symmetry: usize) -> Cell {
        let axes = if symmetry & 4 == 0 { [0, 1, 2] } else { [1, 0, 2] };
        let mirrors = [1, 2, 2].map(|bit| symmetry & bit != 0);
        turned(self.size(), cell, axes, mirrors)
    }
}

/// Where `cell` goes if some axes are mirrored, and then all are put in the order of `axes`.
fn turned(size: Size, cell: Cell, axes: [usize; 3], mirrors: [bool; 3]) -> Cell {
    let (place, sides) = (size.place(cell.index()), size.sides());
    let along = |axis: usize| match mirrors[axis] {
        true => sides[axis] - 1 - place[axis],
        false => place[axis],
    };
    Cell(size.cell_at(axes.map(along)) as u8)
}

/// A permutation of the cells that takes lines to lines.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Automorphism(pub Vec<Cell>);

impl Automorphism {
    pub(crate) fn image(&self, cells: u64) -> u64 {
        Cells(cells).map(|cell| self.0[cell.index()].bit()).sum()
    }

    pub(crate) fn fixes(&self, cells: u64) -> bool {
        Cells(cells).all(|cell| self.0[cell.index()].bit() & cells != 0)
    }
}

impl TicTacToe {
    /// The rigid motions, and in Qubic the three times as many that also reorder each axis alike.
    pub(crate) fn automorphisms(&self) -> Vec<Automorphism> {
        const REORDERINGS: [[usize; 4]; 3] = [[1, 0, 3, 2], [0, 2, 1, 3], [1, 3, 0, 2]];

        let (size, rigid) = (self.size(), self.rigid_motions());
        let mut all = rigid.clone();
        if size.sides() == [4; 3] && self.k() == 4 {
            for order in REORDERINGS {
                let reorder = |cell: Cell| {
                    Cell(size.cell_at(size.place(cell.index()).map(|at| order[at])) as u8)
                };
                all.push(Automorphism(self.cells().map(reorder).collect()));
                all.extend(
                    rigid
                        .iter()
                        .map(|it| Automorphism(it.0.iter().copied().map(reorder).collect())),
                );
            }
        }
        all
    }

    /// Every rotation and reflection of the board but the identity.
    pub(crate) fn rigid_motions(&self) -> Vec<Automorphism> {
        const ORDERS: [[usize; 3]; 6] =
            [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

        let (size, mut all) = (self.size(), Vec::new());
        let keeps_shape = |axes: &[usize; 3]| axes.map(|axis| size.sides()[axis]) == size.sides();
        for axes in ORDERS.into_iter().filter(keeps_shape) {
            for mirrors in (0..8).map(|bits| [1, 2, 4].map(|bit| bits & bit != 0)) {
                let images = self.cells().map(|cell| turned(size, cell, axes, mirrors));
                all.push(Automorphism(images.collect()));
            }
        }
        all.sort();
        all.dedup();
        all.split_off(1)
    }
}
