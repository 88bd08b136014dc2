//! Solves boards of up to 25 cells by search.
//!
//! The search answers one question: can the attacker force a line within so many of its moves? A
//! position is drawn if neither side can, and otherwise the fewest moves give its distance. Most
//! of the tree is never visited, because the [`Prospects`] of a position settle it or leave only a
//! few moves worth trying. None of that holds in misère, which a [`Tablebase`] solves.

mod prospects;

use plywood_game::{Game, Symmetry, Turn};
use rustc_hash::FxHashMap;

use self::prospects::{Fight, Prospects, Role};
use crate::{Board, Error, Outcome, Solution, Tablebase, TicTacToe};

/// With more marks than this, mirror images meet too seldom to be worth looking for.
const MAX_MARKS_FOR_SYMMETRY: u32 = 6;

/// Past this many positions (about 70 MB), the memory starts afresh at the next question.
const MAX_REMEMBERED: usize = 3_000_000;

/// Finds the outcome of any position of one game, and remembers what it has proved.
///
/// ```
/// use plywood_tictactoe::{Board, Solver, TicTacToe};
///
/// let game = TicTacToe::new("4x3".parse()?, 3)?;
/// assert_eq!(Solver::new(&game)?.outcome(&Board::default()).to_string(), "wins in 7");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    game: TicTacToe,
    lines: Vec<u64>,
    proofs: FxHashMap<u64, Proof>,
    misere: Option<Tablebase>,
}

/// What is known of how many moves the attacker needs.
#[derive(Clone, Copy, Debug)]
struct Proof {
    too_few: u8,
    enough: u8,
}

impl Solver {
    /// The largest board that is solved.
    pub(crate) const MAX_CELLS: usize = 25;

    /// Whether `game` can be solved. Misère has the limit of a [`Tablebase`].
    pub fn reaches(game: &TicTacToe) -> bool {
        game.cells().len() <= if game.is_misere() { Tablebase::MAX_CELLS } else { Self::MAX_CELLS }
    }

    /// A solver for `game`.
    pub fn new(game: &TicTacToe) -> Result<Self, Error> {
        let misere =
            game.is_misere().then(|| Tablebase::new(game, &Board::default())).transpose()?;
        game.check_reach(Self::MAX_CELLS)?;
        let lines = game.lines().collect();
        Ok(Self { game: *game, lines, proofs: FxHashMap::default(), misere })
    }

    /// The game that it solves.
    pub fn game(&self) -> &TicTacToe {
        &self.game
    }

    /// How the game ends from `board`.
    pub fn outcome(&mut self, board: &Board) -> Outcome {
        if let Turn::Over(value) = self.game.turn(board, &()) {
            return Outcome::finished(value);
        }
        if let Some(table) = &self.misere {
            return table.outcome(board).expect("every position follows from the empty board");
        }
        if self.proofs.len() > MAX_REMEMBERED {
            self.proofs.clear();
        }
        let Board { mover, opponent } = *board;
        let empty = self.game.empty_cells(board).count_ones();
        let attack = Fight { attacker: mover, defender: opponent, turn: Role::Attacker };
        let defence = Fight { attacker: opponent, defender: mover, turn: Role::Defender };
        if let Some(moves) = self.fewest_moves(attack, empty.div_ceil(2)) {
            Outcome { value: 1, plies: 2 * moves - 1 }
        } else if let Some(moves) = self.fewest_moves(defence, empty / 2) {
            Outcome { value: -1, plies: 2 * moves }
        } else {
            Outcome { value: 0, plies: empty }
        }
    }

    /// The outcome of each move from `board`.
    pub fn solution(&mut self, board: &Board) -> Solution {
        Solution::by(&self.game.clone(), board, |next| self.outcome(next))
    }

    fn fewest_moves(&mut self, fight: Fight, most: u32) -> Option<u32> {
        if !self.attacker_wins(fight, most) {
            return None;
        }
        (1..=most).find(|&moves| self.attacker_wins(fight, moves))
    }

    fn attacker_wins(&mut self, fight: Fight, moves: u32) -> bool {
        let prospects = Prospects::new(&self.lines, fight, moves);
        if let Some(wins) = prospects.plain_result() {
            return wins;
        }
        let key = self.key(fight);
        let mut proof = *self.proofs.get(&key).unwrap_or(&Proof { too_few: 0, enough: u8::MAX });
        if moves <= proof.too_few.into() || moves >= proof.enough.into() {
            return moves >= proof.enough.into();
        }
        let mut cells = prospects.cells_worth_trying();
        let wins = match fight.turn {
            Role::Attacker => cells.any(|cell| self.attacker_wins(fight.after(cell), moves - 1)),
            Role::Defender => cells.all(|cell| self.attacker_wins(fight.after(cell), moves)),
        };
        if wins {
            proof.enough = moves as u8;
        } else {
            proof.too_few = moves as u8;
        }
        self.proofs.insert(key, proof);
        wins
    }

    /// The marks and the turn, whole, so that keys never collide.
    fn key(&self, Fight { attacker, defender, turn }: Fight) -> u64 {
        let pack = |attacker: u64, defender: u64| attacker << 32 | defender << 1 | turn as u64;
        let is_early = (attacker | defender).count_ones() <= MAX_MARKS_FOR_SYMMETRY;
        let symmetries = if is_early { self.game.symmetries() } else { 1 };
        let image = |marks, symmetry| self.game.transform_marks(marks, symmetry);
        (1..symmetries)
            .map(|symmetry| pack(image(attacker, symmetry), image(defender, symmetry)))
            .fold(pack(attacker, defender), Ord::min)
    }
}
