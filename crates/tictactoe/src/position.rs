use plywood_game::{Record, Side};

use crate::{Board, Cells, Size, TicTacToe};

/// Why a text is no position that a game can reach.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    /// A character stands for no mark.
    #[error("cell {cell} is {symbol:?}: expected X, O, or . for an empty cell")]
    Symbol {
        /// The cell's number.
        cell: usize,
        /// What stands there.
        symbol: char,
    },
    /// The text has too few cells or too many.
    #[error("it has {found} cells, but a {size} board has {}", size.columns * size.rows)]
    Length {
        /// How many cells the text has.
        found: usize,
        /// The board.
        size: Size,
    },
    /// The sides did not take turns.
    #[error("it has {x} X and {o} O, but X moves first, so X has as many marks as O or one more")]
    Turns {
        /// How many marks X has.
        x: u32,
        /// How many marks O has.
        o: u32,
    },
    /// Both sides have a line.
    #[error("both X and O have a line, but the game ends with the first")]
    TwoWinners,
    /// The loser has moved since the line was made.
    #[error("{} has a line, but {} has moved since", TicTacToe::mark(*.0), TicTacToe::mark(!*.0))]
    MoveAfterWin(Side),
    /// No single move made all of the winner's lines.
    #[error("the lines of {} have no cell in common, but the game ends with the first", TicTacToe::mark(*.0))]
    SeparateLines(Side),
}

impl TicTacToe {
    /// Reads the cells by rows: `X`, `O`, and `.`, `-` or `_` for an empty one. Case, spaces and
    /// `/`, `|` or `,` between cells do not matter.
    ///
    /// ```
    /// use plywood_tictactoe::TicTacToe;
    ///
    /// let game = TicTacToe::default();
    /// assert_eq!(game.write_position(&game.parse_position("xo-/-x-/---")?), "XO..X....");
    /// assert!(game.parse_position("XXX OOO ...").is_err());
    /// # Ok::<(), plywood_tictactoe::PositionError>(())
    /// ```
    pub fn parse_position(&self, text: &str) -> Result<Board, PositionError> {
        let owners = text
            .chars()
            .filter(|&symbol| !symbol.is_whitespace() && !"/|,".contains(symbol))
            .enumerate()
            .map(|(cell, symbol)| match symbol {
                'X' | 'x' => Ok(Some(Side::Black)),
                'O' | 'o' => Ok(Some(Side::White)),
                '.' | '-' | '_' => Ok(None),
                _ => Err(PositionError::Symbol { cell, symbol }),
            })
            .collect::<Result<Vec<_>, _>>()?;
        if owners.len() != self.cells().len() {
            return Err(PositionError::Length { found: owners.len(), size: self.size() });
        }
        let [x, o] = Side::BOTH.map(|side| {
            self.cells().filter(|cell| owners[cell.index()] == Some(side)).map(|c| c.bit()).sum()
        });
        self.reachable_board(x, o)
    }

    /// The cells by rows, as [`parse_position`](Self::parse_position) reads them.
    pub fn write_position(&self, board: &Board) -> String {
        self.cells().map(|cell| board.owner(cell).map_or('.', Self::mark)).collect()
    }

    /// A game that starts from `board`.
    pub fn record_from(&self, board: Board) -> Record<Self> {
        Record::from_state(*self, board, (), board.side_to_move())
    }

    fn reachable_board(&self, x: u64, o: u64) -> Result<Board, PositionError> {
        let board = match x.count_ones().checked_sub(o.count_ones()) {
            Some(0) => Board { mover: x, opponent: o },
            Some(1) => Board { mover: o, opponent: x },
            _ => return Err(PositionError::Turns { x: x.count_ones(), o: o.count_ones() }),
        };
        let one_move_won =
            || Cells(board.opponent).any(|last| !self.has_line(board.opponent ^ last.bit()));
        match (self.has_line(board.mover), self.has_line(board.opponent)) {
            (true, true) => Err(PositionError::TwoWinners),
            (true, false) => Err(PositionError::MoveAfterWin(board.side_to_move())),
            (false, true) if !one_move_won() => {
                Err(PositionError::SeparateLines(!board.side_to_move()))
            }
            (false, _) => Ok(board),
        }
    }
}
