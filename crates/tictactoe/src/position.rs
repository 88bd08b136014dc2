use plywood_game::{Record, Side};

use crate::{Board, Cells, Error, TicTacToe};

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
    /// # Ok::<(), plywood_tictactoe::Error>(())
    /// ```
    pub fn parse_position(&self, text: &str) -> Result<Board, Error> {
        let owners = text
            .chars()
            .filter(|&symbol| !symbol.is_whitespace() && !"/|,".contains(symbol))
            .enumerate()
            .map(|(cell, symbol)| match symbol {
                'X' | 'x' => Ok(Some(Side::Black)),
                'O' | 'o' => Ok(Some(Side::White)),
                '.' | '-' | '_' => Ok(None),
                _ => Err(Error(format!(
                    "cell {cell} is {symbol:?}: expected X, O, or . for an empty cell"
                ))),
            })
            .collect::<Result<Vec<_>, _>>()?;
        let found = owners.len();
        let cells = self.cells().len();
        if found != cells {
            let size = self.size();
            return Err(Error(format!("it has {found} cells, but a {size} board has {cells}")));
        }
        let [x, o] = Side::BOTH.map(|side| {
            self.cells().filter(|cell| owners[cell.index()] == Some(side)).map(|c| c.bit()).sum()
        });
        self.reachable_board(x, o).map_err(Error)
    }

    /// The cells by rows, as [`parse_position`](Self::parse_position) reads them.
    pub fn write_position(&self, board: &Board) -> String {
        self.cells().map(|cell| board.owner(cell).map_or('.', Self::mark)).collect()
    }

    /// A game that starts from `board`.
    pub fn record_from(&self, board: Board) -> Record<Self> {
        Record::from_state(*self, board, (), board.side_to_move())
    }

    fn reachable_board(&self, x: u64, o: u64) -> Result<Board, String> {
        let (xs, os) = (x.count_ones(), o.count_ones());
        let board = match xs.checked_sub(os) {
            Some(0) => Board { mover: x, opponent: o },
            Some(1) => Board { mover: o, opponent: x },
            _ => {
                return Err(format!(
                    "it has {xs} X and {os} O, but X moves first, so X has as many marks as O or \
                     one more"
                ));
            }
        };
        let [mover, opponent] = [board.side_to_move(), !board.side_to_move()].map(Self::mark);
        let one_move_won =
            || Cells(board.opponent).any(|last| !self.has_line(board.opponent ^ last.bit()));
        match (self.has_line(board.mover), self.has_line(board.opponent)) {
            (true, true) => {
                Err("both X and O have a line, but the game ends with the first".into())
            }
            (true, false) => Err(format!("{mover} has a line, but {opponent} has moved since")),
            (false, true) if !one_move_won() => Err(format!(
                "the lines of {opponent} have no cell in common, but the game ends with the first"
            )),
            (false, _) => Ok(board),
        }
    }
}
