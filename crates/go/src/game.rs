use plywood_game::{Game, Score, Side, Symmetry, Turn, mix};
use serde::Serialize;

use crate::grid::with_grid;
use crate::{Board, Grid, History, KoRule, Move, Moves, Point, PointSet, Position};
use crate::{RuleSet, Rules, SafeArea, Size};

/// Go on one size of board under one choice of rules. Its scores are in half points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Go {
    pub(crate) size: Size,
    pub(crate) rules: Rules,
    /// In a game [by area](Self::by_area), the board from which on the first pass takes a button.
    pub(crate) button_from: Option<u32>,
}

/// Why a stone may not be played. Where several reasons apply, the first of these is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "lowercase")]
pub enum Illegal {
    /// The point has a stone on it.
    #[error("the point is occupied")]
    Occupied,
    /// The stone's string would have no liberty.
    #[error("it is suicide")]
    Suicide,
    /// The stone takes back a ko at once.
    #[error("it takes back a ko at once")]
    Ko,
    /// The move brings back an earlier board.
    #[error("it repeats an earlier position (superko)")]
    Superko,
}

impl Go {
    /// Go on this board under these rules.
    pub fn new(size: Size, rules: Rules) -> Self {
        Self { size, rules, button_from: None }
    }

    /// The board's shape.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The rule set, the ko rule, suicide and komi.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The start of a game from `board`, which must be of this game's size. Two or more black
    /// stones that stand apart and alone, with White to move, are a handicap.
    pub fn set_up(&self, board: Board, mover: Side) -> (Position, History) {
        assert_eq!(board.size(), self.size, "the board is of another size than the game");
        let (position, mut history) = (Position::new(board, mover), History::default());
        history.push(&position);
        let [black, white] = Side::BOTH.map(|side| board.stones(side));
        let stand_apart = || !Grid::full(self.size).adjacent(black).meets(black);
        if black.len() >= 2 && mover == Side::White && white.is_empty() && stand_apart() {
            history.handicap = black.len();
        }
        (position, history)
    }

    /// Whether the mover may play `mv`, and if not, why. It does not ask whether the game is over.
    pub fn check(&self, position: &Position, history: &History, mv: Move) -> Result<(), Illegal> {
        let Move::Place(point) = mv else { return Ok(()) };
        if position.board.get(point).is_some() {
            return Err(Illegal::Occupied);
        }
        let next = position.board.place(position.mover, point);
        if next.get(point).is_none() && (!self.rules.suicide || next == position.board) {
            Err(Illegal::Suicide)
        } else if position.ko == Some(point) {
            Err(Illegal::Ko)
        } else if history.forbidden(self.rules.ko, position.mover).any(|board| *board == next) {
            Err(Illegal::Superko)
        } else {
            Ok(())
        }
    }

    /// Black's margin by area in half points, komi included, with every stone of `board` alive.
    pub fn score(&self, board: &Board) -> Score {
        Self::UNITS_PER_POINT * board.area_margin() - self.rules.komi.halves()
    }

    /// The stones of `side` that live even if it only ever passes, and their eyes (Benson).
    pub fn safe_area(&self, board: &Board, side: Side) -> SafeArea {
        with_grid!(self.size, |grid| {
            let safe = grid.safe_area(board.seen_by(side), self.rules.suicide);
            SafeArea { stones: safe.stones.resized(), eyes: safe.eyes.resized() }
        })
    }

    /// Black's margin when two passes have ended the game, before any stone is taken off.
    fn final_margin(&self, board: &Board, history: &History) -> Score {
        match self.rules.set {
            RuleSet::TrompTaylor => self.score(board) + self.button_margin(history),
            _ => self.count(board, history, PointSet::EMPTY, PointSet::EMPTY).margin(),
        }
    }

    fn legal_points<const WORDS: usize>(
        &self,
        grid: &Grid<WORDS>,
        position: &Position,
        history: &History,
    ) -> PointSet<WORDS> {
        let stones = position.board.seen_by(position.mover);
        let empty = grid.all() - stones[0] - stones[1];
        let is_forbidden_suicide = |&point: &Point| {
            let allowed = || self.check(position, history, Move::Place(point)).is_ok();
            !(grid.place(stones, point)[0].contains(point) || self.rules.suicide && allowed())
        };
        let suicides = (empty - grid.adjacent(empty)).filter(is_forbidden_suicide);
        let forbidden: PointSet<WORDS> = suicides.chain(position.ko).collect();
        empty - forbidden - history.repeating_points(grid, self.rules.ko, position)
    }

    /// A ko arises when a lone stone captures one stone and has no other liberty.
    fn ko_after(&self, before: &Position, point: Point, after: &Board) -> Option<Point> {
        let opponent = !before.mover;
        let captured = (before.board.stones(opponent) - after.stones(opponent)).only()?;
        let enclosed = self.size.neighbors(point).all(|p| before.board.get(p) == Some(opponent));
        (enclosed && self.rules.ko != KoRule::None).then_some(captured)
    }
}

impl Game for Go {
    type State = Position;
    type Move = Move;
    type Moves = Moves;
    type History = History;

    const UNITS_PER_POINT: Score = 2;

    fn start(&self) -> (Position, History) {
        self.set_up(Board::new(self.size), Side::Black)
    }

    fn turn(&self, position: &Position, history: &History) -> Turn<Moves> {
        if position.is_over() {
            return Turn::Over(position.mover.signed(self.final_margin(&position.board, history)));
        }
        let points =
            with_grid!(self.size, |grid| self.legal_points(&grid, position, history).resized());
        Turn::Play(Moves::new(points))
    }

    fn play(&self, position: &Position, history: &mut History, mv: Move) -> Position {
        let mover = !position.mover;
        let next = match mv {
            Move::Place(point) => {
                let board = position.board.place(position.mover, point);
                Position { board, mover, ko: self.ko_after(position, point, &board), passes: 0 }
            }
            Move::Pass => {
                let passes = position.passes.saturating_add((!self.offers_button(history)).into());
                Position { board: position.board, mover, ko: None, passes }
            }
        };
        history.push(&next);
        next
    }

    #[inline]
    fn retract(&self, history: &mut History) {
        history.pop();
    }

    fn key(&self, position: &Position) -> u64 {
        let ko = position.ko.map_or(0, |point| point.index() + 1);
        let flags = ko << 9 | usize::from(position.passes) << 1 | position.mover.index();
        let [black, white] = Side::BOTH.map(|side| position.board.stones(side).0);
        let words = black.into_iter().zip(white).take(self.size.area().div_ceil(64));
        words.fold(mix(flags as u64), |key, (black, white)| mix(mix(key ^ black) ^ white))
    }

    #[inline]
    fn move_index(&self, mv: Move) -> usize {
        match mv {
            Move::Place(point) => point.index(),
            Move::Pass => self.size.area(),
        }
    }

    fn move_indices(&self) -> usize {
        self.size.area() + 1
    }

    fn pass(&self) -> Option<Move> {
        Some(Move::Pass)
    }

    fn depends_on_history(&self) -> bool {
        self.rules.ko.is_superko()
            || self.rules.set.counts_prisoners()
            || self.button_from.is_some()
    }
}

impl Symmetry for Go {
    fn symmetries(&self) -> usize {
        self.size.symmetries()
    }

    fn transform_state(&self, position: &Position, symmetry: usize) -> Position {
        let ko = position.ko.map(|point| self.size.transform(point, symmetry));
        Position { board: position.board.transform(symmetry), ko, ..*position }
    }

    fn transform_move(&self, mv: Move, symmetry: usize) -> Move {
        match mv {
            Move::Place(point) => Move::Place(self.size.transform(point, symmetry)),
            Move::Pass => Move::Pass,
        }
    }
}
