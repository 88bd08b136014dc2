//! Balanced openings for matches.

use std::collections::HashSet;

use plywood_game::{Record, Rng, rng};
use plywood_othello::{Board, Move, Othello};
use plywood_othello_eval::{Evaluation, discs};
use rand::seq::IteratorRandom;
use rayon::prelude::*;

use crate::root::Root;
use crate::search::{Limits, Searcher};
use crate::stages;

/// Which openings to make.
#[derive(Clone, Copy, Debug)]
pub struct OpeningOptions {
    /// How many moves each has, up to [`MAX_PLIES`](Self::MAX_PLIES).
    pub plies: u32,
    /// The depth of the search that judges them, up to [`MAX_DEPTH`](Self::MAX_DEPTH).
    pub depth: u32,
    /// The most discs by which either side may be ahead.
    pub margin: f64,
    /// Where the random moves come from.
    pub seed: u64,
}

impl OpeningOptions {
    /// The longest opening.
    pub const MAX_PLIES: u32 = 30;
    /// The deepest judgement, which still stops short of the end of the game.
    pub const MAX_DEPTH: u32 = 24;
}

impl Default for OpeningOptions {
    fn default() -> Self {
        Self { plies: 8, depth: 12, margin: 2.0, seed: 1 }
    }
}

const BATCH: usize = 256;
/// When so many random openings in a row are old or lopsided, there are as good as none left.
const MAX_VAIN_TRIES: usize = 200 * BATCH;
/// A shallower search that is this many discs further off is trusted to reject an opening.
const SHALLOW_SLACK: f64 = 2.5;

/// Random openings that are about even, no two with the same position or its image, until there
/// are as good as none left. They are judged on rayon's threads.
pub fn balanced_openings(
    evaluation: Evaluation,
    options: OpeningOptions,
) -> impl Iterator<Item = Record<Othello>> {
    let mut rng = rng(options.seed);
    let mut seen = HashSet::new();
    let batch = move || {
        (0..MAX_VAIN_TRIES / BATCH).find_map(|_| {
            let random = (0..BATCH).filter_map(|_| random_opening(options.plies, &mut rng));
            let new: Vec<_> =
                random.filter(|opening| seen.insert(opening.state().canonical())).collect();
            let judge = |searcher: &mut _, opening: Record<Othello>| {
                is_balanced(searcher, &evaluation, *opening.state(), options).then_some(opening)
            };
            let balanced: Vec<_> =
                new.into_par_iter().map_init(Searcher::small, judge).flatten().collect();
            (!balanced.is_empty()).then_some(balanced)
        })
    };
    std::iter::from_fn(batch).flatten()
}

fn random_opening(plies: u32, rng: &mut Rng) -> Option<Record<Othello>> {
    let mut record = Record::new(Othello);
    for ply in 0..plies.min(OpeningOptions::MAX_PLIES) {
        // The four first moves are images of each other, and players write them all as f5.
        let square = if ply == 0 {
            "f5".parse().ok()
        } else {
            record.state().moves().into_iter().choose(rng)
        };
        record.play(Move::Place(square?));
    }
    Some(record)
}

fn is_balanced(
    searcher: &mut Searcher,
    evaluation: &Evaluation,
    board: Board,
    options: OpeningOptions,
) -> bool {
    searcher.clear();
    searcher.run(evaluation, Limits::default(), |search| {
        let Some(mut root) = Root::new(search, board, 1) else { return false };
        let depth = options.depth.clamp(1, OpeningOptions::MAX_DEPTH);
        stages::to_depth(depth).into_iter().all(|effort| {
            let slack = if effort.depth < depth { SHALLOW_SLACK } else { 0.0 };
            root.deepen(search, effort).is_ok()
                && discs(root.best().value.abs()) <= options.margin + slack
        })
    })
}
