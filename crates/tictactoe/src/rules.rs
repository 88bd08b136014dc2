use std::iter::successors;

use plywood_game::{Game, Playout, Score, Turn, mix};

use crate::{Board, Cell, Cells, Error, Size};

/// The rules: the first to have `k` marks in a row, a column or a diagonal wins by one point,
/// or in the [misère](Self::with_misere) game loses by one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TicTacToe {
    size: Size,
    k: usize,
    is_misere: bool,
    /// The set of lines. Those within a layer are apart, so that a flat board pays for no others.
    flat: [Direction; 4],
    across_layers: [Direction; 9],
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
    /// `way` is the step in columns, rows and layers.
    fn new(size: Size, k: usize, way: [isize; 3]) -> Self {
        let fits = |&cell: &usize| {
            let end = |axis: usize| {
                size.place(cell)[axis].checked_add_signed(way[axis] * (k as isize - 1))
            };
            (0..3).all(|axis| end(axis).is_some_and(|end| end < size.sides()[axis]))
        };
        // With one in a row, every direction would have the same lines.
        let is_repeat = k == 1 && way != [1, 0, 0];
        let starts = (0..size.cells()).filter(fits).map(|cell| 1 << cell).sum();
        let step = way[0] + size.columns as isize * (way[1] + size.rows as isize * way[2]);
        Self { step: step as u32, starts: if is_repeat { 0 } else { starts } }
    }

    /// Its lines, in such an order that those that overlap are neighbours.
    fn lines(self, k: usize) -> impl Iterator<Item = u64> {
        let Self { step, starts } = self;
        let line = move |start: u32| (0..k as u32).map(|i| 1 << (start + i * step)).sum();
        let next =
            move |start: &u32| Some(start + step).filter(|&it| it < 64 && starts >> it & 1 == 1);
        let firsts = Cells(starts & !starts.unbounded_shl(step));
        firsts.flat_map(move |first| successors(Some(first.0.into()), next).map(line))
    }

    #[inline]
    fn has_line<const N: usize>(directions: &[Self; N], k: usize, marks: u64) -> bool {
        // A shift wraps only in a direction where no line fits, and there `starts` is empty.
        let mut runs = directions.map(|direction| direction.starts & marks);
        for i in 1..k as u32 {
            for (run, direction) in runs.iter_mut().zip(directions) {
                *run &= marks.wrapping_shr(i.wrapping_mul(direction.step));
            }
        }
        runs != [0; N]
    }
}

impl TicTacToe {
    /// A board is one machine word for each side.
    pub(crate) const MAX_CELLS: usize = 64;

    /// The game of `k` in a row on a board of `size`.
    pub fn new(size: Size, k: usize) -> Result<Self, Error> {
        let most = Self::MAX_CELLS;
        if !(1..=most).contains(&size.cells()) {
            return Err(Error(format!(
                "there is no {size} board: a board has from 1 to {most} cells"
            )));
        }
        let longest = size.longest_side();
        if !(1..=longest).contains(&k) {
            return Err(Error(format!(
                "k is {k}, but on a {size} board it is from 1 to {longest}"
            )));
        }
        let direction = |way| Direction::new(size, k, way);
        let flat = [[1, 0, 0], [0, 1, 0], [1, 1, 0], [-1, 1, 0]].map(direction);
        let across_layers =
            std::array::from_fn(|i| direction([i as isize % 3 - 1, i as isize / 3 - 1, 1]));
        Ok(Self { size, k, is_misere: false, flat, across_layers })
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

    /// The board's dimensions.
    pub fn size(&self) -> Size {
        self.size
    }

    /// How many marks in a row win.
    pub fn k(&self) -> usize {
        self.k
    }

    /// Every cell of the board.
    pub fn cells(&self) -> Cells {
        Cells(u64::MAX >> (Self::MAX_CELLS - self.size.columns * self.size.rows * self.size.layers))
    }

    /// The cells of the lines that ended the game; none if it has no line.
    pub fn winning_cells(&self, board: &Board) -> Cells {
        let complete = self.lines().filter(|line| line & !board.opponent == 0);
        Cells(complete.fold(0, |cells, line| cells | line))
    }

    /// The cells of every winning line.
    pub(crate) fn lines(&self) -> impl Iterator<Item = u64> + use<> {
        let k = self.k;
        self.flat
            .into_iter()
            .chain(self.across_layers)
            .flat_map(move |direction| direction.lines(k))
    }

    #[inline]
    pub(crate) fn has_line(&self, marks: u64) -> bool {
        Direction::has_line(&self.flat, self.k, marks)
            || self.size.layers > 1 && Direction::has_line(&self.across_layers, self.k, marks)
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
        Self::new(Size { columns: 3, rows: 3, layers: 1 }, 3).expect("the usual game exists")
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
