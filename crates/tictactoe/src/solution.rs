use plywood_game::{Game, Turn};

use crate::{Board, Cell, Census, Outcome, Size, Solver, Tablebase, TicTacToe};

/// A board is too large for a way of solving it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{size} is out of reach: it has {} cells, and the limit is {limit}", size.columns * size.rows)]
pub struct OutOfReach {
    size: Size,
    limit: usize,
}

impl OutOfReach {
    pub(crate) fn check(game: &TicTacToe, limit: usize) -> Result<(), Self> {
        if game.cells().len() <= limit { Ok(()) } else { Err(Self { size: game.size(), limit }) }
    }
}

/// All that is known of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// How the game ends with best play.
    pub outcome: Outcome,
    /// Each legal move in order, and how the game ends for the side that plays it.
    pub moves: Vec<(Cell, Outcome)>,
    /// The counts of what can follow, if the board is small enough for a [`Tablebase`].
    pub census: Option<Census>,
}

impl Solution {
    /// Solves a position by a [`Tablebase`] if the board allows, or else by the [`Solver`].
    pub fn of(game: &TicTacToe, board: &Board) -> Result<Self, OutOfReach> {
        match Tablebase::new(game, board) {
            Ok(table) => Ok(table.solution(board).expect("a table has its own root")),
            Err(_) => Ok(Solver::new(game)?.solution(board)),
        }
    }

    /// The fastest wins, or else the draws, or else the slowest losses.
    pub fn best(&self) -> impl Iterator<Item = Cell> {
        self.moves.iter().filter(|(_, outcome)| *outcome == self.outcome).map(|&(cell, _)| cell)
    }

    /// One step of minimax, where `solve` gives the outcome of each next position.
    pub(crate) fn by(
        game: &TicTacToe,
        board: &Board,
        mut solve: impl FnMut(&Board) -> Outcome,
    ) -> Self {
        let (moves, result) = match game.turn(board, &()) {
            Turn::Over(value) => (Vec::new(), value),
            Turn::Play(cells) => {
                (cells.map(|cell| (cell, solve(&board.after(cell)).before())).collect(), 0)
            }
        };
        let best = moves.iter().map(|&(_, outcome)| outcome).max();
        Self { outcome: best.unwrap_or(Outcome::finished(result)), moves, census: None }
    }
}
