use plywood_game::{Notation, NotationError, Side};

use crate::{Board, Cell, Size, TicTacToe};

/// What parts the layers in a diagram.
const GAP: &str = "    ";

impl TicTacToe {
    /// The letter that `side` marks its cells with.
    pub const fn mark(side: Side) -> char {
        match side {
            Side::Black => 'X',
            Side::White => 'O',
        }
    }
}

/// A move is its cell's number, which the diagram shows in each empty cell.
impl Notation for TicTacToe {
    fn write_move(&self, cell: Cell) -> String {
        cell.index().to_string()
    }

    fn parse_move(&self, text: &str) -> Result<Cell, NotationError> {
        text.parse().ok().and_then(|index| self.cells().nth(index)).ok_or_else(|| {
            NotationError::new(text, format!("a cell from 0 to {}", self.cells().len() - 1))
        })
    }

    fn diagram(&self, board: &Board, _: Side) -> String {
        let width = (self.cells().len() - 1).to_string().len();
        let label = |cell| match board.owner(cell) {
            Some(side) => format!("{:>width$}", Self::mark(side)),
            None => format!("{:>width$}", cell.index()),
        };
        let labels: Vec<_> = self.cells().map(label).collect();
        let Size { columns, rows, layers } = self.size();
        let lines: Vec<_> = labels.chunks(columns).map(|row| row.join(" | ")).collect();
        // The layers stand side by side.
        let across = |row| Vec::from_iter(lines.iter().skip(row).step_by(rows).cloned()).join(GAP);
        let rule = vec![vec!["-".repeat(width); columns].join("-+-"); layers].join(GAP);
        Vec::from_iter((0..rows).map(across)).join(&format!("\n{rule}\n"))
    }
}
