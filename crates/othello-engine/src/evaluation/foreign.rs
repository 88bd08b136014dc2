//! Any [`Evaluator`], as the search's [`Evaluation`].

use std::sync::Arc;

use plywood_game::{Evaluator, Score, mix, rng};
use plywood_othello::kernel::Kernel;
use plywood_othello::{Board, Othello};
use rand::seq::IteratorRandom;

use super::{DISC, Evaluation, SURE_WIN, Sigmas};

/// The random games on whose positions an evaluator is tried.
const PROBE_GAMES: u64 = 4;
/// An evaluator whose values pass this many of its points does not count in discs.
const MOST_DISCS: f64 = 128.0;
/// Such a one is scaled down so that the largest value seen is this, which leaves room for larger.
const SHRUNK_DISCS: f64 = 48.0;

#[derive(Clone)]
pub struct Foreign {
    evaluator: Arc<dyn Evaluator<Othello>>,
    /// The search's units for each of the evaluator's.
    scale: f64,
    /// A hash of some of its values.
    pub fingerprint: u64,
}

impl Foreign {
    pub fn new(evaluator: Arc<dyn Evaluator<Othello>>) -> Self {
        let boards = (0..PROBE_GAMES).flat_map(random_game);
        let values: Vec<_> = boards.map(|board| evaluator.evaluate(&Othello, &board)).collect();
        let units = f64::from(evaluator.units_per_point().max(1));
        let largest = values.iter().fold(0.0, |most, &value| f64::from(value).abs().max(most));
        let is_in_range = largest <= MOST_DISCS * units;
        let discs_per_unit = if is_in_range { units.recip() } else { SHRUNK_DISCS / largest };
        let fingerprint = values.iter().fold(0, |hash, &value| mix(hash ^ value as u64));
        Self { evaluator, scale: discs_per_unit * f64::from(DISC), fingerprint }
    }

    pub fn counts_discs(&self) -> bool {
        self.evaluator.counts_points()
    }
}

/// The positions of a game up to its first pass.
fn random_game(seed: u64) -> impl Iterator<Item = Board> {
    let mut rng = rng(seed);
    let next = move |board: &Board| Some(board.play(board.moves().into_iter().choose(&mut rng)?));
    std::iter::successors(Some(Board::START), next).filter(|board| !board.moves().is_empty())
}

impl Evaluation for Foreign {
    type State = ();

    /// A forest or a convolution takes tens of microseconds for a value.
    const POLL_INTERVAL: u64 = 32;
    const IS_CACHED: bool = true;

    /// An evaluator need know only positions in which the mover has a move.
    fn value(&self, kernel: impl Kernel, _: &(), board: Board) -> Score {
        let value_of = |board| self.scale * f64::from(self.evaluator.evaluate(&Othello, &board));
        let value = if !kernel.moves(board).is_empty() {
            value_of(board)
        } else if !kernel.moves(board.pass()).is_empty() {
            -value_of(board.pass())
        } else {
            f64::from(DISC * board.final_margin())
        };
        (value as Score / 2 * 2).clamp(-SURE_WIN, SURE_WIN)
    }

    fn sigmas(&self) -> Option<&Sigmas> {
        None
    }
}
