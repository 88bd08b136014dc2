//! Every position that can follow from one, solved.
//!
//! Each move adds a mark, so positions fall into layers. A sweep forwards finds each layer from the
//! one before, and counts the ways to reach each position; a sweep backwards gives each position
//! the best outcome of its moves.

mod ranking;
mod strategy;

use std::ops::Range;

use bitvec::prelude::*;
use plywood_game::{Game, Turn};

use self::ranking::Ranking;
use crate::symmetry::Automorphism;
use crate::{Board, Cell, Cells, Error, Outcome, TicTacToe};

/// The counts of all that can follow from a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// The games that X wins.
    pub x_wins: u64,
    /// The games that O wins.
    pub o_wins: u64,
    /// The games that are drawn.
    pub draws: u64,
    /// For each number of moves, the games of that length that X wins, O wins and are drawn.
    pub by_length: [[u64; 3]; Tablebase::MAX_CELLS + 1],
    /// The nodes of the game tree, its root included.
    pub nodes: u64,
    /// The different positions, the first included.
    pub positions: u64,
    /// The same, counting as one those that turn or reflect into each other.
    pub positions_up_to_symmetry: u64,
}

impl Census {
    /// The different ways to play to the end.
    pub fn games(&self) -> u64 {
        self.x_wins + self.o_wins + self.draws
    }
}

/// The outcome of every position that can follow from one, in five bits each.
///
/// ```
/// use plywood_tictactoe::{Board, Tablebase, TicTacToe};
///
/// let table = Tablebase::new(&TicTacToe::default(), &Board::default())?;
/// assert_eq!((table.census.games(), table.census.positions), (255_168, 5_478));
/// # Ok::<(), plywood_tictactoe::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tablebase {
    game: TicTacToe,
    ranking: Ranking,
    layers: Vec<Vec<SmallBoard>>,
    outcomes: BitVec,
    /// The counts, from the root.
    pub census: Census,
}

/// The place of the draws in [`Census::by_length`], after the sides' wins.
const DRAWN: usize = 2;

/// The two sides' marks, in a quarter of a [`Board`]'s room.
type SmallBoard = [u16; 2];

impl Tablebase {
    /// The largest board that is enumerated.
    pub const MAX_CELLS: usize = 16;

    const CODE_BITS: usize = 5;
    const UNREACHED: u8 = 0;
    const DRAW: u8 = 1;
    /// Plus the plies to the end, which are odd if the mover makes the line.
    const DECIDED: u8 = 2;

    /// Enumerates and solves all that can follow from `root`.
    pub fn new(game: &TicTacToe, root: &Board) -> Result<Self, Error> {
        let (size, cells, limit) = (game.size(), game.cells().len(), Self::MAX_CELLS);
        if cells > limit {
            return Err(Error(format!(
                "{size} is out of reach: it has {cells} cells, and the limit is {limit}"
            )));
        }
        let ranking = Ranking::new(cells);
        let outcomes = bitvec![0; Self::CODE_BITS * ranking.len()];
        let census = Census::default();
        let mut table = Self { game: *game, ranking, layers: Vec::new(), outcomes, census };
        let layers = table.enumerate(root);
        layers.iter().rev().flatten().for_each(|&board| table.solve(&widen(board)));
        table.layers = layers;
        table.census.positions = table.positions().count() as u64;
        table.census.positions_up_to_symmetry = table.positions_up_to_symmetry().count() as u64;
        Ok(table)
    }

    /// Every position, from the root on, those with fewer marks first.
    pub fn positions(&self) -> impl Iterator<Item = Board> {
        self.layers.iter().flatten().map(|&board| widen(board))
    }

    /// The first of each set of [`positions`](Self::positions) that turn or reflect into each other.
    pub fn positions_up_to_symmetry(&self) -> impl Iterator<Item = Board> {
        let images = |symmetry: &Automorphism| -> Vec<u16> {
            (0..=self.game.cells().0).map(|marks| symmetry.image(marks) as u16).collect()
        };
        let images: Vec<_> = self.game.rigid_motions().iter().map(images).collect();
        let mut seen = bitvec![0; self.ranking.len()];
        self.positions().filter(move |board| {
            let board = narrow(board);
            let turned = images.iter().map(|image| board.map(|marks| image[usize::from(marks)]));
            let least = widen(turned.fold(board, Ord::min));
            !seen.replace(self.ranking.rank(&least), true)
        })
    }

    /// The fastest wins from `board`, or else the draws, or else the slowest losses. There are
    /// none if the game is over, or if `board` cannot follow from the root.
    pub fn best(&self, board: &Board) -> Cells {
        let Some(outcome) = self.outcome(board) else { return Cells(0) };
        let cells = self.game.legal_cells(board);
        let best = cells.filter(|&cell| self.solved(&board.after(cell)).before() == outcome);
        Cells(best.map(Cell::bit).sum())
    }

    /// How the game ends from `board`, if that can follow from the root.
    #[inline]
    pub fn outcome(&self, board: &Board) -> Option<Outcome> {
        match self.outcomes[self.code_place(board)].load_le() {
            Self::UNREACHED => None,
            Self::DRAW => {
                Some(Outcome { value: 0, plies: self.game.empty_cells(board).count_ones() })
            }
            code => {
                let plies = u32::from(code - Self::DECIDED);
                let line = self.game.line_value();
                Some(Outcome { value: if plies % 2 == 1 { line } else { -line }, plies })
            }
        }
    }

    /// Lists the layers from `root` on, and counts the games and nodes.
    fn enumerate(&mut self, root: &Board) -> Vec<Vec<SmallBoard>> {
        let marks = root.marked().count_ones() as usize;
        let mut layers = Vec::new();
        let mut layer = vec![(narrow(root), 1)];
        for (plies, marks) in (marks + 1..=self.game.cells().len() + 1).enumerate() {
            let next = self.expand(&layer, plies, self.ranking.layer(marks));
            layers.push(layer.iter().map(|&(board, _)| board).collect());
            layer = next;
        }
        let total = |result: usize| self.census.by_length.iter().map(|games| games[result]).sum();
        [self.census.x_wins, self.census.o_wins, self.census.draws] = [0, 1, DRAWN].map(total);
        layers
    }

    /// The next layer, whose boards have `ranks`, each with the number of ways to reach it.
    fn expand(
        &mut self,
        layer: &[(SmallBoard, u64)],
        plies: usize,
        ranks: Range<usize>,
    ) -> Vec<(SmallBoard, u64)> {
        let mut next = vec![([0; 2], 0); ranks.len()];
        for &(board, ways) in layer {
            let board = widen(board);
            self.census.nodes += ways;
            match self.game.turn(&board, &()) {
                Turn::Over(0) => self.census.by_length[plies][DRAWN] += ways,
                Turn::Over(value) => {
                    let mover = board.side_to_move();
                    let winner = if value > 0 { mover } else { !mover };
                    self.census.by_length[plies][winner.index()] += ways;
                }
                Turn::Play(cells) => {
                    for child in cells.map(|cell| board.after(cell)) {
                        let slot = &mut next[self.ranking.rank(&child) - ranks.start];
                        *slot = (narrow(&child), slot.1 + ways);
                    }
                }
            }
        }
        next.retain(|&(_, ways)| ways > 0);
        next
    }

    fn solve(&mut self, board: &Board) {
        let outcome = match self.game.turn(board, &()) {
            Turn::Over(value) => Outcome::finished(value),
            Turn::Play(cells) => cells
                .map(|cell| self.solved(&board.after(cell)).before())
                .fold(Outcome::finished(-1), Ord::max),
        };
        let code =
            if outcome.value == 0 { Self::DRAW } else { Self::DECIDED + outcome.plies as u8 };
        let place = self.code_place(board);
        self.outcomes[place].store_le(code);
    }

    #[inline]
    pub(crate) fn solved(&self, board: &Board) -> Outcome {
        self.outcome(board).expect("later layers are solved first")
    }

    #[inline]
    fn code_place(&self, board: &Board) -> Range<usize> {
        let start = Self::CODE_BITS * self.ranking.rank(board);
        start..start + Self::CODE_BITS
    }
}

fn narrow(board: &Board) -> SmallBoard {
    [board.mover as u16, board.opponent as u16]
}

fn widen([mover, opponent]: SmallBoard) -> Board {
    Board { mover: mover.into(), opponent: opponent.into() }
}
