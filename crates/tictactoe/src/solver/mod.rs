//! Solves positions by search.
//!
//! The search answers one question, a [`Fight`]: can the attacker win within so many plies? A
//! position is drawn if neither side can, and otherwise the fewest plies are its distance.

mod attack;
pub(crate) mod blocking;
pub(crate) mod cells;
mod effort;
mod fight;
mod guess;
mod memo;
mod question;
pub(crate) mod threats;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use plywood_game::{Evaluator, Game, Turn};

pub use self::effort::Effort;
pub(crate) use self::fight::Fight;
use self::memo::{Busy, Memo};
use self::question::Question;
use crate::symmetry::Automorphism;
use crate::{Board, Cell, OpenLines, Outcome, Proved, Tablebase, TicTacToe};

/// The size of the tables is looked at after so many nodes.
const NODES_BETWEEN_TRIMS: u64 = 1 << 16;

/// Finds the value of any position of one game, and remembers what it has proved.
///
/// ```
/// use plywood_game::Stop;
/// use plywood_tictactoe::{Board, Effort, Solver, TicTacToe};
///
/// let solver = Solver::new(&TicTacToe::new("4x3".parse()?, 3)?);
/// let proved = solver.outcome(&Board::default(), Effort::until(&Stop::new()));
/// assert_eq!(proved.to_string(), "wins in 7");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Solver {
    game: TicTacToe,
    pub(crate) lines: Vec<u64>,
    lines_through: Vec<Vec<u64>>,
    pub(crate) automorphisms: Vec<Automorphism>,
    fights: Memo<Fight, attack::Entry>,
    blocking: blocking::Proofs,
    busy: Busy,
    nodes: AtomicU64,
    /// In misère the search has few short cuts, so on a small board a table is quicker.
    misere: Option<Tablebase>,
}

/// How a [`Fight`] ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Answer {
    pub attacker_wins: bool,
    /// If the side to move gets its way, a move that does so.
    pub cell: Option<Cell>,
}

impl Solver {
    /// A solver for `game`.
    pub fn new(game: &TicTacToe) -> Self {
        let lines: Vec<_> = game.lines().collect();
        let through = |cell: Cell| lines.iter().copied().filter(move |line| line & cell.bit() != 0);
        Self {
            game: *game,
            lines_through: game.cells().map(|cell| through(cell).collect()).collect(),
            lines,
            automorphisms: game.automorphisms(),
            fights: Memo::default(),
            blocking: Default::default(),
            busy: Busy::default(),
            nodes: 0.into(),
            misere: game
                .is_misere()
                .then(|| Tablebase::new(game, &Board::default()).ok())
                .flatten(),
        }
    }

    /// Whether every move of `game` is valued, with its distance, within a few seconds.
    pub fn is_quick(game: &TicTacToe) -> bool {
        game.cells().len() <= if game.is_misere() { Tablebase::MAX_CELLS } else { 25 }
    }

    /// The game that it solves.
    pub fn game(&self) -> &TicTacToe {
        &self.game
    }

    /// How many positions it has visited so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Who wins from `board`, and a move that is proved to win, or else to draw.
    pub fn value(&self, board: &Board, effort: Effort) -> (Proved, Option<Cell>) {
        if let Turn::Over(value) = self.game.turn(board, &()) {
            return (Outcome::finished(value).into(), None);
        }
        if let Some((table, outcome)) = self.misere.as_ref().map(|it| (it, it.solved(board))) {
            return (outcome.into(), table.best(board).next().filter(|_| outcome.value >= 0));
        }
        let mut fights = [Fight::attack(&self.game, board), Fight::defence(&self.game, board)];
        // A win answers both questions. The side that has just moved is a mark ahead or level.
        if self.is_behind(board) {
            fights.reverse();
        }
        let (mut proved, mut cell) = (Proved::NOTHING, None);
        for fight in fights {
            let Some(answer) = self.answer(fight, effort) else { continue };
            match (fight.attacker_moves_next, answer.attacker_wins) {
                (true, true) => return (Proved::value_alone(1), answer.cell),
                (false, true) => return (Proved::value_alone(-1), None),
                (true, false) => proved.upper = 0,
                (false, false) => (proved.lower, cell) = (0, answer.cell),
            }
        }
        proved.plies = (proved.value() == Some(0)).then(|| fights[0].plies.into());
        (proved, cell)
    }

    /// Who wins from `board`, and in how many plies.
    pub fn outcome(&self, board: &Board, effort: Effort) -> Proved {
        let (proved, _) = self.value(board, effort);
        let fight = match (proved.value(), proved.plies) {
            (Some(1), None) => Fight::attack(&self.game, board),
            (Some(-1), None) => Fight::defence(&self.game, board),
            _ => return proved,
        };
        let mover_makes_the_line = fight.attacker_moves_next != self.game.is_misere();
        for plies in (if mover_makes_the_line { 1 } else { 2 }..=fight.plies).step_by(2) {
            match self.answer(Fight { plies, ..fight }, effort) {
                Some(Answer { attacker_wins: false, .. }) => {}
                answer => return Proved { plies: answer.map(|_| plies.into()), ..proved },
            }
        }
        unreachable!("a win takes no more plies than there are cells")
    }

    pub(crate) fn answer(&self, fight: Fight, effort: Effort) -> Option<Answer> {
        Question::new(self, fight, effort).answer()
    }

    /// Whether the mover's lines are worth less than the opponent's, even after its best mark.
    fn is_behind(&self, board: &Board) -> bool {
        let lead = |cell| -OpenLines.evaluate(&self.game, &board.after(cell));
        let best = self.game.legal_cells(board).map(lead).max().unwrap_or(0);
        best + OpenLines.evaluate(&self.game, board) < 0
    }

    fn lines_through(&self, cell: Cell) -> &[u64] {
        &self.lines_through[cell.index()]
    }

    fn count(&self, nodes: u64) {
        let before = self.nodes.fetch_add(nodes, Relaxed);
        if before % NODES_BETWEEN_TRIMS + nodes >= NODES_BETWEEN_TRIMS {
            self.fights.trim(|fight| (fight.attacker | fight.defender).count_ones());
            self.blocking.trim();
        }
    }
}
