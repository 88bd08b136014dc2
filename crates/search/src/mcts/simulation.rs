use plywood_game::{Game, PlayerError, Record, Rng, Turn};
use rand::seq::SliceRandom;

use super::node::{Node, Proof};
use super::tree::Tree;
use super::{Leaf, MctsOptions, Policy, Prior, Selection, Trace};
use crate::batched::{Evaluate, evaluated};

/// Past this many visits a node's RAVE means are settled, and floats would stop counting.
const RAVE_VISITS: u32 = 1 << 20;

/// One thread's part in a search.
pub struct Simulator<'a, G: Game, P> {
    tree: &'a Tree<G>,
    record: &'a Record<G>,
    options: &'a MctsOptions,
    policy: &'a mut P,
    rng: &'a mut Rng,
    history: G::History,
    /// The game's moves, and then those of `path`.
    moves: Vec<G::Move>,
    /// The nodes of the present simulation, root first.
    path: Vec<&'a Node>,
    trace: Option<Trace>,
    children: Vec<(G::Move, Prior)>,
}

impl<'a, G: Game, P: Policy<G>> Simulator<'a, G, P> {
    pub fn new(
        tree: &'a Tree<G>,
        record: &'a Record<G>,
        options: &'a MctsOptions,
        (policy, rng): &'a mut (P, Rng),
    ) -> Self {
        Self {
            tree,
            record,
            options,
            policy,
            rng,
            history: record.history().clone(),
            moves: record.moves().to_vec(),
            path: Vec::new(),
            trace: (options.selection != Selection::Ucb1)
                .then(|| Trace::new(record.game().move_indices())),
            children: Vec::new(),
        }
    }

    /// Gives the root its children, and proves those that end the game, so that a win in one is
    /// never passed over for a slower one.
    pub fn prepare_root(&mut self) {
        let game = self.record.game();
        let state = self.record.state();
        let root = self.tree.root();
        self.expand(root, state);
        for child in self.tree.children(root) {
            let next = game.play(state, &mut self.history, self.tree.mv(child));
            if let Turn::Over(margin) = game.turn(&next, &self.history) {
                child.set_proof(Some(!Proof::of_margin(margin)));
            }
            game.retract(&mut self.history);
        }
        root.set_proof(None);
        self.tree.prove(root);
    }

    /// Runs one simulation, whose leaf the policy plays out.
    pub fn run(&mut self) {
        let (node, state) = self.select_leaf();
        if let Some(trace) = &mut self.trace {
            trace.restart(self.path.len() as u32 - 1);
        }
        let reward = self.proved_reward(node).unwrap_or_else(|| {
            let game = self.record.game();
            let leaf = Leaf { game, state: &state, history: &mut self.history, moves: &self.moves };
            1.0 - self.policy.simulate(leaf, self.trace.as_mut(), self.rng)
        });
        self.back_up(reward);
        self.return_to_root();
    }

    /// Runs up to `count` simulations whose leaves are evaluated together, and says how many.
    pub fn run_batch(
        &mut self,
        count: u64,
        evaluate: &mut Evaluate<G>,
    ) -> Result<u64, PlayerError> {
        let (mut paths, mut states, mut started) = (Vec::new(), Vec::new(), 0);
        while started < count && self.tree.has_room(1) {
            started += 1;
            let (node, state) = self.select_leaf();
            self.moves_or_prove(node, &state);
            if let Some(reward) = self.proved_reward(node) {
                self.back_up(reward);
            } else {
                paths.push(self.path.clone());
                states.push(state);
            }
            self.return_to_root();
        }
        for (path, value) in paths.into_iter().zip(evaluated::<G>(evaluate, &states)?) {
            self.path = path;
            self.back_up((1.0 - value.clamp(-1.0, 1.0)) / 2.0);
        }
        Ok(started)
    }

    /// The certain reward of the `leaf`, if it has one, which may prove its ancestors too.
    fn proved_reward(&self, leaf: &Node) -> Option<f32> {
        let proof = leaf.proof()?;
        for ancestor in self.path.iter().rev().skip(1) {
            if !self.tree.prove(ancestor) {
                break;
            }
        }
        Some(proof.reward())
    }

    fn return_to_root(&mut self) {
        for _ in self.moves.drain(self.record.moves().len()..) {
            self.record.game().retract(&mut self.history);
        }
    }

    /// Walks from the root to a leaf or a proved node, expanding at most one leaf on the way.
    fn select_leaf(&mut self) -> (&'a Node, G::State) {
        let game = self.record.game();
        let mut node = self.tree.root();
        let mut state = *self.record.state();
        let mut may_expand = true;
        self.path.clear();
        loop {
            self.path.push(node);
            let visits = node.visit();
            if node.proof().is_some() {
                return (node, state);
            }
            if node.children().is_empty() {
                if may_expand && visits >= self.options.expand_after {
                    may_expand = false;
                    self.expand(node, &state);
                } else if self.moves.last().copied() == game.pass() {
                    // A pass may end the game, and a policy need not know when.
                    self.moves_or_prove(node, &state);
                }
            }
            let MctsOptions { selection, exploration, .. } = *self.options;
            let Some(child) = selection.select(self.tree.children(node), visits, exploration)
            else {
                return (node, state);
            };
            let mv = self.tree.mv(child);
            state = game.play(&state, &mut self.history, mv);
            self.moves.push(mv);
            node = child;
        }
    }

    fn moves_or_prove(&self, node: &Node, state: &G::State) -> Option<G::Moves> {
        match self.record.game().turn(state, &self.history) {
            Turn::Play(moves) => Some(moves),
            Turn::Over(margin) => {
                node.set_proof(Some(!Proof::of_margin(margin)));
                None
            }
        }
    }

    fn expand(&mut self, node: &Node, state: &G::State) {
        let Some(moves) = self.moves_or_prove(node, state).filter(|_| node.claim()) else { return };
        let game = self.record.game();
        let leaf = Leaf { game, state, history: &mut self.history, moves: &self.moves };
        self.children.clear();
        self.policy.expand(leaf, moves, |mv, prior| self.children.push((mv, prior)));
        assert!(!self.children.is_empty(), "a policy must leave a move to search");
        // Ties go to the first child, which must not always be the same corner of the board.
        self.children.shuffle(self.rng);
        self.tree.attach(game, node, &self.children);
    }

    /// Adds the result along the path; `reward` is that of the player who moved last on it.
    fn back_up(&mut self, mut reward: f32) {
        for (depth, node) in self.path.iter().enumerate().skip(1).rev() {
            node.add_reward(reward);
            let parent = self.path[depth - 1];
            let ply = depth as u32 - 1;
            if let Some(trace) = &mut self.trace {
                trace.prepend(node.move_index(), ply);
                if parent.visits() < RAVE_VISITS {
                    let weight = trace.weights(ply);
                    for sibling in self.tree.children(parent) {
                        sibling.add_rave(reward, weight(sibling.move_index()));
                    }
                }
            }
            reward = 1.0 - reward;
        }
    }
}
