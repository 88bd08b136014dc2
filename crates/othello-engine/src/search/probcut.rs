//! Multi-ProbCut: a shallow search that lands far enough from the threshold spares the deep one.
//!
//! How far is enough depends on *sigma*, the standard deviation of the deep value about the
//! shallow one, which is measured for each set of weights.

use plywood_game::Score;
use plywood_othello::kernel::Kernel;
use plywood_othello_eval::DISC;

use super::node::Node;
use super::static_eval::StaticEval;
use super::worker::Worker;
use super::{Certainty, Effort, Halted};

/// How ProbCut uses the static value.
struct StaticShares {
    /// It cuts with no probe at so many of its own margins from the threshold.
    outright: f32,
    /// The same where the probe would be no search at all.
    shallow: f32,
    /// A probe is wasted unless it already leans the probe's way, by this share of the margin.
    leaning: f32,
}

/// These come from SPSA on games.
const MIDGAME: StaticShares = StaticShares { outright: 2.8, shallow: 1.2, leaning: 0.7 };
/// These gave the solver the fewest nodes.
const TO_THE_END: StaticShares = StaticShares { outright: 2.0, shallow: 1.0, leaning: 0.25 };

impl Certainty {
    /// How many sigmas off a shallow value must be: right 84, 93 and 98 times in 100.
    fn sigmas(self) -> Option<f32> {
        match self {
            Certainty::Rough => Some(1.0),
            Certainty::Likely => Some(1.5),
            Certainty::Safe => Some(2.0),
            Certainty::Exact => None,
        }
    }
}

/// The depth of the shallow search: about 2/5 of the deep one's, or half of the way to the last
/// eight squares. It has the deep one's parity, since whoever moves last looks better than they are.
pub(crate) fn probe_depth(depth: u32, to_the_end: bool) -> u32 {
    let pairs = if to_the_end { depth.saturating_sub(8) / 4 } else { depth / 5 };
    2 * pairs + depth % 2
}

impl<K: Kernel, E: StaticEval> Worker<'_, K, E> {
    /// A bound on the likely side of `threshold`, if the other side is unlikely enough.
    #[inline(always)]
    pub(super) fn probcut(
        &mut self,
        node: &Node<E>,
        effort: Effort,
        threshold: Score,
    ) -> Result<Option<Score>, Halted> {
        let Some(confidence) = effort.certainty.sigmas() else { return Ok(None) };
        let Some(sigmas) = self.evaluation.sigmas() else { return Ok(None) };
        let empties = node.board.empties();
        let to_the_end = effort.depth == empties;
        let shares = if to_the_end { TO_THE_END } else { MIDGAME };
        let probe = Effort { depth: probe_depth(effort.depth, to_the_end), ..effort };
        let margin_at = |shallow, share: f32| {
            let sigma = sigmas.between(empties, shallow, effort.depth);
            (share * confidence * sigma * DISC as f32) as Score & !1
        };
        let lead = self.evaluate(node) - threshold;
        let side = lead.signum();
        let is_cut = if probe.depth == 0 {
            lead.abs() > margin_at(0, shares.shallow)
        } else if lead.abs() > margin_at(0, shares.outright) {
            true
        } else {
            let probe_threshold = threshold + side * margin_at(probe.depth, 1.0);
            lead.abs() > margin_at(probe.depth, shares.leaning)
                && probe_threshold.abs() < 64 * DISC
                && side * (self.scout(node, probe, probe_threshold)?.value - probe_threshold) > 0
        };
        Ok(is_cut.then_some(threshold + side))
    }

    /// The same one ply from the leaves, where the static value is the only probe (futility pruning).
    #[inline(always)]
    pub(super) fn futility_cut(
        &mut self,
        node: &Node<E>,
        certainty: Certainty,
        threshold: Score,
    ) -> Option<Score> {
        let sigma = self.evaluation.sigmas()?.between(node.board.empties(), 0, 1);
        let margin = (certainty.sigmas()? * sigma * DISC as f32) as Score;
        let lead = self.evaluate(node) - threshold;
        (lead.abs() > margin).then_some(threshold + lead.signum())
    }
}
