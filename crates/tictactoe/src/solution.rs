use plywood_game::{Game, Stop, Turn};

use crate::solver::cells::{distinct, stabiliser};
use crate::{Board, Cell, Cells, Census, Effort, Outcome, Proved, Solver, Tablebase, TicTacToe};

/// The moves are valued in rounds, each with more nodes, so that the easy ones come first.
const FIRST_ROUND_NODES: u64 = 16;
const ROUND_GROWTH: u64 = 8;

/// What a glance at all the moves may cost, which is about a tenth of a second.
const GLANCE_NODES: u64 = 30_000;

/// All that is known of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// How the game ends with best play.
    pub proved: Proved,
    /// Each legal move in order, and how the game ends for the side that plays it.
    pub moves: Vec<(Cell, Proved)>,
    /// The counts of what can follow, if the board is small enough for a [`Tablebase`].
    pub census: Option<Census>,
}

impl Solution {
    /// Values every move, however long that takes.
    pub fn of(game: &TicTacToe, board: &Board) -> Self {
        Solver::new(game).solve(board, true, Effort::until(&Stop::new()))
    }

    /// Whether every move has its value and its distance.
    pub fn is_complete(&self) -> bool {
        self.moves.iter().all(|(_, proved)| proved.outcome().is_some())
    }

    /// The fastest wins, or else the draws, or else the slowest losses. If the solution is not
    /// complete, these are the moves that are proved to keep the value.
    pub fn best(&self) -> impl Iterator<Item = Cell> {
        let is_complete = self.is_complete();
        let is_best = move |proved: Proved| match is_complete {
            true => proved == self.proved,
            false => proved.lower == self.proved.upper,
        };
        self.moves.iter().filter(move |&&(_, proved)| is_best(proved)).map(|&(cell, _)| cell)
    }

    pub(crate) fn unsolved(game: &TicTacToe, board: &Board) -> Self {
        let (proved, cells) = match game.turn(board, &()) {
            Turn::Over(value) => (Outcome::finished(value).into(), Cells(0)),
            Turn::Play(cells) => (Proved::NOTHING, cells),
        };
        Self { proved, moves: cells.map(|cell| (cell, Proved::NOTHING)).collect(), census: None }
    }

    /// Adds what is `proved` of the moves to `cells`, and what follows by one step of minimax.
    fn learn(&mut self, cells: u64, proved: Proved) {
        for (cell, known) in &mut self.moves {
            *known = known.and(Proved { upper: self.proved.upper, ..Proved::NOTHING });
            if cells & cell.bit() != 0 {
                *known = known.and(proved);
            }
        }
        let all = || self.moves.iter().map(|&(_, known)| known);
        let bounds = all().map(|it| it.lower).max().zip(all().map(|it| it.upper).max());
        let Some((lower, upper)) = bounds else { return };
        let best = all().filter_map(Proved::outcome).max().filter(|_| self.is_complete());
        self.proved = self.proved.and(Proved { lower, upper, plies: best.map(|it| it.plies) });
    }
}

impl Solver {
    /// Solves `board`, by a [`Tablebase`] if it is small. Unless `all_moves` are wanted, it stops
    /// soon after it has the value and one move that keeps it.
    pub fn solve(&self, board: &Board, all_moves: bool, effort: Effort) -> Solution {
        let mut solution = Solution::unsolved(self.game(), board);
        if let Ok(table) = Tablebase::new(self.game(), board) {
            for cell in self.game().legal_cells(board) {
                solution.learn(cell.bit(), table.solved(&board.after(cell)).before().into());
            }
            return Solution { census: Some(table.census), ..solution };
        }
        let (proved, cell) = self.value(board, effort);
        solution.proved = proved;
        let cells = cell.map_or(0, |cell| self.alike(board, cell));
        solution.learn(cells, Proved { lower: proved.lower, ..Proved::NOTHING });
        if all_moves && !effort.is_late() {
            self.value_moves(board, &mut solution, effort, |_| {});
        } else {
            let unstopped = Stop::new();
            let glance = Effort { nodes: GLANCE_NODES, ..Effort::until(&unstopped) };
            self.value_moves(board, &mut solution, glance, |_| {});
        }
        solution
    }

    /// What is known of `board` with next to no search. Another thread may be solving it.
    pub fn glance(&self, board: &Board) -> Solution {
        let mut solution = Solution::unsolved(self.game(), board);
        self.round(board, &mut solution, Effort { nodes: 1, ..Effort::until(&Stop::new()) });
        solution
    }

    /// Completes `solution` as far as `effort` allows for all moves together, and reports each round.
    pub(crate) fn value_moves(
        &self,
        board: &Board,
        solution: &mut Solution,
        effort: Effort,
        mut report: impl FnMut(&Solution),
    ) {
        let (began, mut nodes) = (self.nodes(), FIRST_ROUND_NODES);
        loop {
            self.round(board, solution, Effort { nodes, ..effort });
            report(solution);
            nodes = nodes.saturating_mul(ROUND_GROWTH);
            let is_too_dear = (self.nodes() - began).saturating_mul(ROUND_GROWTH) > effort.nodes;
            if solution.is_complete() || is_too_dear || effort.is_late() {
                return;
            }
        }
    }

    fn round(&self, board: &Board, solution: &mut Solution, effort: Effort) {
        let unsolved = solution.moves.iter().filter(|(_, proved)| proved.outcome().is_none());
        let symmetries = stabiliser(&self.automorphisms, [board.mover, board.opponent]);
        for cell in Cells(distinct(unsolved.map(|(cell, _)| cell.bit()).sum(), symmetries)) {
            let proved = self.outcome(&board.after(cell), effort).before();
            solution.learn(self.alike(board, cell), proved);
        }
    }

    /// `cell`, and those that the symmetries of `board` turn it into.
    fn alike(&self, board: &Board, cell: Cell) -> u64 {
        let symmetries = stabiliser(&self.automorphisms, [board.mover, board.opponent]);
        symmetries.fold(cell.bit(), |cells, symmetry| cells | symmetry.image(cell.bit()))
    }
}
