//! Which child a simulation tries next.

use super::node::{Node, Proof};

/// A rule of selection. Each tries every move once, and never one that is proved to lose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    /// UCB1: a move's win rate plus `exploration`·√(ln N / n), when it has had n of its parent's N
    /// simulations.
    Ucb1,
    /// The same with a win rate that draws on RAVE. So many of a move's own simulations weigh as
    /// much as all of its indirect evidence.
    Rave(f32),
}

impl Selection {
    /// The best of the `children` of a node with so many `visits`, if it has any.
    #[inline]
    pub(super) fn select(self, children: &[Node], visits: u32, exploration: f32) -> Option<&Node> {
        let mut best = children.first()?;
        let mut best_value = f32::MIN;
        let exploration = exploration * (visits.max(1) as f32).ln().sqrt();
        let rave_bias = match self {
            Self::Ucb1 => None,
            Self::Rave(equivalence) => Some(equivalence.recip()),
        };
        for child in children {
            let (rewards, count) = child.results();
            let value = match (child.proof(), rave_bias) {
                (Some(Proof::Loss), _) => continue,
                (Some(Proof::Win), _) => return Some(child),
                _ if count == 0.0 => return Some(child),
                (Some(Proof::Draw), _) => 0.5 + exploration / count.sqrt(),
                (None, None) => (rewards + exploration * count.sqrt()) / count,
                (None, Some(bias)) if exploration == 0.0 => rave_mean(child, bias),
                (None, Some(bias)) => rave_mean(child, bias) + exploration / count.sqrt(),
            };
            if value > best_value {
                best = child;
                best_value = value;
            }
        }
        Some(best)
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
