//! Positions as arrays of numbers, for programs that learn.

use crate::registered::Registered;

/// A game whose positions can be shown to programs that learn.
pub(crate) trait Planes: Registered {
    /// The rows and the columns, if a position is pieces on a board.
    fn board_shape(&self) -> Option<[usize; 2]> {
        None
    }

    /// Marks the mover's pieces in one plane of that shape, and the opponent's in the other.
    fn observe(&self, _state: &Self::State, _planes: [&mut [i8]; 2]) {}
}

/// For each byte, its bits as eight bytes.
static SPREAD: [[bool; 8]; 256] = {
    let mut spread = [[false; 8]; 256];
    let mut index = 0;
    while index < 8 * 256 {
        spread[index / 8][index % 8] = ((index / 8) >> (index % 8)) & 1 == 1;
        index += 1;
    }
    spread
};

/// Some positions, each as two planes of 0 and 1: the mover's pieces, and then the opponent's.
/// The cells of a plane are in the order of the actions that play on them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observations {
    /// The positions, the planes, the rows and the columns.
    pub shape: [usize; 4],
    /// In that order.
    pub cells: Vec<i8>,
}

impl Observations {
    /// None if the game has no board.
    pub(crate) fn of<'a, G: Planes>(
        game: &G,
        states: impl ExactSizeIterator<Item = &'a G::State>,
    ) -> Option<Self> {
        let [rows, columns] = game.board_shape()?;
        let shape = [states.len(), 2, rows, columns];
        let mut cells = vec![0; shape.iter().product()];
        for (state, planes) in states.zip(cells.chunks_exact_mut(2 * rows * columns)) {
            let (own, other) = planes.split_at_mut(rows * columns);
            game.observe(state, [own, other]);
        }
        Some(Self { shape, cells })
    }
}

/// Why a game gives no [`Observations`].
pub(crate) fn no_board<G: Registered>() -> String {
    format!("{} has no board to observe", G::NAME)
}

/// Writes a bit of `words` to each cell of `plane`.
#[inline(always)]
pub(crate) fn spread<T: Copy + From<bool>>(words: &[u64], plane: &mut [T]) {
    let cells_of =
        |byte: usize| SPREAD[usize::from((words[byte / 8] >> (8 * (byte % 8))) as u8)].map(T::from);
    let (whole, rest) = plane.as_chunks_mut();
    for (byte, cells) in whole.iter_mut().enumerate() {
        *cells = cells_of(byte);
    }
    if !rest.is_empty() {
        rest.copy_from_slice(&cells_of(whole.len())[..rest.len()]);
    }
}
