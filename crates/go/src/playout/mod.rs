//! Games played at random, as fast as possible.
//!
//! A playout runs on a [`Goban`], which keeps every string's liberties up to date as stones come
//! and go. Nobody fills an eye of their own or commits suicide, so the moves run out. To save
//! time only simple ko is enforced, whatever the rules; a limit on the length ends longer cycles.
//!
//! A playout is compiled whole for the processor's [`Path`], so all that a move calls is inlined.

mod goban;
mod layout;
mod shape;
mod tables;

use plywood_game::{Game, Playout, Rng, Score};
use plywood_machine::Path;
use rand::seq::IndexedRandom;

use crate::{Go, History, Move, Moves, Point, Position, Size};
pub use goban::Goban;
pub use shape::{Neighbor, Shape};

/// Evaluates an expression with a constant for the fewest words of a [`Goban`] that holds a size.
///
/// ```
/// assert_eq!(plywood_go::with_goban_words!("13".parse()?, |WORDS| WORDS), 3);
/// # Ok::<(), plywood_game::NotationError>(())
/// ```
#[macro_export]
macro_rules! with_goban_words {
    ($size:expr, |$words:ident| $work:expr) => {{
        let size = $size;
        if $crate::playout::Goban::<2>::holds(size) {
            const $words: usize = 2;
            $work
        } else if $crate::playout::Goban::<3>::holds(size) {
            const $words: usize = 3;
            $work
        } else {
            const $words: usize = 6;
            $work
        }
    }};
}

impl Playout for Go {
    /// A legal point that is no eye of the mover's, or a pass if there is none. Where the ko rule
    /// lets captures go round for ever, a player with nothing but captures may pass too.
    fn random_move(&self, position: &Position, moves: Moves, rng: &mut Rng) -> Move {
        let board = &position.board;
        let mover = position.mover;
        let points = moves.points().filter(|&point| !Shape::around(board, point).is_eye(mover));
        let captures =
            |point: Point| board.place(mover, point).stones(!mover) != board.stones(!mover);
        let may_cycle = !self.rules().ko.is_superko() && points.clone().all(captures);
        let choices: arrayvec::ArrayVec<Move, { Size::MAX_AREA + 1 }> =
            points.map(Move::Place).chain(may_cycle.then_some(Move::Pass)).collect();
        choices.choose(rng).copied().unwrap_or(Move::Pass)
    }

    fn play_out(&self, position: &Position, history: &mut History, rng: &mut Rng) -> Score {
        let path = Path::best();
        let lead =
            with_goban_words!(self.size(), |WORDS| play_uniformly::<WORDS>(path, position, rng));
        let points = lead - self.rules().set.compensation(history.handicap) as Score;
        position.mover.signed(Self::UNITS_PER_POINT * points - self.rules().komi.halves())
    }
}

/// Black's area less White's at the end.
fn play_uniformly<const WORDS: usize>(path: Path, position: &Position, rng: &mut Rng) -> i32 {
    path.enter(
        #[inline(always)]
        || {
            let mut goban = Goban::<WORDS>::new(position);
            while !goban.is_over() {
                match goban.random_point(rng, sensible) {
                    Some(point) => _ = goban.place(point),
                    None => goban.pass(),
                }
            }
            let [black, white] = goban.areas();
            black.len() as i32 - white.len() as i32
        },
    )
}

#[inline(always)]
fn sensible<const WORDS: usize>(goban: &Goban<WORDS>, point: Point) -> Option<Point> {
    goban.is_sensible(point).then_some(point)
}

#[cfg(test)]
mod tests;
