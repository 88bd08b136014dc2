//! The minimax tree from a position, as a picture or as data.

mod dot;
mod svg;
mod walk;

use plywood_game::Score;

use self::walk::deepest_within;
pub use self::walk::{TreeSize, TreeWalk};
use crate::{Board, Cell, OutOfReach, Solver, TicTacToe};

/// Why a tree is not drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TreeError {
    /// Its values cannot be found.
    #[error(transparent)]
    OutOfReach(#[from] OutOfReach),
    /// It has too many nodes.
    #[error("the tree has more than {max} nodes: a depth of {fits} fits", max = Tree::MAX_NODES)]
    TooLarge {
        /// The greatest depth that can be drawn.
        fits: u32,
    },
    /// It has too many nodes even to be written out.
    #[error("the tree has more than {max} nodes: a depth of {fits} fits", max = TreeWalk::MAX_NODES)]
    TooLong {
        /// The greatest depth that can be written.
        fits: u32,
    },
}

/// The moves from a position down to some depth, with each position's exact value, and the
/// branches that alpha-beta skips when it tries the cells in order.
///
/// ```
/// use plywood_tictactoe::{TicTacToe, Tree};
///
/// let game = TicTacToe::default();
/// let tree = Tree::new(&game, &game.parse_position("XO.XX.O.O")?, None)?;
/// assert_eq!((tree.nodes(), tree.cut_nodes()), (11, 2));
/// assert!(tree.to_svg().starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    game: TicTacToe,
    /// The root, and then each node before its descendants.
    nodes: Vec<Node>,
    size: TreeSize,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    board: Board,
    depth: u32,
    /// The value for X, who maximises it while O minimises it.
    value: Score,
    /// Whether alpha-beta never comes here.
    cut: bool,
    branch: Option<Branch>,
}

/// The move that leads to a node.
#[derive(Clone, Copy, Debug)]
struct Branch {
    parent: usize,
    cell: Cell,
    is_best: bool,
}

impl Node {
    fn label(&self) -> &'static str {
        match self.value {
            1.. => "+1",
            0 => "0",
            _ => "-1",
        }
    }

    /// Blue where X wins and orange where O does, which the colour-blind can tell apart too.
    fn colour(&self) -> &'static str {
        match self.value {
            1.. => "#cfe3f7",
            0 => "#f2f2f2",
            _ => "#fbdcb8",
        }
    }
}

impl Tree {
    /// The most nodes that a picture has.
    pub(crate) const MAX_NODES: usize = 10_000;

    /// As many nodes as can be taken in at a glance, or nearly.
    const READABLE_NODES: usize = 250;

    /// The tree from `root`, `depth` plies deep, or else as deep as stays readable.
    pub fn new(game: &TicTacToe, root: &Board, depth: Option<u32>) -> Result<Self, TreeError> {
        let fits = deepest_within(game, root, Self::MAX_NODES);
        let depth = depth.unwrap_or_else(|| deepest_within(game, root, Self::READABLE_NODES));
        if depth > fits && Solver::reaches(game) {
            return Err(TreeError::TooLarge { fits });
        }
        let mut nodes = Vec::new();
        let size = TreeWalk::new(game, root, depth)?.walk(&mut |_, &node| {
            nodes.push(node);
            Ok(())
        });
        Ok(Self { game: *game, nodes, size: size.expect("nothing is written") })
    }

    /// How many nodes it has.
    pub fn nodes(&self) -> usize {
        self.size.nodes
    }

    /// How many of them alpha-beta skips.
    pub fn cut_nodes(&self) -> usize {
        self.size.cut
    }
}
