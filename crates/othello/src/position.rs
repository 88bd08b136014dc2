use std::fmt;
use std::str::FromStr;

use plywood_game::{Game, NotationError, Record, Side};

use crate::{Bitboard, Board, Move, Othello, Square};

/// A board with its colours. As text it is 64 cells from a1 to h8, then the side to move.
///
/// ```
/// use plywood_othello::Position;
///
/// let text = "---------------------------OX------XO--------------------------- X";
/// assert_eq!(text.parse(), Ok(Position::START));
/// assert_eq!(Position::START.to_string(), text);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The discs, as `mover` sees them.
    pub board: Board,
    /// Whose turn it is.
    pub mover: Side,
}

/// Why text is not a [`Position`], or what follows one on its line cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PositionError(String);

impl From<NotationError> for PositionError {
    fn from(cause: NotationError) -> Self {
        Self(cause.to_string())
    }
}

impl Position {
    /// The usual start.
    pub const START: Position = Position { board: Board::START, mover: Side::Black };

    /// The position with these discs, unless a square has both.
    pub(crate) fn from_discs(black: Bitboard, white: Bitboard, mover: Side) -> Option<Self> {
        let board = Board::new(black, white)?;
        Some(Self { board: if mover == Side::Black { board } else { board.pass() }, mover })
    }

    /// The position that a game has reached.
    pub fn of(record: &Record<Othello>) -> Self {
        Self { board: *record.state(), mover: record.mover() }
    }

    /// The position that a game started from.
    pub fn start_of(record: &Record<Othello>) -> Self {
        Self { board: record.states()[0], mover: record.first_mover() }
    }

    /// A game that starts here.
    pub fn record(self) -> Record<Othello> {
        Record::from_state(Othello, self.board, (), self.mover)
    }

    /// The discs of one side.
    pub fn discs(self, side: Side) -> Bitboard {
        if side == self.mover { self.board.mover() } else { self.board.opponent() }
    }

    /// Whose disc is on `square`.
    pub fn disc(self, square: Square) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.discs(side).contains(square))
    }

    /// The position after a move that is known to be legal.
    pub fn play(self, mv: Move) -> Self {
        Self { board: Othello.play(&self.board, &mut (), mv), mover: !self.mover }
    }

    pub(crate) fn symbol(self, square: Square) -> char {
        self.disc(square).map_or('-', side_symbol)
    }
}

pub(crate) fn side_symbol(side: Side) -> char {
    ['X', 'O'][side.index()]
}

pub(crate) fn symbol_side(symbol: char) -> Option<Side> {
    match symbol.to_ascii_uppercase() {
        'X' | '*' | 'B' | '●' => Some(Side::Black),
        'O' | 'W' | '○' => Some(Side::White),
        _ => None,
    }
}

pub(crate) fn is_cell(symbol: char) -> bool {
    matches!(symbol, '-' | '.' | '_' | '·') || symbol_side(symbol).is_some()
}

impl FromStr for Position {
    type Err = PositionError;

    /// Either case will do, and white space may stand anywhere.
    fn from_str(text: &str) -> Result<Self, PositionError> {
        const CELLS: &str = "Black is X, * or B, White is O or W, and empty is - or .";

        let symbols = || text.chars().filter(|symbol| !symbol.is_whitespace());
        let mut discs = [Bitboard::EMPTY; 2];
        for (square, symbol) in Square::all().zip(symbols()) {
            match symbol_side(symbol) {
                Some(side) => discs[side.index()] |= square.bit(),
                None if is_cell(symbol) => {}
                None => {
                    return Err(PositionError(format!(
                        "{symbol:?} on {square} is not a cell: {CELLS}"
                    )));
                }
            }
        }
        let mut rest = symbols().skip(64);
        let (Some(mover), None) = (rest.next(), rest.next()) else {
            return Err(wrong_length(text, symbols().count()));
        };
        let mover = symbol_side(mover).ok_or_else(|| {
            PositionError(format!(
                "{mover:?} is not a side to move: expected X for Black or O for White"
            ))
        })?;
        Ok(Self::from_discs(discs[0], discs[1], mover).expect("each cell has one symbol"))
    }
}

fn wrong_length(text: &str, symbols: usize) -> PositionError {
    let mut words = text.split_whitespace().rev();
    let is_side = |word: &str| word.parse().ok().and_then(symbol_side).is_some();
    // Cells may have spaces between them too.
    let is_row = |word: &str| word.chars().count() > 1;
    let found = if words.next().is_some_and(is_side) && words.next().is_some_and(is_row) {
        format!("{} cells", symbols - 1)
    } else if symbols == 64 {
        "64 symbols; if the side is missing, write X for Black or O for White after the cells"
            .into()
    } else {
        format!("{symbols} symbols")
    };
    PositionError(format!("a position is 64 cells and then the side to move, but this has {found}"))
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cells: String = Square::all().map(|square| self.symbol(square)).collect();
        write!(f, "{cells} {}", side_symbol(self.mover))
    }
}
