//! Othello. A start is 64 cells from a1 to h8, then the side to move.

mod files;
mod review;

use plywood_arena::Solver as MatchSolver;
use plywood_game::{Record, Side};
use plywood_othello::kernel::Kernel;
use plywood_othello::{Board, Move, Othello, Position, Square, with_kernel};
use plywood_othello_engine::{Goal, Resources, Solver};

use crate::batch::{Batched, Ply};
use crate::error::Error;
use crate::match_setup::Refereed;
use crate::observation::{Encoding, Observed, spread};
use crate::registered::{Level, Registered};
use crate::rules::RuleValues;
use crate::snapshot::{Cell, Grid, Totals};

impl Registered for Othello {
    const NAME: &str = "othello";
    const TITLE: &str = "Othello";
    const LEVELS: &[Level] = &[
        Level { name: "Beginner", player: "alphabeta:depth=1,eval=discs" },
        Level { name: "Casual", player: "alphabeta:depth=2,eval=squares" },
        Level { name: "Club", player: "engine:depth=2" },
        Level { name: "Expert", player: "engine:depth=6" },
        Level { name: "Master", player: "engine:time=2" },
    ];

    fn from_rules(_: &RuleValues) -> Result<Self, Error> {
        Ok(Othello)
    }

    fn set_up(&self, start: Option<&str>) -> Result<Record<Self>, Error> {
        let position = start.map_or(Ok(Position::START), str::parse);
        Ok(position.map_err(Error::start)?.record())
    }

    fn start_text(record: &Record<Self>) -> Option<String> {
        let start = Position::start_of(record);
        (start != Position::START).then(|| start.to_string())
    }

    fn position_text(record: &Record<Self>) -> String {
        Position::of(record).to_string()
    }

    fn actions(&self) -> Vec<Move> {
        Square::all().map(Move::Place).chain([Move::Pass]).collect()
    }

    fn grid(record: &Record<Self>) -> Grid {
        let position = Position::of(record);
        let cell = |square: Square| Cell::new(square.to_string(), position.disc(square));
        Grid { columns: 8, cells: Square::all().map(cell).collect() }
    }

    fn totals(record: &Record<Self>) -> Option<Totals> {
        let discs = |side| Position::of(record).discs(side).count().into();
        Some(Totals { black: discs(Side::Black), white: discs(Side::White) })
    }
}

impl Observed for Othello {
    const ENCODING: Option<Encoding<Self>> = Encoding::OF_PLANES;

    #[inline(always)]
    fn observe(&self, board: &Board, [own, other]: [&mut [i8]; 2]) {
        spread(&[board.mover().0], &mut own[..64]);
        spread(&[board.opponent().0], &mut other[..64]);
    }
}

impl Batched for Othello {
    fn make_plies<'a>(&self, plies: impl Iterator<Item = Ply<'a, Self>>) {
        with_kernel!(plywood_machine::Path::best(), |kernel| for ply in plies {
            make_ply(kernel, ply);
        });
    }
}

impl Refereed for Othello {
    const SOLVER: Option<fn(u32) -> MatchSolver<Self>> = Some(solver);

    fn whole_board(&self) -> f64 {
        64.0
    }
}

/// Solves positions that have `empties` or fewer.
fn solver(empties: u32) -> MatchSolver<Othello> {
    let mut solver = Solver::new(Resources::default());
    Box::new(move |record, stop| {
        let board = Some(*record.state()).filter(|board| board.empties() <= empties)?;
        let margin = solver.solve(board, Goal::Score, stop, |_| ()).bounds.exact()?;
        Some(record.mover().signed(margin).into())
    })
}

/// Passes and the end of the game are rare, and left to the rules.
#[inline(always)]
fn make_ply(kernel: impl Kernel, ply: Ply<Othello>) {
    let board = ply.slot.state;
    let Move::Place(square) = ply.mv else { return ply.make(&Othello) };
    let next = board.place(square, kernel.flips(board, square));
    let replies = kernel.moves(next);
    if replies.is_empty() {
        return ply.make(&Othello);
    }
    ply.slot.advance(ply.mv, next);
    spread(&[replies.0], &mut ply.legal[..64]);
    ply.legal[64] = false;
}
