//! The three steps of a simulation: select a leaf, evaluate it, and back the result up.

use plywood_game::{Game, PlayerError, Record, Rng, Turn};
use rand::seq::SliceRandom;

use super::halving::softmax;
use super::node::{Node, Proof};
use super::selection::Rule;
use super::tree::Tree;
use super::{Leaf, MctsOptions, Outlook, Policy, Prediction, Prior, Selection, Trace};
use crate::batched::{Evaluate, Line, evaluated};

/// Past this many visits a node's RAVE means are settled, and floats would stop counting.
const RAVE_VISITS: u32 = 1 << 20;

/// One thread's part in a search: where in the tree it stands, and the position there.
#[derive(Debug)]
pub struct Simulator<G: Game> {
    game: G,
    pub rule: Rule,
    expand_after: u32,
    root: G::State,
    root_plies: usize,
    state: G::State,
    history: G::History,
    /// The game's moves, and then those of `path`.
    moves: Vec<G::Move>,
    /// The places of the present simulation's nodes, root first.
    path: Vec<usize>,
    trace: Option<Trace>,
    /// The moves of the leaf, with their priors.
    children: Vec<(G::Move, Prior)>,
    probabilities: Vec<f32>,
}

impl<G: Game> Simulator<G> {
    pub fn new(record: &Record<G>, options: &MctsOptions) -> Self {
        let game = record.game();
        let has_rave = matches!(options.selection, Selection::Rave(_));
        Self {
            game: game.clone(),
            rule: Rule::new(game, options),
            expand_after: options.expand_after,
            root: *record.state(),
            root_plies: record.moves().len(),
            state: *record.state(),
            history: record.history().clone(),
            moves: record.moves().to_vec(),
            path: Vec::new(),
            trace: has_rave.then(|| Trace::new(game.move_indices())),
            children: Vec::new(),
            probabilities: Vec::new(),
        }
    }

    pub fn leaf(&mut self) -> Leaf<'_, G> {
        Leaf {
            game: &self.game,
            state: &self.state,
            history: &mut self.history,
            moves: &self.moves,
        }
    }

    /// Gives the root its children, and proves those that end the game, so that a win in one is
    /// never passed over for a slower one.
    pub fn prepare_root(&mut self, tree: &Tree<G>, policy: &mut impl Policy<G>, rng: &mut Rng) {
        let root = tree.root();
        root.set_proof(None);
        if !self.rule.selection.is_predicted() {
            self.expand(tree, root, policy, rng);
        } else if root.children().is_empty() {
            self.run(tree, None, policy, rng);
        }
        for child in tree.children(root) {
            self.state = self.game.play(&self.root, &mut self.history, tree.mv(child));
            self.moves_or_prove(child);
            self.game.retract(&mut self.history);
        }
        tree.prove(root);
    }

    /// Runs one simulation, through the `first` of the root's children if that is given.
    pub fn run(
        &mut self,
        tree: &Tree<G>,
        first: Option<usize>,
        policy: &mut impl Policy<G>,
        rng: &mut Rng,
    ) {
        if self.rule.selection.is_predicted() {
            if self.select_for_prediction(tree, first) {
                let Prediction { logits, win_rate, margin, .. } = policy.predict(self.leaf(), rng);
                self.take_prediction(tree, &logits, Outlook { win_rate, margin });
            }
            return;
        }
        let node = self.select_for_playout(tree, policy, rng);
        if let Some(trace) = &mut self.trace {
            trace.restart(self.path.len() as u32 - 1);
        }
        let reward = self.proved_reward(tree, node).unwrap_or_else(|| {
            let Self { game, state, history, moves, trace, .. } = self;
            1.0 - policy.simulate(Leaf { game, state, history, moves }, trace.as_mut(), rng)
        });
        self.back_up(tree, reward);
    }

    /// Runs up to `count` simulations whose leaves are evaluated together, and says how many.
    pub fn run_batch(
        &mut self,
        tree: &Tree<G>,
        count: u64,
        (policy, rng): &mut (impl Policy<G>, Rng),
        evaluate: &mut Evaluate<G>,
    ) -> Result<u64, PlayerError> {
        let (mut paths, mut lines, mut started) = (Vec::new(), Vec::new(), 0);
        while started < count && tree.has_room(1) {
            started += 1;
            let node = self.select_for_playout(tree, policy, rng);
            self.moves_or_prove(node);
            if let Some(reward) = self.proved_reward(tree, node) {
                self.back_up(tree, reward);
            } else {
                paths.push(self.path.clone());
                lines.push(Line {
                    moves: self.moves[self.root_plies..].to_vec(),
                    state: self.state,
                });
            }
        }
        for (path, value) in paths.into_iter().zip(evaluated(evaluate, &lines)?) {
            self.path = path;
            self.back_up(tree, (1.0 - value.clamp(-1.0, 1.0)) / 2.0);
        }
        Ok(started)
    }

    /// Selects a leaf, and says whether it needs a prediction. If not, the simulation is done.
    pub fn select_for_prediction(&mut self, tree: &Tree<G>, first: Option<usize>) -> bool {
        let node = self.select_leaf(tree, first);
        if node.proof().is_none()
            && let Some(moves) = self.moves_or_prove(node)
        {
            self.children.clear();
            self.children.extend(moves.map(|mv| (mv, Prior::NONE)));
            return true;
        }
        let win_rate = self.proved_reward(tree, node).expect("a leaf with no moves is proved");
        self.back_up_outlook(tree, Outlook { win_rate, margin: node.margin() });
        false
    }

    /// Ends the simulation with the prediction for its leaf's side to move.
    pub fn take_prediction(&mut self, tree: &Tree<G>, logits: &[f32], outlook: Outlook) {
        let node = self.last(tree);
        if node.claim() {
            let Self { game, children, probabilities, .. } = self;
            let moves = children.iter().map(|&(mv, _)| mv);
            probabilities.clear();
            probabilities.extend(moves.clone().map(|mv| logits[game.move_index(mv)]));
            softmax(probabilities);
            let children = moves.zip(probabilities.iter().copied());
            tree.attach(game, node, children, Node::with_probability);
        }
        self.back_up_outlook(tree, outlook.reversed());
    }

    /// Selects a leaf, and expands at most one on the way.
    fn select_for_playout<'a>(
        &mut self,
        tree: &'a Tree<G>,
        policy: &mut impl Policy<G>,
        rng: &mut Rng,
    ) -> &'a Node {
        let mut node = self.select_leaf(tree, None);
        if node.proof().is_none() && node.visits() > self.expand_after {
            self.expand(tree, node, policy, rng);
            node = self.descend(tree);
        }
        // A pass may end the game, and a policy need not know when.
        if node.proof().is_none() && self.moves.last().copied() == self.game.pass() {
            self.moves_or_prove(node);
        }
        node
    }

    fn select_leaf<'a>(&mut self, tree: &'a Tree<G>, first: Option<usize>) -> &'a Node {
        for _ in self.moves.drain(self.root_plies..) {
            self.game.retract(&mut self.history);
        }
        self.state = self.root;
        self.path.clear();
        self.path.push(Tree::<G>::ROOT);
        tree.root().visit();
        if let Some(place) = first {
            self.enter(tree, tree.root().children().start + place);
        }
        self.descend(tree)
    }

    /// Walks on to a leaf or a proved node.
    #[inline]
    fn descend<'a>(&mut self, tree: &'a Tree<G>) -> &'a Node {
        let mut node = self.last(tree);
        while node.proof().is_none() && !node.children().is_empty() {
            let place = self.rule.select(node, tree.children(node));
            node = self.enter(tree, node.children().start + place);
        }
        node
    }

    #[inline]
    fn enter<'a>(&mut self, tree: &'a Tree<G>, place: usize) -> &'a Node {
        let node = tree.node(place);
        let mv = tree.mv(node);
        self.state = self.game.play(&self.state, &mut self.history, mv);
        self.moves.push(mv);
        self.path.push(place);
        node.visit();
        node
    }

    fn last<'a>(&self, tree: &'a Tree<G>) -> &'a Node {
        tree.node(self.path[self.path.len() - 1])
    }

    /// `node` is that of the present position.
    fn moves_or_prove(&self, node: &Node) -> Option<G::Moves> {
        match self.game.turn(&self.state, &self.history) {
            Turn::Play(moves) => Some(moves),
            Turn::Over(margin) => {
                if self.rule.selection.is_predicted() && node.proof().is_none() {
                    node.add_margin(-G::points(margin) as f32);
                }
                node.set_proof(Some(!Proof::of_margin(margin)));
                None
            }
        }
    }

    fn expand(&mut self, tree: &Tree<G>, node: &Node, policy: &mut impl Policy<G>, rng: &mut Rng) {
        let Some(legal) = self.moves_or_prove(node).filter(|_| node.claim()) else { return };
        let Self { game, state, history, moves, children, .. } = self;
        children.clear();
        let leaf = Leaf { game, state, history, moves };
        policy.expand(leaf, legal, |mv, prior| children.push((mv, prior)));
        assert!(!children.is_empty(), "a policy must leave a move to search");
        // Ties go to the first child, which must not always be the same corner of the board.
        children.shuffle(rng);
        tree.attach(game, node, children.iter().copied(), Node::with_prior);
    }

    /// The certain reward of the `leaf`, if it has one, which may prove its ancestors too.
    fn proved_reward(&self, tree: &Tree<G>, leaf: &Node) -> Option<f32> {
        let proof = leaf.proof()?;
        for &ancestor in self.path.iter().rev().skip(1) {
            if !tree.prove(tree.node(ancestor)) {
                break;
            }
        }
        Some(proof.reward())
    }

    /// Adds the result along the path; `reward` is that of the player who moved last on it.
    fn back_up(&mut self, tree: &Tree<G>, mut reward: f32) {
        for (ply, &[parent, node]) in self.path.array_windows().enumerate().rev() {
            let (parent, node) = (tree.node(parent), tree.node(node));
            node.add_reward(reward);
            if let Some(trace) = &mut self.trace {
                trace.prepend(node.move_index(), ply as u32);
                if parent.visits() < RAVE_VISITS {
                    let weight = trace.weights(ply as u32);
                    for sibling in tree.children(parent) {
                        sibling.add_rave(reward, weight(sibling.move_index()));
                    }
                }
            }
            reward = 1.0 - reward;
        }
    }

    /// The same with a margin, and as far as the root, whose means PUCT needs.
    fn back_up_outlook(&self, tree: &Tree<G>, mut outlook: Outlook) {
        for &place in self.path.iter().rev() {
            tree.node(place).add_reward(outlook.win_rate);
            tree.node(place).add_margin(outlook.margin);
            outlook = outlook.reversed();
        }
    }
}
