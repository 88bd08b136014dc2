//! Which child a simulation tries next.

use plywood_game::Game;

use super::MctsOptions;
use super::node::{Node, Proof};

/// A move that has not been tried is taken to be so much worse than its parent, times the root of the
/// probability of those that have (first play urgency).
const UNTRIED_PENALTY: f32 = 0.1;
/// Beyond about so many visits, PUCT's exploration grows with their logarithm.
const EXPLORATION_BASE: f32 = 500.0;
const EXPLORATION_GROWTH: f32 = 0.4;
/// The most that a margin adds to a win rate, so that a side which is sure to win or to lose still
/// plays for points.
const MARGIN_WEIGHT: f32 = 0.125;

/// A rule of selection. None tries a move that is proved to lose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    /// UCB1: a move's win rate plus `exploration`·√(ln N / n), when it has had n of its parent's N
    /// simulations.
    Ucb1,
    /// The same with a win rate that draws on RAVE. So many of a move's own simulations weigh as
    /// much as all of its indirect evidence.
    Rave(f32),
    /// AlphaZero's rule, for a policy that [predicts](super::Policy::predict): a move's value from -1
    /// to 1, plus `exploration`·p·√N / (1 + n), where p is its prior probability.
    Puct,
    /// That below the root, and at the root sequential halving among the likeliest moves (Danihelka
    /// and others, 2022). It makes the most of a few simulations.
    Gumbel,
}

impl Selection {
    /// Whether leaves are valued by predictions, and not by playouts.
    pub(super) fn is_predicted(self) -> bool {
        matches!(self, Self::Puct | Self::Gumbel)
    }
}

/// A [`Selection`] with its settings for one game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rule {
    pub selection: Selection,
    exploration: f32,
    /// A lead of so many points has half of [`MARGIN_WEIGHT`]. It is about the side of the board.
    margin_scale: f32,
}

impl Rule {
    pub fn new(game: &impl Game, options: &MctsOptions) -> Self {
        let MctsOptions { selection, exploration, .. } = *options;
        Self { selection, exploration, margin_scale: (game.move_indices() as f32).sqrt() }
    }

    /// The place of the best of the `children` of a `parent` that has just been visited.
    #[inline]
    pub fn select(self, parent: &Node, children: &[Node]) -> usize {
        let visits = parent.visits().saturating_sub(1).max(1) as f32;
        match self.selection {
            Selection::Ucb1 => self.by_ucb(children, visits, None),
            Selection::Rave(equivalence) => {
                self.by_ucb(children, visits, Some(equivalence.recip()))
            }
            Selection::Puct | Selection::Gumbel => self.by_puct(parent, children, visits),
        }
    }

    /// A child's win rate, and a little for its margin beside its parent's, if it has either.
    #[inline]
    pub fn utility(self, parent: &Node, child: &Node) -> Option<f32> {
        let lead = child.margin() + parent.margin();
        Some(child.win_rate()? + MARGIN_WEIGHT * lead / (lead.abs() + self.margin_scale))
    }

    #[inline]
    fn by_ucb(self, children: &[Node], visits: f32, rave_bias: Option<f32>) -> usize {
        let (mut best, mut best_value) = (0, f32::MIN);
        let exploration = self.exploration * visits.ln().sqrt();
        for (place, child) in children.iter().enumerate() {
            let (rewards, count) = child.results();
            let value = match (child.proof(), rave_bias) {
                (Some(Proof::Loss), _) => continue,
                (Some(Proof::Win), _) => return place,
                _ if count == 0.0 => return place,
                (Some(Proof::Draw), _) => 0.5 + exploration / count.sqrt(),
                (None, None) => (rewards + exploration * count.sqrt()) / count,
                (None, Some(bias)) if exploration == 0.0 => rave_mean(child, bias),
                (None, Some(bias)) => rave_mean(child, bias) + exploration / count.sqrt(),
            };
            if value > best_value {
                (best, best_value) = (place, value);
            }
        }
        best
    }

    fn by_puct(self, parent: &Node, children: &[Node], visits: f32) -> usize {
        let tried = children.iter().filter(|child| child.visits() > 0);
        let explored: f32 = tried.map(Node::probability).sum();
        let untried = 1.0 - parent.results().0 / visits - UNTRIED_PENALTY * explored.sqrt();
        let growth = 1.0 + EXPLORATION_GROWTH * (visits / EXPLORATION_BASE).ln_1p();
        // Win rates have half the range of the usual values.
        let exploration = self.exploration / 2.0 * growth * visits.sqrt();
        let (mut best, mut best_value) = (0, f32::MIN);
        for (place, child) in children.iter().enumerate() {
            let utility = match child.proof() {
                Some(Proof::Loss) => continue,
                Some(Proof::Win) => return place,
                _ => self.utility(parent, child).unwrap_or(untried),
            };
            let value = utility + exploration * child.probability() / (1.0 + child.visits() as f32);
            if value > best_value {
                (best, best_value) = (place, value);
            }
        }
        best
    }
}

/// The mean of a node's n own and r indirect results, the latter with the share
/// r / (r + n + r·n·`bias`) that makes the squared error least (Gelly and Silver).
#[inline]
fn rave_mean(node: &Node, bias: f32) -> f32 {
    let (rewards, count) = node.results();
    let (rave_rewards, rave_weight) = node.rave_results();
    let own_weight = 1.0 + rave_weight * bias;
    (rave_rewards + rewards * own_weight) / (rave_weight + count * own_weight)
}
