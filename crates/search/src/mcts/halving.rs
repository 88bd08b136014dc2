//! Gumbel's search at the root: sequential halving among the likeliest moves.
//!
//! The search is divided into rounds. In each the candidates get equal visits, and the worse half
//! drops out. Who is left follows from the tree and from how far the search has come, so threads need
//! share nothing else, and a clock serves as well as a count.

use plywood_game::Rng;
use rand::Rng as _;

use super::node::{Node, Proof};
use super::selection::Rule;

const MAX_CANDIDATES: u64 = 16;
/// Fewer simulations than this for each candidate would leave none for the later rounds.
const SIMULATIONS_PER_CANDIDATE: u64 = 4;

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
        let candidates = (simulations / SIMULATIONS_PER_CANDIDATE).clamp(2, MAX_CANDIDATES);
        Self { rule, logits, candidates: (candidates as usize).min(children.len()) }
    }

    /// The child to visit when this share of the search is `done`.
    pub fn next(&self, root: &Node, children: &[Node], done: f32) -> usize {
        let rounds = self.candidates.next_power_of_two().ilog2();
        let round = (done * rounds as f32) as u32;
        let left = self.candidates.div_ceil(1 << round.min(rounds)).max(2);
        let ranked = self.ranked(root, children).into_iter().take(left);
        ranked.min_by_key(|&place| children[place].visits()).unwrap_or(0)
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
    fn ranked(&self, root: &Node, children: &[Node]) -> Vec<usize> {
        let sharpness = sharpness(children);
        let playable = self.logits.iter().filter(|it| children[it.0].proof() != Some(Proof::Loss));
        let merit = |&(place, logit): &(usize, f32)| {
            (place, logit + sharpness * self.rule.utility(root, &children[place]).unwrap_or(0.0))
        };
        let mut merits = Vec::from_iter(playable.take(self.candidates).map(merit));
        merits.sort_by(|one, other| other.1.total_cmp(&one.1));
        merits.into_iter().map(|(place, _)| place).collect()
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
