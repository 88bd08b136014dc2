//! Few positions that a side must know to play perfectly.
//!
//! A strategy has one best move for each position that its side can meet. Finding the smallest is
//! a covering problem, so this is a local search: a move is exchanged for another whenever that
//! leaves no more positions to be met. Each position counts the ways into it, so an exchange costs
//! only what it changes.

use plywood_game::{Side, Symmetry};
use rustc_hash::FxHashMap;

use crate::{Board, Cell, Tablebase};

/// The search ends after so many steps, which takes a few seconds.
const MAX_STEPS: u64 = 2_000_000;

/// It also ends after so many rounds that gain nothing.
const PATIENCE: u32 = 10;

impl Tablebase {
    /// The smallest strategy that was found for `side`: a [best](Self::best) move for each position
    /// that it can meet from the root, those with fewer marks first. `up_to_symmetry` gives one
    /// position for all its mirror images.
    ///
    /// ```
    /// use plywood_game::Side;
    /// use plywood_tictactoe::{Board, Tablebase, TicTacToe};
    ///
    /// let table = Tablebase::new(&TicTacToe::default(), &Board::default())?;
    /// assert!(table.strategy(Side::Black, true).len() < 25);
    /// # Ok::<(), plywood_tictactoe::Error>(())
    /// ```
    pub fn strategy(&self, side: Side, up_to_symmetry: bool) -> Vec<(Board, Cell)> {
        let root = self.positions().next().expect("a table has its root");
        let mut search = Search::new(self, up_to_symmetry);
        if root.side_to_move() != side {
            search.enter_replies(root);
        } else if self.game.legal_cells(&root).len() > 0 {
            search.enter(root);
        }
        let mut idle_rounds = 0;
        while idle_rounds < PATIENCE && search.steps < MAX_STEPS {
            let before = search.size;
            search.strategy().into_iter().for_each(|(board, _)| search.improve(board));
            idle_rounds = if search.size < before { 0 } else { idle_rounds + 1 };
        }
        search.strategy()
    }
}

struct Choice {
    board: Board,
    cell: Cell,
    /// How many of the opponent's moves lead here. With none, the choice is only remembered.
    ways_in: u32,
}

struct Search<'a> {
    table: &'a Tablebase,
    symmetries: usize,
    /// By the least image of their boards.
    choices: FxHashMap<Board, Choice>,
    size: usize,
    steps: u64,
}

impl<'a> Search<'a> {
    fn new(table: &'a Tablebase, up_to_symmetry: bool) -> Self {
        let symmetries = if up_to_symmetry { table.game.symmetries() } else { 1 };
        Self { table, symmetries, choices: FxHashMap::default(), size: 0, steps: 0 }
    }

    fn strategy(&self) -> Vec<(Board, Cell)> {
        let met = self.choices.values().filter(|choice| choice.ways_in > 0);
        let mut strategy: Vec<_> = met.map(|choice| (choice.board, choice.cell)).collect();
        strategy.sort_unstable_by_key(|&(board, _)| (board.marked().count_ones(), board));
        strategy
    }

    fn key(&self, board: &Board) -> Board {
        let images = (1..self.symmetries).map(|turn| self.table.game.transform_state(board, turn));
        images.fold(*board, Ord::min)
    }

    /// The unfinished positions that the opponent can make of `board`.
    fn replies(&self, board: &Board) -> Vec<Board> {
        let game = &self.table.game;
        let replies = game.legal_cells(board).map(|cell| board.after(cell));
        replies.filter(|reply| game.legal_cells(reply).len() > 0).collect()
    }

    fn is_met(&self, board: &Board) -> bool {
        self.choices.get(&self.key(board)).is_some_and(|choice| choice.ways_in > 0)
    }

    fn enter(&mut self, board: Board) {
        self.steps += 1;
        let key = self.key(&board);
        if !self.choices.contains_key(&key) {
            let new_positions = |&cell: &Cell| {
                self.replies(&board.after(cell)).iter().filter(|next| !self.is_met(next)).count()
            };
            let cell = self.table.best(&board).min_by_key(new_positions).expect("play goes on");
            self.choices.insert(key, Choice { board, cell, ways_in: 0 });
        }
        let choice = self.choices.get_mut(&key).expect("it has a choice");
        choice.ways_in += 1;
        if choice.ways_in == 1 {
            self.size += 1;
            let after = choice.board.after(choice.cell);
            self.enter_replies(after);
        }
    }

    fn leave(&mut self, board: Board) {
        let key = self.key(&board);
        let choice = self.choices.get_mut(&key).expect("it was entered");
        choice.ways_in -= 1;
        if choice.ways_in == 0 {
            self.size -= 1;
            let after = choice.board.after(choice.cell);
            self.leave_replies(after);
        }
    }

    fn enter_replies(&mut self, board: Board) {
        self.replies(&board).into_iter().for_each(|reply| self.enter(reply));
    }

    fn leave_replies(&mut self, board: Board) {
        self.replies(&board).into_iter().for_each(|reply| self.leave(reply));
    }

    fn improve(&mut self, board: Board) {
        if !self.is_met(&board) || self.steps >= MAX_STEPS {
            return;
        }
        for cell in self.table.best(&board) {
            let before = self.size;
            let old = self.exchange(board, cell);
            if self.size > before {
                self.exchange(board, old);
            }
        }
    }

    /// Plays `cell` on `board` from now on, and returns what was played before.
    fn exchange(&mut self, board: Board, cell: Cell) -> Cell {
        let key = self.key(&board);
        let choice = self.choices.get_mut(&key).expect("it is met");
        let old = std::mem::replace(&mut choice.cell, cell);
        self.enter_replies(board.after(cell));
        self.leave_replies(board.after(old));
        old
    }
}
