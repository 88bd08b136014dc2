//! Tic-Tac-Toe on any board. A start is its cells by rows: `X`, `O`, and `.` for an empty one.

use std::time::Duration;

use plywood_game::{Notation, Player, Record};
use plywood_players::SpecError;
use plywood_tictactoe::{Board, Perfect, Size, TicTacToe};

use crate::batch::Batched;
use crate::error::Error;
use crate::formats::Filed;
use crate::match_setup::Refereed;
use crate::observation::{Encoding, Observed};
use crate::openings::HasOpenings;
use crate::registered::{Level, Registered};
use crate::review::Analysed;
use crate::rules::{Rule, RuleValues};
use crate::snapshot::{Cell, Grid};

const SIZE: Rule = Rule::new::<Size>("size", "SIZE", "the board, as 4, 4x3 or 4x4x4");
const K: Rule = Rule::new::<usize>("k", "N", "how many in a row win");
const MISERE: Rule = Rule::switch("misere", "true", "a line loses").implying("false");

impl Registered for TicTacToe {
    const NAME: &str = "tictactoe";
    const TITLE: &str = "Tic-Tac-Toe";
    const RULES: &[Rule] = &[SIZE, K, MISERE];
    const LEVELS: &[Level] = &[
        Level { name: "Beginner", player: "random" },
        Level { name: "Casual", player: "minimax:depth=2" },
        Level { name: "Perfect", player: "engine" },
    ];

    fn from_rules(values: &RuleValues) -> Result<Self, Error> {
        let size = SIZE.read(values)?.unwrap_or(TicTacToe::default().size());
        let k = K.read(values)?.unwrap_or(size.usual_k());
        let is_misere = MISERE.read(values)?.unwrap_or(false);
        Ok(TicTacToe::new(size, k).map_err(Error::unusable)?.with_misere(is_misere))
    }

    fn rule_values(&self) -> RuleValues {
        let misere = self.is_misere().then(|| MISERE.entry(true));
        [SIZE.entry(self.size()), K.entry(self.k())].into_iter().chain(misere).collect()
    }

    fn set_up(&self, start: Option<&str>) -> Result<Record<Self>, Error> {
        let board = start.map(|text| self.parse_position(text)).transpose();
        Ok(self.record_from(board.map_err(Error::start)?.unwrap_or_default()))
    }

    fn start_text(record: &Record<Self>) -> Option<String> {
        let start = &record.states()[0];
        (*start != Board::default()).then(|| record.game().write_position(start))
    }

    fn position_text(record: &Record<Self>) -> String {
        record.game().write_position(record.state())
    }

    fn actions(&self) -> Vec<Self::Move> {
        self.cells().collect()
    }

    fn grid(record: &Record<Self>) -> Grid {
        let game = record.game();
        let board = record.state();
        let is_winning = |cell| game.winning_cells(board).any(|winning| winning == cell);
        let draw = |cell| Cell {
            scores_for: board.owner(cell).filter(|_| is_winning(cell)),
            ..Cell::new(game.write_move(cell), board.owner(cell))
        };
        Grid { columns: game.size().columns, cells: game.cells().map(draw).collect() }
    }
}

impl Observed for TicTacToe {
    const ENCODING: Option<Encoding<Self>> = Encoding::OF_PLANES;

    fn observe(&self, board: &Board, planes: [&mut [i8]; 2]) {
        let mover = board.side_to_move();
        for cell in self.cells() {
            if let Some(owner) = board.owner(cell) {
                planes[usize::from(owner != mover)][cell.index()] = 1;
            }
        }
    }
}

impl Batched for TicTacToe {}

impl Analysed for TicTacToe {
    /// Values are shown as wins, draws and losses, so on a large board none is better than a guess.
    fn analyst(&self, _: usize, _: Duration) -> Result<Box<dyn Player<Self>>, SpecError> {
        Ok(Box::<Perfect>::default())
    }
}

impl Filed for TicTacToe {}

impl Refereed for TicTacToe {}

impl HasOpenings for TicTacToe {
    /// On 3x3 every first move draws, but most second moves lose.
    fn opening_plies(&self) -> usize {
        if self.cells().len() <= 9 { 1 } else { 2 }
    }
}
