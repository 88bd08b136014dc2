use std::str::FromStr;

use derive_more::Display;
use plywood_game::{Game, NotationError, Playout, Score, Turn, mix};

use crate::{Board, Cell, Cells, Error};

/// A board's width and height, written `4x3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[display("{columns}x{rows}")]
pub struct Size {
    /// The width.
    pub columns: usize,
    /// The height.
    pub rows: usize,
}

impl FromStr for Size {
    type Err = NotationError;

    /// Reads `4x3`, or `4` for a square.
    fn from_str(text: &str) -> Result<Self, NotationError> {
        let (columns, rows) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (columns.trim().parse(), rows.trim().parse()) {
            (Ok(columns), Ok(rows)) => Ok(Self { columns, rows }),
            _ => Err(NotationError::new(text, "columns by rows, such as 3x3 or 4x3")),
        }
    }
}

/// The rules: the first to have `k` marks in a row, a column or a diagonal wins by one point,
/// or in the [misère](Self::with_misere) game loses by one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TicTacToe {
    size: Size,
    k: usize,
    is_misere: bool,
    directions: [Direction; 4],
}

/// The lines that run one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Direction {
    /// How far apart the numbers of two neighbours on a line are.
    step: u32,
    /// The cells from which a whole line fits on the board.
    starts: u64,
}

impl Direction {
    fn new(size: Size, k: usize, (right, down): (isize, usize)) -> Self {
        let fits = |cell: &usize| {
            let column = (cell % size.columns).checked_add_signed(right * (k as isize - 1));
            let row = cell / size.columns + down * (k - 1);
            column.is_some_and(|column| column < size.columns) && row < size.rows
        };
        let starts = (0..size.columns * size.rows).filter(fits).map(|cell| 1 << cell).sum();
        Self { step: (down * size.columns).saturating_add_signed(right) as u32, starts }
    }
}

impl TicTacToe {
    /// A board is one machine word for each side.
    pub(crate) const MAX_CELLS: usize = 64;

    /// The game of `k` in a row on a board of `size`.
    pub fn new(size: Size, k: usize) -> Result<Self, Error> {
        let most = Self::MAX_CELLS;
        if !(1..=most).contains(&size.columns.saturating_mul(size.rows)) {
            return Err(Error(format!(
                "there is no {size} board: a board has from 1 to {most} cells"
            )));
        }
        let longest = size.columns.max(size.rows);
        if !(1..=longest).contains(&k) {
            return Err(Error(format!(
                "k is {k}, but on a {size} board it is from 1 to {longest}"
            )));
        }
        let directions = [(1, 0), (0, 1), (1, 1), (-1, 1)].map(|way| Direction::new(size, k, way));
        Ok(Self { size, k, is_misere: false, directions })
    }

    /// The same game, in which a line loses if `is_misere`.
    #[must_use]
    pub fn with_misere(self, is_misere: bool) -> Self {
        Self { is_misere, ..self }
    }

    /// Whether a line loses.
    pub fn is_misere(&self) -> bool {
        self.is_misere
    }

    /// What a line is worth to the side that makes it.
    #[inline]
    pub(crate) fn line_value(&self) -> Score {
        if self.is_misere { -1 } else { 1 }
    }

    /// The board's width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// How many marks in a row win.
    pub fn k(&self) -> usize {
        self.k
    }

    /// Every cell of the board.
    pub fn cells(&self) -> Cells {
        Cells(u64::MAX >> (Self::MAX_CELLS - self.size.columns * self.size.rows))
    }

    /// Refuses a board of more cells than the `limit` of a way of solving it.
    pub(crate) fn check_reach(&self, limit: usize) -> Result<(), Error> {
        let (size, cells) = (self.size, self.cells().len());
        let refusal =
            || format!("{size} is out of reach: it has {cells} cells, and the limit is {limit}");
        if cells <= limit { Ok(()) } else { Err(Error(refusal())) }
    }

    /// The cells of the lines that ended the game; none if it has no line.
    pub fn winning_cells(&self, board: &Board) -> Cells {
        let complete = self.lines().filter(|line| line & !board.opponent == 0);
        Cells(complete.fold(0, |cells, line| cells | line))
    }

    /// The cells of every winning line.
    pub(crate) fn lines(&self) -> impl Iterator<Item = u64> + use<> {
        let k = self.k as u32;
        self.directions.into_iter().flat_map(move |Direction { step, starts }| {
            let line = (0..k).fold(0, |line, i| line | 1_u64.wrapping_shl(i * step));
            Cells(starts).map(move |start| line << start.0)
        })
    }

    #[inline]
    pub(crate) fn has_line(&self, marks: u64) -> bool {
        // A shift wraps only in a direction where no line fits, and there `starts` is empty.
        let mut runs = self.directions.map(|direction| direction.starts & marks);
        for i in 1..self.k as u32 {
            for (run, direction) in runs.iter_mut().zip(&self.directions) {
                *run &= marks.wrapping_shr(i * direction.step);
            }
        }
        runs != [0; 4]
    }

    /// The cells that may be played: none once the game is over.
    pub(crate) fn legal_cells(&self, board: &Board) -> Cells {
        match self.turn(board, &()) {
            Turn::Play(cells) => cells,
            Turn::Over(_) => Cells(0),
        }
    }

    #[inline]
    pub(crate) fn empty_cells(&self, board: &Board) -> u64 {
        self.cells().0 & !board.marked()
    }
}

impl Default for TicTacToe {
    /// Three in a row on 3x3.
    fn default() -> Self {
        Self::new(Size { columns: 3, rows: 3 }, 3).expect("the usual game exists")
    }
}

impl Game for TicTacToe {
    type State = Board;
    type Move = Cell;
    type Moves = Cells;
    type History = ();

    fn start(&self) -> (Board, ()) {
        (Board::default(), ())
    }

    #[inline]
    fn turn(&self, board: &Board, _: &()) -> Turn<Cells> {
        if self.has_line(board.opponent) {
            return Turn::Over(-self.line_value());
        }
        match self.empty_cells(board) {
            0 => Turn::Over(0),
            empty => Turn::Play(Cells(empty)),
        }
    }

    #[inline]
    fn play(&self, board: &Board, _: &mut (), cell: Cell) -> Board {
        board.after(cell)
    }

    #[inline]
    fn key(&self, board: &Board) -> u64 {
        mix(mix(board.mover) ^ board.opponent)
    }

    fn move_index(&self, cell: Cell) -> usize {
        cell.index()
    }

    fn move_indices(&self) -> usize {
        self.cells().len()
    }
}

impl Playout for TicTacToe {}
