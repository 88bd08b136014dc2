//! Measuring the [`Sigmas`] of an evaluation, by searching held-out positions to many depths.

use plywood_game::Stop;
use plywood_othello::Board;
use plywood_othello_eval::{Evaluation, Observation, Sigmas, discs};
use rayon::prelude::*;

use crate::root::Root;
use crate::search::{Certainty, Effort, INFINITY, Limits, Searcher, probe_depth};
use crate::{Resources, stages};

/// Up to here a depth is measured even where the engine would solve instead.
const MIN_DEEPEST: u32 = 8;
/// Solving starts above the empties that the endgame code searches with no ProbCut.
const MIN_SOLVED: u32 = 13;
const MAX_EMPTIES: u32 = 54;
/// Measuring takes one held-out position in so many, which keeps it quicker than the training.
const MEASURED_SHARE: usize = 80;
/// Fewer positions than this say too little about a sigma.
const MIN_MEASURED: usize = 8;
/// A lead this large is decided, and values behave otherwise there than in close games.
const DECIDED: f32 = 32.0;
const HASH_MIB: usize = 8;

/// How far the searches go.
#[derive(Clone, Copy)]
pub struct Reach {
    /// The maximum depth in the midgame.
    pub depth: u32,
    /// Whether they prune, by the sigmas that the evaluation has so far.
    pub is_selective: bool,
    /// The most empties that are solved.
    pub solved: u32,
    /// The most positions for a number of empties.
    pub positions: usize,
}

/// Fits the formula to searches of `samples`, which are boards with their scores, unless `stop` is
/// requested.
pub fn measure_sigmas(
    evaluation: &Evaluation,
    samples: impl Iterator<Item = (Board, f32)> + Clone,
    reach: Reach,
    stop: &Stop,
) -> Option<Sigmas> {
    let mut observations = Vec::new();
    for empties in (MIN_SOLVED..=reach.solved).chain((reach.solved + 3..=MAX_EMPTIES).step_by(3)) {
        let is_close =
            |&(board, score): &(Board, f32)| board.empties() == empties && score.abs() < DECIDED;
        let chosen = samples.clone().filter(is_close).step_by(MEASURED_SHARE).take(reach.positions);
        let boards: Vec<_> = chosen.map(|(board, _)| board).collect();
        if boards.len() < MIN_MEASURED {
            continue;
        }
        let new_searcher =
            || Searcher::new(Resources { hash_mib: HASH_MIB, ..Resources::default() });
        let search = |searcher: &mut _, board| values(searcher, evaluation, board, reach, stop);
        let values: Vec<_> =
            boards.into_par_iter().map_init(new_searcher, search).collect::<Option<_>>()?;
        for (place, &(deep, _)) in values[0].iter().enumerate().skip(2) {
            // These are the pairs that ProbCut compares.
            for shallow in [0, probe_depth(deep, deep == empties)] {
                let gaps = values.iter().map(|values| values[place].1 - values[shallow as usize].1);
                let variance = gaps.map(|gap| gap * gap).sum::<f32>() / values.len() as f32;
                observations.push(Observation {
                    empties,
                    shallow,
                    deep,
                    sigma: variance.sqrt().max(0.1),
                });
            }
        }
    }
    Some(Sigmas::fit(&observations))
}

/// The value in discs at each depth from 0, and then at the end if that is near.
fn values(
    searcher: &mut Searcher,
    evaluation: &Evaluation,
    board: Board,
    reach: Reach,
    stop: &Stop,
) -> Option<Vec<(u32, f32)>> {
    let empties = board.empties();
    let deepest = reach.depth.min(empties.saturating_sub(stages::END_IN_SIGHT).max(MIN_DEEPEST));
    let certainty = if reach.is_selective { Certainty::Likely } else { Certainty::Exact };
    let in_discs = |value| discs(value) as f32;
    searcher.clear();
    searcher.run(evaluation, Limits::until(stop), |search| {
        let mut values = Vec::new();
        for depth in 0..=deepest {
            let value = search.value(board, Effort { depth, certainty }, (-INFINITY, INFINITY));
            values.push((depth, in_discs(value.ok()?)));
        }
        if empties <= reach.solved {
            let mut root = Root::new(search, board, 1)?;
            root.run(search, &stages::to_the_end(empties, Certainty::Exact)).ok()?;
            values.push((empties, in_discs(root.best().value)));
        }
        Some(values)
    })
}
