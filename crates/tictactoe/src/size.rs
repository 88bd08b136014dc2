use std::fmt;
use std::str::FromStr;

use plywood_game::NotationError;

/// A board's width, height and depth, written `4x3` or `4x4x4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The width.
    pub columns: usize,
    /// The height of one layer.
    pub rows: usize,
    /// The depth, which is 1 for a flat board.
    pub layers: usize,
}

impl Size {
    /// The rows of all layers. Cells are numbered as if each layer lay below the one before.
    pub fn all_rows(self) -> usize {
        self.rows.saturating_mul(self.layers)
    }

    /// How many in a row win unless that is said: 3 on a flat board, or else the longest side.
    pub fn usual_k(self) -> usize {
        if self.layers > 1 { self.longest_side() } else { 3 }
    }

    pub(crate) fn cells(self) -> usize {
        self.columns.saturating_mul(self.all_rows())
    }

    pub(crate) fn sides(self) -> [usize; 3] {
        [self.columns, self.rows, self.layers]
    }

    pub(crate) fn longest_side(self) -> usize {
        self.columns.max(self.rows).max(self.layers)
    }

    /// The column, the row and the layer of a cell.
    pub(crate) fn place(self, cell: usize) -> [usize; 3] {
        [cell % self.columns, cell / self.columns % self.rows, cell / self.columns / self.rows]
    }

    pub(crate) fn cell_at(self, [column, row, layer]: [usize; 3]) -> usize {
        (layer * self.rows + row) * self.columns + column
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self { columns, rows, layers: 1 } => write!(f, "{columns}x{rows}"),
            Self { columns, rows, layers } => write!(f, "{columns}x{rows}x{layers}"),
        }
    }
}

impl FromStr for Size {
    type Err = NotationError;

    /// Reads `4x3`, `4x4x4`, or `4` for a square.
    fn from_str(text: &str) -> Result<Self, NotationError> {
        let sides = text.split(['x', 'X', '×']).map(|side| side.trim().parse());
        match sides.collect::<Result<Vec<_>, _>>().as_deref() {
            Ok(&[side]) => Ok(Self { columns: side, rows: side, layers: 1 }),
            Ok(&[columns, rows]) => Ok(Self { columns, rows, layers: 1 }),
            Ok(&[columns, rows, layers]) => Ok(Self { columns, rows, layers }),
            _ => Err(NotationError::new(text, "columns by rows, such as 3x3, 4x3 or 4x4x4")),
        }
    }
}
