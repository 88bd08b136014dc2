//! How a position is shown to a model.

use plywood_othello::{Board, Square};

use crate::Features;
use crate::features::terms::{TERM_COUNT, counts};
use crate::simple::surplus;

/// The inputs that a model is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inputs {
    /// For each square, a 0 or 1 for the mover's disc and another for the opponent's.
    Planes,
    /// For each square, 0 for the opponent's disc, 1 for none, or 2 for the mover's.
    Squares,
    /// What the `features` evaluation counts, each side's moves, the discs and the empty squares.
    Features,
    /// The squares and then the features.
    Both,
}

/// The counts beyond those of the `features` evaluation.
const EXTRA_COUNTS: usize = 4;

impl Inputs {
    /// In the order of their numbers in a model file.
    pub(crate) const ALL: [Self; 4] = [Self::Planes, Self::Squares, Self::Features, Self::Both];

    pub(crate) const MAX_WIDTH: usize = Self::Planes.width();

    /// How many inputs there are.
    pub const fn width(self) -> usize {
        match self {
            Self::Planes => 128,
            Self::Squares => 64,
            Self::Features => TERM_COUNT + EXTRA_COUNTS,
            Self::Both => Self::Squares.width() + Self::Features.width(),
        }
    }

    /// What each input is called. A square is that of the board's canonical image.
    pub(crate) fn names(self) -> Vec<String> {
        let extras: [_; EXTRA_COUNTS] = ["own_moves", "opponent_moves", "discs", "empties"];
        match self {
            Self::Planes => Square::all()
                .flat_map(|square| [format!("own {square}"), format!("opponent {square}")])
                .collect(),
            Self::Squares => Square::all().map(|square| format!("square {square}")).collect(),
            Self::Features => {
                Features::names().into_iter().chain(extras).map(String::from).collect()
            }
            Self::Both => [Self::Squares.names(), Self::Features.names()].concat(),
        }
    }

    /// Fills a row of [`width`](Self::width) inputs.
    pub fn write(self, board: Board, row: &mut [u8]) {
        match self {
            Self::Planes => write_planes(board, row),
            Self::Squares => write_squares(board, row),
            Self::Features => write_features(board, row),
            Self::Both => {
                let (squares, features) = row.split_at_mut(Self::Squares.width());
                write_squares(board, squares);
                write_features(board, features);
            }
        }
    }
}

fn write_planes(board: Board, row: &mut [u8]) {
    for (cell, square) in row.as_chunks_mut().0.iter_mut().zip(Square::all()) {
        *cell = [board.mover(), board.opponent()].map(|discs| u8::from(discs.contains(square)));
    }
}

/// Works on a row of the board at a time, as the eight bytes of a word.
fn write_squares(board: Board, row: &mut [u8]) {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    const OWN_BITS: u64 = u64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]);
    let spread = |bits: u8| ((((u64::from(bits) * ONES) & OWN_BITS) + 0x7f * ONES) >> 7) & ONES;
    let lines = board.mover().0.to_le_bytes().into_iter().zip(board.opponent().0.to_le_bytes());
    for (cells, (own, other)) in row.as_chunks_mut().0.iter_mut().zip(lines) {
        *cells = (ONES + spread(own) - spread(other)).to_le_bytes();
    }
}

fn write_features(board: Board, row: &mut [u8]) {
    /// Added to a difference, so that none is negative.
    const OFFSET: i32 = 64;

    let (terms, extras) = row.split_at_mut(TERM_COUNT);
    for (input, count) in terms.iter_mut().zip(counts(board)) {
        *input = (OFFSET + count) as u8;
    }
    extras.copy_from_slice(&[
        board.moves().count() as u8,
        board.pass().moves().count() as u8,
        (OFFSET + surplus(board.mover(), board.opponent())) as u8,
        board.empties() as u8,
    ]);
}

#[cfg(test)]
mod tests {
    use plywood_othello::Bitboard;

    use super::*;

    #[test]
    fn squares_and_planes_show_the_same_discs() {
        for seed in 0..100 {
            let [own, other] = [seed, !seed].map(|seed| Bitboard(plywood_game::mix(seed)));
            let board = Board::new(own, other & !own).unwrap();
            let (mut squares, mut planes) = ([0; 64], [0; 128]);
            Inputs::Squares.write(board, &mut squares);
            Inputs::Planes.write(board, &mut planes);
            assert!(planes.chunks(2).map(|cell| 1 + cell[0] - cell[1]).eq(squares));
        }
    }
}
