//! Any evaluation, chosen at run time.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use plywood_game::{Evaluator, Score, mix, rng};
use plywood_othello::{Board, Othello};
use rand::seq::IteratorRandom;

use crate::{DISC, Discs, Network, Patterns, SURE_WIN, Sigmas, Squares};

/// The random games on whose positions an evaluator is tried.
const PROBE_GAMES: u64 = 4;
/// An evaluator whose values pass this many of its points does not count in discs.
const MAX_DISCS: f64 = 128.0;
/// Such a one is scaled down so that the largest value seen is this, which leaves room for larger.
const SHRUNK_DISCS: f64 = 48.0;

/// Any Othello [`Evaluator`]. The default is the built-in [`Network`]. A clone shares its weights.
#[derive(Clone)]
pub struct Evaluation {
    evaluator: Arc<dyn AnyEvaluator>,
    /// The engine's units for each of the evaluator's.
    scale: f64,
}

trait AnyEvaluator: Evaluator<Othello> + Any {}

impl<E: Evaluator<Othello> + Any> AnyEvaluator for E {}

impl Evaluation {
    /// Wraps an evaluator, which need know only positions in which the mover has a move.
    pub fn new(evaluator: impl Evaluator<Othello> + 'static) -> Self {
        let units = f64::from(evaluator.units_per_point().max(1));
        let largest = probe(&evaluator).fold(0.0, |most, value| f64::from(value).abs().max(most));
        let is_in_range = largest <= MAX_DISCS * units;
        let discs_per_unit = if is_in_range { units.recip() } else { SHRUNK_DISCS / largest };
        Self { evaluator: Arc::new(evaluator), scale: discs_per_unit * f64::from(DISC) }
    }

    /// The evaluator, if it is an `E`.
    pub fn get<E: Evaluator<Othello> + 'static>(&self) -> Option<&E> {
        (&*self.evaluator as &dyn Any).downcast_ref()
    }

    /// How good `board` is for the mover, in discs or on a scale of its own.
    ///
    /// `discs` and `squares` are formulas for any board. For the others a forced pass is made
    /// first, and a finished game gets its margin.
    pub fn discs(&self, board: Board) -> f64 {
        let units = f64::from(self.units_per_point());
        if self.get::<Discs>().is_some() || self.get::<Squares>().is_some() {
            return f64::from(self.evaluate(&Othello, &board)) / units;
        }
        self.after_any_pass(board).map_or(board.final_margin().into(), |value| value / units)
    }

    /// The value in the engine's units: even, and within ±[`SURE_WIN`].
    pub fn search_value(&self, board: Board) -> Score {
        let value = self.after_any_pass(board).map(|value| (self.scale * value) as Score);
        (value.unwrap_or_else(|| DISC * board.final_margin()) / 2 * 2).clamp(-SURE_WIN, SURE_WIN)
    }

    /// How far deep values stray from shallow ones. Where that is not known, nothing is pruned.
    pub fn sigmas(&self) -> Option<&Sigmas> {
        self.get().map(Network::sigmas).or(self.get().map(Patterns::sigmas))
    }

    /// A hash that tells this evaluation from others.
    pub fn fingerprint(&self) -> u64 {
        let of_network = self.get().map(|network: &Network| network.checksum().into());
        let of_weights = of_network.or_else(|| self.get().map(Patterns::fingerprint));
        of_weights.unwrap_or_else(|| probe(self).fold(0, |hash, value| mix(hash ^ value as u64)))
    }

    /// None if the game is over.
    fn after_any_pass(&self, board: Board) -> Option<f64> {
        let value = |board: Board| {
            (!board.moves().is_empty()).then(|| f64::from(self.evaluate(&Othello, &board)))
        };
        value(board).or_else(|| value(board.pass()).map(|value| 0.0 - value))
    }
}

/// The values of some random games, each up to its first pass.
fn probe(evaluator: &impl Evaluator<Othello>) -> impl Iterator<Item = Score> {
    let game = |seed| {
        let mut rng = rng(seed);
        let next =
            move |board: &Board| Some(board.play(board.moves().into_iter().choose(&mut rng)?));
        std::iter::successors(Some(Board::START), next).filter(|board| !board.moves().is_empty())
    };
    (0..PROBE_GAMES).flat_map(game).map(|board| evaluator.evaluate(&Othello, &board))
}

impl From<Arc<Network>> for Evaluation {
    fn from(evaluator: Arc<Network>) -> Self {
        Self { evaluator, scale: 1.0 }
    }
}

impl From<Arc<Patterns>> for Evaluation {
    fn from(evaluator: Arc<Patterns>) -> Self {
        Self { evaluator, scale: 1.0 }
    }
}

impl Evaluator<Othello> for Evaluation {
    #[inline]
    fn evaluate(&self, game: &Othello, board: &Board) -> Score {
        self.evaluator.evaluate(game, board)
    }

    fn units_per_point(&self) -> Score {
        self.evaluator.units_per_point()
    }

    fn counts_points(&self) -> bool {
        self.evaluator.counts_points()
    }
}

impl fmt::Debug for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Evaluation").finish_non_exhaustive()
    }
}
