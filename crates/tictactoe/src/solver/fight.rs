use crate::{Board, Cell, TicTacToe};

/// The one question that the solver answers: can the attacker win within so many plies? The
/// defender is content with anything else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fight {
    pub attacker: u64,
    pub defender: u64,
    pub attacker_moves_next: bool,
    pub plies: u8,
}

impl Fight {
    /// The side to move attacks, until the board is full.
    pub(crate) fn attack(game: &TicTacToe, board: &Board) -> Self {
        let plies = game.empty_cells(board).count_ones() as u8;
        Self { attacker: board.mover, defender: board.opponent, attacker_moves_next: true, plies }
    }

    /// The side to move defends.
    pub(crate) fn defence(game: &TicTacToe, board: &Board) -> Self {
        let Self { attacker, defender, plies, .. } = Self::attack(game, board);
        Self { attacker: defender, defender: attacker, attacker_moves_next: false, plies }
    }

    #[inline]
    pub(super) fn after(mut self, cell: Cell) -> Self {
        match self.attacker_moves_next {
            true => self.attacker |= cell.bit(),
            false => self.defender |= cell.bit(),
        }
        Self { attacker_moves_next: !self.attacker_moves_next, plies: self.plies - 1, ..self }
    }

    /// How many marks the attacker may still make.
    pub(super) fn moves(self) -> u32 {
        (u32::from(self.plies) + u32::from(self.attacker_moves_next)) / 2
    }

    pub(super) fn marks(self) -> [u64; 2] {
        [self.attacker, self.defender]
    }
}
