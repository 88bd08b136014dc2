//! Gumbel's search at the root: sequential halving among the likeliest moves.
//!
//! The search is divided into rounds. In each the candidates get equal visits, and the worse half
//! drops out. Who is left follows from the tree and from how far the search has come, so threads need
//! share nothing else, and a clock serves as well as a count.

use arrayvec::ArrayVec;
use plywood_game::Rng;
use rand::Rng as _;

use super::node::{Node, Proof};
use super::selection::Rule;

const MAX_CANDIDATES: usize = 16;
/// Fewer simulations than this for each candidate would leave none for the later rounds.
const SIMULATIONS_PER_CANDIDATE: u64 = 4;

/// Some of the candidates, by their places among the root's children.
pub type Places = ArrayVec<usize, MAX_CANDIDATES>;

#[derive(Clone, Debug)]
pub struct Halving {
    rule: Rule,
    /// The place of each of the root's children and its logit with noise, the highest first.
    logits: Vec<(usize, f32)>,
    candidates: usize,
}

impl Halving {
    /// With a `noise` of 1 the candidates are a draw from the prior, and with 0 its likeliest.
    pub fn new(rule: Rule, children: &[Node], simulations: u64, noise: f32, rng: &mut Rng) -> Self {
        let mut gumbel = || -(-rng.random::<f32>().max(f32::MIN_POSITIVE).ln()).ln();
        let logits = children.iter().map(|child| child.probability().ln() + noise * gumbel());
        let mut logits = Vec::from_iter(logits.enumerate());
        logits.sort_unstable_by(|one, other| other.1.total_cmp(&one.1));
        let candidates = (simulations / SIMULATIONS_PER_CANDIDATE).clamp(2, MAX_CANDIDATES as u64);
        Self { rule, logits, candidates: (candidates as usize).min(children.len()) }
    }

    /// The round in which this share of the search is `done`.
    #[inline]
    pub fn round(&self, done: f32) -> u32 {
        let rounds = self.candidates.next_power_of_two().ilog2();
        ((done * rounds as f32) as u32).min(rounds)
    }

    /// The children to visit next, the first last: those in the `round` that have the fewest visits.
    pub fn due(&self, root: &Node, children: &[Node], round: u32) -> Places {
        let mut left = self.ranked(root, children);
        left.truncate(self.candidates.div_ceil(1 << round).max(2));
        let visits = left.iter().map(|&place| (place, children[place].visits()));
        let visits = ArrayVec::<_, MAX_CANDIDATES>::from_iter(visits);
        let fewest = visits.iter().map(|it| it.1).min();
        visits.iter().rev().filter(|it| Some(it.1) == fewest).map(|it| it.0).collect()
    }

    /// The child to play, unless every one is proved to lose.
    pub fn best(&self, root: &Node, children: &[Node]) -> Option<usize> {
        self.ranked(root, children).first().copied()
    }

    /// The prior of each child, improved by what the search has found. One that it has not tried is
    /// taken to be as good as the prior expects of those that it has, but for a proved win: that
    /// ends the search at once, and says nothing for the others.
    pub fn improved_policy(&self, root: &Node, children: &[Node]) -> Vec<f32> {
        let is_won = children.iter().any(|child| child.proof() == Some(Proof::Win));
        let expected = if is_won { 0.0 } else { self.expected(root, children) };
        let sharpness = sharpness(children);
        let logit = |child: &Node| {
            child.probability().ln()
                + sharpness * self.rule.utility(root, child).unwrap_or(expected)
        };
        let mut policy = Vec::from_iter(children.iter().map(logit));
        softmax(&mut policy);
        policy
    }

    fn expected(&self, root: &Node, children: &[Node]) -> f32 {
        let (mut total, mut weight) = (0.0, f32::MIN_POSITIVE);
        for child in children {
            if let Some(utility) = self.rule.utility(root, child) {
                total += child.probability() * utility;
                weight += child.probability();
            }
        }
        total / weight
    }

    /// The places of the candidates, the best first. One that is proved to lose makes way for another.
    fn ranked(&self, root: &Node, children: &[Node]) -> Places {
        let sharpness = sharpness(children);
        let playable = self.logits.iter().filter(|it| children[it.0].proof() != Some(Proof::Loss));
        let merit = |&(place, logit): &(usize, f32)| {
            (place, logit + sharpness * self.rule.utility(root, &children[place]).unwrap_or(0.0))
        };
        let mut merits: ArrayVec<_, MAX_CANDIDATES> =
            playable.take(self.candidates).map(merit).collect();
        merits.sort_by(|one, other| other.1.total_cmp(&one.1));
        merits.iter().map(|&(place, _)| place).collect()
    }
}

/// The logits that a unit of utility is worth. The more visits, the less the prior counts.
fn sharpness(children: &[Node]) -> f32 {
    0.9 * (50.0 + children.iter().map(Node::visits).max().unwrap_or(0) as f32)
}

/// Turns logits into probabilities, none of which is quite 0.
pub fn softmax(logits: &mut [f32]) {
    const LEAST_LOGIT: f32 = -20.0;
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - highest).max(LEAST_LOGIT).exp());
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|weight| *weight /= total);
}
