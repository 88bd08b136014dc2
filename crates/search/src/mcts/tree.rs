use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use plywood_game::{Candidate, Game, Value};

use super::halving::Halving;
use super::node::{Node, Proof};

/// The array grows by at most this many nodes (8 MiB), so that no pause is long enough to matter
/// to a clock.
const LARGEST_GROWTH: usize = 1 << 18;

/// The nodes in one array, root first. Siblings are neighbours, and come after their parent.
///
/// Threads share the tree while it has room. Only growing and compacting it need it whole.
#[derive(Debug)]
pub struct Tree<G: Game> {
    nodes: Vec<Node>,
    used: AtomicUsize,
    /// The move for each index that has been seen, since a node can hold only a number.
    moves: Vec<OnceLock<G::Move>>,
    /// Whether the nodes' priors are probabilities.
    pub has_probabilities: bool,
}

impl<G: Game> Tree<G> {
    pub const ROOT: usize = 0;

    pub fn new(has_probabilities: bool) -> Self {
        Self { nodes: vec![Node::default()], used: 1.into(), moves: Vec::new(), has_probabilities }
    }

    /// Leaves a bare root, but keeps the memory.
    pub fn clear(&mut self, game: &G) {
        assert!(game.move_indices() <= usize::from(u16::MAX), "{game:?} has too many moves");
        self.moves = vec![OnceLock::new(); game.move_indices()];
        self.clear_nodes();
    }

    /// The same for a game with the same moves.
    pub fn clear_nodes(&mut self) {
        self.nodes.truncate(1);
        self.nodes[0] = Node::default();
        self.used = 1.into();
    }

    pub fn root(&self) -> &Node {
        &self.nodes[Self::ROOT]
    }

    #[inline]
    pub fn node(&self, place: usize) -> &Node {
        &self.nodes[place]
    }

    #[inline]
    pub fn children(&self, node: &Node) -> &[Node] {
        &self.nodes[node.children()]
    }

    #[inline]
    pub fn mv(&self, node: &Node) -> G::Move {
        *self.moves[node.move_index()].get().expect("a node's move is noted when it is made")
    }

    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        self.nodes.len() * size_of::<Node>()
    }

    /// Whether each of `threads` can expand one more leaf.
    #[inline]
    pub fn has_room(&self, threads: usize) -> bool {
        self.used.load(Relaxed) + threads * self.moves.len() <= self.nodes.len()
    }

    /// Gives a claimed leaf its children. The caller has checked that there is room.
    pub fn attach<P>(
        &self,
        game: &G,
        parent: &Node,
        children: impl ExactSizeIterator<Item = (G::Move, P)>,
        new: impl Fn(u16, P) -> Node,
    ) {
        let first = self.used.fetch_add(children.len(), Relaxed);
        let places = first..first + children.len();
        for (node, (mv, prior)) in self.nodes[places.clone()].iter().zip(children) {
            let index = game.move_index(mv);
            self.moves[index].get_or_init(|| mv);
            node.assign(&new(index as u16, prior));
        }
        parent.set_children(places);
    }

    /// Grows the array, or if it has reached `memory` bytes, frees at least half of it.
    pub fn make_room(&mut self, threads: usize, memory: usize) {
        let headroom = threads * self.moves.len();
        let most = (memory / size_of::<Node>()).min(u32::MAX as usize - 1).max(8 * headroom);
        while !self.has_room(threads) && self.nodes.len() < most {
            let growth = self.nodes.len().min(LARGEST_GROWTH).max(headroom);
            self.nodes.resize_with(most.min(self.nodes.len() + growth), Node::default);
        }
        if !self.has_room(threads) {
            self.compact(0, self.visits_to_keep(most / 2));
        }
    }

    /// The least power of two for which the nodes with that many visits have at most `budget`
    /// children in all.
    fn visits_to_keep(&self, budget: usize) -> u64 {
        let mut children_by_log = [0; u32::BITS as usize];
        for node in &self.nodes[..self.used.load(Relaxed)] {
            children_by_log[node.visits().max(1).ilog2() as usize] += node.children().len();
        }
        let mut kept = 0;
        let too_many = children_by_log.iter().rposition(|children| {
            kept += children;
            kept > budget
        });
        too_many.map_or(0, |log| 2 << log)
    }

    /// Makes the node after `moves` the root, and says whether there was one.
    pub fn advance(&mut self, moves: &[G::Move]) -> bool {
        let child = |parent: usize, mv: &G::Move| {
            self.nodes[parent].children().find(|&child| self.mv(&self.nodes[child]) == *mv)
        };
        moves.iter().try_fold(0, child).map(|root| self.compact(root, 0)).is_some()
    }

    /// Slides the subtree of `root` to the front of the array, less the children of nodes with
    /// under `min_visits`. Families move in the order of their places, so none is overwritten
    /// before its turn, and no second array is needed.
    fn compact(&mut self, root: usize, min_visits: u64) {
        self.nodes.swap(0, root);
        let mut used = 1;
        let mut waiting = BinaryHeap::from([Reverse((self.root().children().start, 0))]);
        while let Some(Reverse((_, parent))) = waiting.pop() {
            let family = self.nodes[parent].children();
            if family.is_empty() {
                continue;
            }
            self.nodes[parent].set_children(used..used + family.len());
            for old in family {
                self.nodes.swap(used, old);
                let node = &self.nodes[used];
                if node.children().is_empty() || u64::from(node.visits()) < min_visits {
                    node.set_children(0..0);
                } else {
                    waiting.push(Reverse((node.children().start, used)));
                }
                used += 1;
            }
        }
        self.used = used.into();
    }

    /// Proves `node` if its children allow it, and says whether they did.
    pub fn prove(&self, node: &Node) -> bool {
        let mut proofs = self.children(node).iter().map(Node::proof);
        let best = if proofs.clone().any(|proof| proof == Some(Proof::Win)) {
            Some(Proof::Win)
        } else {
            proofs.try_fold(Proof::Loss, |best, proof| Some(best.max(proof?)))
        };
        best.inspect(|&best| node.set_proof(Some(!best))).is_some()
    }

    /// The child that would be played now.
    pub fn best_child(&self, node: &Node) -> Option<&Node> {
        self.children(node).iter().min_by_key(|child| Reverse(merit(child)))
    }

    /// The root's child that would be played now.
    pub fn choice(&self, halving: Option<&Halving>) -> Option<&Node> {
        let (root, children) = (self.root(), self.children(self.root()));
        let by_halving =
            halving.filter(|_| root.proof().is_none()).and_then(|it| it.best(root, children));
        by_halving.map(|place| &children[place]).or_else(|| self.best_child(root))
    }

    /// The best `count` moves at the root, best first.
    pub fn candidates(&self, count: usize, halving: Option<&Halving>) -> Vec<Candidate<G::Move>> {
        let choice = self.choice(halving).map(Node::move_index);
        let mut children: Vec<_> = self.children(self.root()).iter().collect();
        // Each key is read once, because other threads may be changing it.
        children.sort_by_cached_key(|&it| Reverse((Some(it.move_index()) == choice, merit(it))));
        children.into_iter().take(count).map(|child| self.candidate(child)).collect()
    }

    fn candidate(&self, node: &Node) -> Candidate<G::Move> {
        let is_known = |node: &&Node| node.visits() > 0 || node.proof().is_some();
        let reply = |node: &&Node| self.best_child(node).filter(is_known);
        let line = std::iter::successors(Some(node), reply);
        let continuation: Vec<_> = line.skip(1).map(|node| self.mv(node)).collect();
        let win_rate = Some(node).filter(is_known).and_then(Node::win_rate);
        Candidate {
            mv: self.mv(node),
            value: win_rate.map(|rate| Value::WinRate(rate.into())),
            depth: continuation.len() as u32 + 1,
            continuation,
            nodes: node.visits().into(),
            prior: self.has_probabilities.then(|| node.probability()),
        }
    }
}

/// Highest for a win at once, then other proved wins; then the most visited moves; and lowest for
/// proved losses, of which the hardest to refute is the best.
fn merit(node: &Node) -> impl Ord + use<> {
    let (class, visits) = match node.proof() {
        Some(Proof::Win) => (2, u32::from(node.children().is_empty())),
        None | Some(Proof::Draw) => (1, node.visits()),
        Some(Proof::Loss) => (0, node.visits()),
    };
    // Floats that are not negative are in the order of their bits.
    (class, visits, node.win_rate().map(f32::to_bits))
}
