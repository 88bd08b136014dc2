use plywood_game::{Game, Turn};

use crate::{Board, Cell, Census, Error, Outcome, Solver, Tablebase, TicTacToe};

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
    pub fn of(game: &TicTacToe, board: &Board) -> Result<Self, Error> {
        let Ok(table) = Tablebase::new(game, board) else {
            return Ok(Solver::new(game)?.solution(board));
        };
        Ok(Self { census: Some(table.census), ..Self::by(game, board, |next| table.solved(next)) })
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
