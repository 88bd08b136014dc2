//! A solution as SGF.

use plywood_game::{Record, Side};
use plywood_go::sgf::{self, Info, Node, Tree};
use plywood_go::{Go, Move, Size};

use super::Solution;

impl Solution {
    /// `game` and then its best line, with the variations. `moves` are the solutions after other
    /// first moves, as [`Solver::solve_moves`](super::Solver::solve_moves) gives them, or none.
    pub fn to_sgf(&self, game: &Record<Go>, moves: &[(Move, Solution)]) -> String {
        let info = Info {
            result: self.score().map(Info::result_for).unwrap_or_default(),
            ..Info::default()
        };
        let tree = sgf::tree(game, &info);
        let solved = game.moves().len();
        let mut writer = Writer { tree, size: game.game().size() };
        let line = writer.add(solved, game.mover(), &self.line, &self.verdict());
        for (mv, after) in moves.iter().filter(|(mv, _)| Some(mv) != self.line.first()) {
            writer.add(solved, game.mover(), &[&[*mv], &after.line[..]].concat(), &after.verdict());
        }
        for variation in self.variations.iter().filter(|it| it.ply > 0 || moves.is_empty()) {
            let mover = game.mover().after(variation.ply);
            writer.add(line[variation.ply], mover, &variation.moves, "No better.");
        }
        format!("{}\n", writer.tree)
    }

    fn verdict(&self) -> String {
        let [lower, upper] = [self.lower, self.upper].map(Info::result_for);
        if lower == upper {
            format!("Best play gives {lower}.")
        } else {
            format!("Best play gives from {lower} to {upper}.")
        }
    }
}

struct Writer {
    tree: Tree,
    size: Size,
}

impl Writer {
    /// Adds a line with a comment on its first move. Returns `parent` and the new nodes.
    fn add(&mut self, parent: usize, mover: Side, moves: &[Move], comment: &str) -> Vec<usize> {
        let mut nodes = vec![parent];
        for (ply, &mv) in moves.iter().enumerate() {
            let mut node = Node::of_move(mover.after(ply), mv, self.size);
            if ply == 0 {
                node.add("C", comment);
            }
            nodes.push(self.tree.push(nodes[ply], node));
        }
        nodes
    }
}
