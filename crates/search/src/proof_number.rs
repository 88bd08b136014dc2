//! Depth-first proof-number search (Nagai's df-pn), for any question that one of two sides wins.
//!
//! Each node has two [`Numbers`], which guess the work of proving that its mover wins and that it
//! loses. A win needs one child, so it costs the least of theirs; a loss needs all. The search goes
//! down the child that is cheapest to win by, and stays there until another looks much cheaper.
//! Where lines transpose, a sum would count the same work many times, so a loss costs its hardest
//! child and only a share of the others (after Ueda's weak proof numbers).
//!
//! The game is a [`Graph`], which also keeps the table: only it knows when a proof can be reused.
//!
//! ```
//! use plywood_search::proof_number::{Branch, Graph, Numbers, prove};
//!
//! /// A move takes one coin or two from a heap, and whoever cannot move loses.
//! struct Heap([Numbers; 20]);
//!
//! impl Graph for Heap {
//!     type Node = usize;
//!
//!     fn enter(&mut self, &coins: &usize, children: &mut Vec<Branch<usize>>) {
//!         let rests = coins.saturating_sub(2)..coins;
//!         children.extend(rests.map(|node| Branch { node, numbers: self.0[node] }));
//!     }
//!
//!     fn leave(&mut self, branch: &mut Branch<usize>, _: &[Branch<usize>]) {
//!         self.0[branch.node] = branch.numbers;
//!     }
//! }
//!
//! for coins in 0..20 {
//!     let mut root = Branch { node: coins, numbers: Numbers::UNKNOWN };
//!     prove(&mut Heap([Numbers::UNKNOWN; 20]), &mut root);
//!     assert_eq!(root.numbers.mover_wins(), Some(coins % 3 != 0));
//! }
//! ```

/// Each ply makes a loss a little more expensive, so that no line of forced moves is endless.
const PLY_COST: f32 = 1.05;

/// A null move goes first while its number is within this many times the best child's.
const NULL_MOVE_LEEWAY: f32 = 1.3;

/// But not where the mover looks this many times likelier to win than to lose.
const CLEAR_FAVORITE: f32 = 5.5;

/// A longer line counts as too expensive, before it can overflow a thread's stack.
const LONGEST_LINE: usize = 2000;

/// No open number is greater.
const DEAREST: f32 = 1e30;

/// How much work it looks to prove each result, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Numbers {
    /// The proof number, which is 0 once it is known to win.
    pub win: f32,
    /// The disproof number, which is 0 once it is known to lose.
    pub loss: f32,
}

impl Numbers {
    /// Of a node about which nothing is known.
    pub const UNKNOWN: Self = Self { win: 1.0, loss: 1.0 };

    /// Of a node that is solved.
    #[inline]
    pub const fn solved(mover_wins: bool) -> Self {
        match mover_wins {
            true => Self { win: 0.0, loss: f32::INFINITY },
            false => Self { win: f32::INFINITY, loss: 0.0 },
        }
    }

    /// The result, if it is proved.
    #[inline]
    pub fn mover_wins(self) -> Option<bool> {
        (self.win == 0.0 || self.loss == 0.0).then_some(self.win == 0.0)
    }
}

/// A node and what is known of it.
#[derive(Clone, Copy, Debug)]
pub struct Branch<N> {
    /// The position, with whatever the [`Graph`] keeps beside it.
    pub node: N,
    /// For its own side to move.
    pub numbers: Numbers,
}

/// A game as the search walks it. The sides alternate, and a side with no move loses.
pub trait Graph {
    /// A position.
    type Node;

    /// A child is kept until it costs this many times the next best (Pawlewicz and Lew's 1 + ε).
    const LOYALTY: f32 = 3.0;

    /// The share at which all children but the hardest count towards a loss.
    const SIBLING_SHARE: f32 = 0.015;

    /// The search goes down to `node`. This lists its children, each with the numbers that it was
    /// left with, or else a guess.
    fn enter(&mut self, node: &Self::Node, children: &mut Vec<Branch<Self::Node>>);

    /// The search goes back up from `branch`, which has new numbers to remember.
    fn leave(&mut self, branch: &mut Branch<Self::Node>, children: &[Branch<Self::Node>]);

    /// The child of this index has been solved, which may solve others too.
    fn infer(&mut self, _children: &mut [Branch<Self::Node>], _solved: usize) {}

    /// The child that is worth refuting first, since that refutes many of the others.
    fn null_move(&self, _children: &[Branch<Self::Node>]) -> Option<usize> {
        None
    }

    /// Whether this child is best left to another thread that is below it. That pays where the
    /// mover will lose, so that every child must be refuted.
    fn is_taken(&self, _child: &Self::Node) -> bool {
        false
    }

    /// Whether the search must end now. What it has learnt is still remembered.
    fn is_spent(&self) -> bool {
        false
    }
}

/// Searches until `root` is solved or the graph is spent, and returns the root's children.
pub fn prove<G: Graph>(graph: &mut G, root: &mut Branch<G::Node>) -> Vec<Branch<G::Node>> {
    let mut search = Search { graph, spare_lists: Vec::new() };
    search.descend(root, Numbers { win: DEAREST, loss: DEAREST }, 0);
    search.spare_lists.pop().expect("the root's list was put back last")
}

struct Search<'a, G: Graph> {
    graph: &'a mut G,
    spare_lists: Vec<Vec<Branch<G::Node>>>,
}

impl<G: Graph> Search<'_, G> {
    /// Works below `branch` until one of its numbers reaches its threshold.
    fn descend(&mut self, branch: &mut Branch<G::Node>, thresholds: Numbers, ply: usize) {
        let mut children = self.spare_lists.pop().unwrap_or_default();
        children.clear();
        self.graph.enter(&branch.node, &mut children);
        branch.numbers = loop {
            let survey = Survey::of(&children);
            let numbers = survey.numbers::<G>();
            let is_too_dear = numbers.win >= thresholds.win || numbers.loss >= thresholds.loss;
            if is_too_dear || self.graph.is_spent() {
                break numbers;
            }
            if ply == LONGEST_LINE {
                break thresholds;
            }
            let (index, below) = survey.choose(self.graph, &children, thresholds);
            self.descend(&mut children[index], below, ply + 1);
            if children[index].numbers.mover_wins().is_some() {
                self.graph.infer(&mut children, index);
            }
        };
        self.graph.leave(branch, &children);
        self.spare_lists.push(children);
    }
}

/// What a node's children come to.
struct Survey {
    best: usize,
    cheapest_win: f32,
    next_cheapest_win: f32,
    hardest_refutation: f32,
    all_refutations: f32,
}

impl Survey {
    fn of<N>(children: &[Branch<N>]) -> Self {
        let mut survey = Self {
            best: 0,
            cheapest_win: f32::INFINITY,
            next_cheapest_win: f32::INFINITY,
            hardest_refutation: 0.0,
            all_refutations: 0.0,
        };
        for (index, &Branch { numbers, .. }) in children.iter().enumerate() {
            survey.all_refutations += numbers.win;
            survey.hardest_refutation = survey.hardest_refutation.max(numbers.win);
            let runner_up = numbers.loss.max(survey.cheapest_win);
            survey.next_cheapest_win = survey.next_cheapest_win.min(runner_up);
            if numbers.loss < survey.cheapest_win {
                survey.cheapest_win = numbers.loss;
                survey.best = index;
            }
        }
        survey
    }

    fn numbers<G: Graph>(&self) -> Numbers {
        if self.cheapest_win == 0.0 || self.hardest_refutation == 0.0 {
            return Numbers::solved(self.cheapest_win == 0.0);
        }
        let others = self.all_refutations - self.hardest_refutation;
        let loss = PLY_COST * (self.hardest_refutation + G::SIBLING_SHARE * others);
        Numbers { win: self.cheapest_win, loss: loss.min(DEAREST) }
    }

    /// The child to search next, and its thresholds.
    fn choose<G: Graph>(
        &self,
        graph: &G,
        children: &[Branch<G::Node>],
        thresholds: Numbers,
    ) -> (usize, Numbers) {
        /// A threshold is at least this many times its number, so that every visit does some work.
        const MIN_GROWTH: f32 = 1.01;

        let Numbers { win, loss } = self.numbers::<G>();
        let leeway = NULL_MOVE_LEEWAY * win;
        let goes_first =
            |&index: &usize| loss < CLEAR_FAVORITE * win && children[index].numbers.loss < leeway;
        let (mut index, mut loss_threshold) = match graph.null_move(children).filter(goes_first) {
            Some(index) => (index, 1.5 * leeway),
            None => (self.best, thresholds.win.min(G::LOYALTY * self.next_cheapest_win)),
        };
        if graph.is_taken(&children[index].node)
            && let Some(free) = cheapest_free(graph, children)
        {
            (index, loss_threshold) = (free, G::LOYALTY * children[free].numbers.loss);
        }
        let own = children[index].numbers.win;
        let left = thresholds.loss / PLY_COST - G::SIBLING_SHARE * (self.all_refutations - own);
        let win_threshold = left.max(MIN_GROWTH * own);
        (index, Numbers { win: win_threshold, loss: loss_threshold })
    }
}

fn cheapest_free<G: Graph>(graph: &G, children: &[Branch<G::Node>]) -> Option<usize> {
    let is_free = |(_, child): &(usize, &Branch<G::Node>)| {
        child.numbers.mover_wins().is_none() && !graph.is_taken(&child.node)
    };
    let free = children.iter().enumerate().filter(is_free);
    free.min_by(|(_, one), (_, other)| one.numbers.loss.total_cmp(&other.numbers.loss))
        .map(|it| it.0)
}
