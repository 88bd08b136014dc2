//! Monte Carlo tree search.
//!
//! The search repeats one *simulation*, in three steps. It selects a leaf, at each node taking the
//! move that its [`Selection`] likes best. It evaluates the leaf: by a playout, by a network, or in a
//! batch with others. And it backs the result up to every node that it passed. A leaf that is reached often
//! enough gets children, so the tree grows deepest along the lines that matter.
//!
//! - **Proofs.** A finished game is a certain result, and certainty climbs the tree as in minimax
//!   (MCTS-Solver). Lost moves are not tried again, and the search ends when its root is proved.
//! - **RAVE** also credits a move with the simulations in which its player made it *later*. That
//!   is quick, rough evidence, which gives way as the move's own results come in.
//! - **Priors** are simulations that a [`Policy`] imagines before any are run. Under PUCT and Gumbel
//!   they are the probabilities of a [`Prediction`], which also has a margin beside its win rate.
//! - **Threads** share one tree without locks. A simulation counts as lost until it returns
//!   (a *virtual loss*), which sends the other threads, or the rest of a batch, elsewhere.
//! - **Memory.** The tree is one array. What is still of use is kept from move to move, and at
//!   the cap the least visited branches make room.
//!
//! [`Uct`] is the search with no knowledge of the game. A [`SteppedSearch`] leaves each evaluation
//! to its caller, who can batch those of many games. The tree joins no transpositions, so it is sound
//! under superko.

mod halving;
mod network;
mod node;
mod options;
mod player;
mod policy;
mod selection;
mod simulation;
mod stepped;
mod stopping;
#[cfg(test)]
mod tests;
mod tree;

pub use network::NetworkPolicy;
pub use options::MctsOptions;
pub use player::{Mcts, Uct};
pub use plywood_resnet::Prediction;
pub use policy::{Leaf, Outlook, Policy, Prior, Trace, Uniform};
pub use selection::Selection;
pub use stepped::SteppedSearch;
