//! Gumbel's search, paused at each leaf for its caller to evaluate.

use plywood_game::{Game, Record, Rng};

use super::halving::{Halving, Places};
use super::simulation::Simulator;
use super::tree::Tree;
use super::{Leaf, MctsOptions, Outlook};

/// A search that waits at a [`leaf`](Self::leaf) until it is [resumed](Self::resume).
#[derive(Debug)]
pub struct SteppedSearch<G: Game> {
    tree: Tree<G>,
    simulator: Simulator<G>,
    /// There is none until the root has been evaluated.
    halving: Option<Halving>,
    /// The round, and the candidates that are due in it.
    due: (u32, Places),
    simulations: u64,
    done: u64,
    noise: f32,
}

impl<G: Game> SteppedSearch<G> {
    /// A search of an unfinished game, which waits at its root. With a `noise` of 1 the moves that
    /// it tries are drawn from the prior, and with 0 they are the likeliest.
    pub fn new(record: &Record<G>, simulations: u64, noise: f32) -> Self {
        let mut tree = Tree::new(true);
        tree.clear(record.game());
        Self::in_tree(tree, record, simulations, noise)
    }

    /// Begins another search in the same memory. The game's moves must have the same indices.
    pub fn restart(&mut self, record: &Record<G>, simulations: u64, noise: f32) {
        let mut tree = std::mem::replace(&mut self.tree, Tree::new(true));
        tree.clear_nodes();
        *self = Self::in_tree(tree, record, simulations, noise);
    }

    fn in_tree(tree: Tree<G>, record: &Record<G>, simulations: u64, noise: f32) -> Self {
        let (simulator, due) = (Simulator::new(record, &MctsOptions::puct()), Default::default());
        let mut search = Self { tree, simulator, halving: None, due, simulations, done: 0, noise };
        search.select_leaf(None);
        search
    }

    /// The position that it waits at.
    pub fn leaf(&mut self) -> Leaf<'_, G> {
        self.simulator.leaf()
    }

    /// Takes the leaf's `logits`, by the moves' indices, and the `outlook` of its side to move. Gives
    /// the move to play and what its player can expect, or nothing if it waits at another leaf.
    pub fn resume(
        &mut self,
        logits: &[f32],
        outlook: Outlook,
        rng: &mut Rng,
    ) -> Option<(G::Move, Outlook)> {
        self.simulator.take_prediction(&self.tree, logits, outlook);
        loop {
            let root = self.tree.root();
            let children = self.tree.children(root);
            let halving = self.halving.get_or_insert_with(|| {
                Halving::new(self.simulator.rule, children, self.simulations, self.noise, rng)
            });
            let is_forced = children.len() == 1 && self.done > 0;
            if self.done >= self.simulations || is_forced || root.proof().is_some() {
                let best = self.tree.choice(Some(halving)).expect("the root has a move");
                let win_rate = best.win_rate().unwrap_or(0.5);
                return Some((self.tree.mv(best), Outlook { win_rate, margin: best.margin() }));
            }
            let round = halving.round(self.done as f32 / self.simulations as f32);
            if self.due.0 != round || self.due.1.is_empty() {
                self.due = (round, halving.due(root, children, round));
            }
            let first = self.due.1.pop();
            self.done += 1;
            if self.select_leaf(first) {
                return None;
            }
        }
    }

    /// Each legal move's index, with the probability that a network should learn to give it.
    pub fn improved_policy(&self) -> impl Iterator<Item = (usize, f32)> {
        let (root, halving) = (self.tree.root(), self.halving.as_ref());
        let children = self.tree.children(root);
        let policy = halving.map_or(Vec::new(), |it| it.improved_policy(root, children));
        children.iter().map(|child| child.move_index()).zip(policy)
    }

    fn select_leaf(&mut self, first: Option<usize>) -> bool {
        self.tree.make_room(1, usize::MAX);
        self.simulator.select_for_prediction(&self.tree, first)
    }
}
