//! The minimax tree from a position, as a picture or as data.

mod dot;
mod svg;
mod walk;

use plywood_game::Score;

pub use self::walk::TreeSize;
use self::walk::deepest_within;
use crate::{Board, Cell, Error, Solver, TicTacToe};

/// The moves from a position down to some depth, with each position's exact value, and the
/// branches that alpha-beta skips when it tries the cells in order.
///
/// ```
/// use plywood_tictactoe::{TicTacToe, Tree};
///
/// let game = TicTacToe::default();
/// let mut tree = Tree::new(&game, &game.parse_position("XO.XX.O.O")?, None, Tree::MAX_DRAWN)?;
/// let size = tree.write_svg(&mut std::io::sink())?;
/// assert_eq!((size.nodes, size.cut), (11, 2));
///
/// let mut whole = Tree::new(&game, &Default::default(), Some(9), Tree::MAX_WRITTEN)?;
/// assert_eq!(whole.write_json(&mut std::io::sink())?.nodes, 549_946);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Tree {
    game: TicTacToe,
    solver: Solver,
    root: Board,
    depth: u32,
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
    /// The most nodes for a picture, which is made in memory.
    pub const MAX_DRAWN: usize = 10_000;
    /// The most for DOT and JSON, which are written a node at a time: about 10 GB.
    pub const MAX_WRITTEN: usize = 100_000_000;
    /// As many as can be taken in at a glance, or nearly.
    const READABLE: usize = 250;

    /// The tree from `root`, `depth` plies deep or else as deep as stays readable, unless it has
    /// more than `most` nodes.
    pub fn new(
        game: &TicTacToe,
        root: &Board,
        depth: Option<u32>,
        most: usize,
    ) -> Result<Self, Error> {
        if !Solver::is_quick(game) {
            let limit = "25 cells, or 16 in misère";
            return Err(Error(format!(
                "{} is out of a tree's reach, which is {limit}",
                game.size()
            )));
        }
        let solver = Solver::new(game);
        let fits = deepest_within(game, root, most);
        let depth = depth.unwrap_or_else(|| deepest_within(game, root, Self::READABLE));
        if depth > fits {
            return Err(Error(format!(
                "the tree has more than {most} nodes: a depth of {fits} fits"
            )));
        }
        Ok(Self { game: *game, solver, root: *root, depth })
    }
}
