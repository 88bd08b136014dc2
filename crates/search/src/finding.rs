use plywood_game::{Candidate, Evaluator, Game, PlayerError, Record, Value, rng, substream};
use rand::seq::SliceRandom;

use crate::Worth;

/// A move, and what a search found out about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding<M> {
    /// The move.
    pub mv: M,
    /// What it is worth to the side that plays it; nothing is known at depth 0.
    pub worth: Worth,
    /// Whether the worth rests on finished games alone, so that no deeper search can change it.
    pub proved: bool,
    /// How many plies deep the search was, this move included.
    pub depth: u32,
    /// How many positions the whole search visited, the root not counted.
    pub nodes: u64,
    /// As much as is known of the best play after the move.
    pub continuation: Vec<M>,
}

impl<M> Finding<M> {
    pub(crate) fn unsearched(mv: M) -> Self {
        let worth = Worth::evaluated(0);
        Self { mv, worth, proved: false, depth: 0, nodes: 0, continuation: Vec::new() }
    }

    pub(crate) fn into_candidate<G: Game<Move = M>>(
        self,
        evaluator: &impl Evaluator<G>,
    ) -> Candidate<M> {
        let Self { mv, worth, proved, depth, nodes, continuation } = self;
        let evaluation = f64::from(worth.score()) / f64::from(evaluator.units_per_point());
        let value = match worth.decisive_margin() {
            _ if proved => Value::Exact(G::points(worth.score())),
            Some(margin) => Value::Estimate(G::points(margin)),
            None if evaluator.counts_points() => Value::Estimate(evaluation),
            None => Value::Heuristic(evaluation),
        };
        Candidate {
            mv,
            value: (depth > 0).then_some(value),
            continuation,
            depth,
            nodes,
            prior: None,
        }
    }
}

/// The legal moves in an order that depends only on `seed` and the position. A search takes the
/// first of equally good moves, so this is what varies its games.
pub(crate) fn shuffled_moves<G: Game>(record: &Record<G>, seed: u64) -> Vec<Finding<G::Move>> {
    let mut moves: Vec<_> = record.legal_moves().map(Finding::unsearched).collect();
    moves.shuffle(&mut rng(substream(seed, record.game().key(record.state()))));
    moves
}

pub(crate) fn game_over() -> PlayerError {
    PlayerError::new("was asked to move in a finished game")
}
