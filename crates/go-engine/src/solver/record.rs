//! A solution as SGF.

use plywood_game::{Record, Side};
use plywood_go::sgf::{self, Info, Node};
use plywood_go::{Go, Move};

use super::Solution;

impl Solution {
    /// `game` and then its best line, with the variations. `moves` are the solutions after other
    /// first moves, as [`Solver::solve_moves`](super::Solver::solve_moves) gives them, or none.
    pub fn to_sgf(&self, game: &Record<Go>, moves: &[(Move, Solution)]) -> String {
        let info = Info {
            result: self.score().map(Info::result_for).unwrap_or_default(),
            ..Info::default()
        };
        let mut tree = sgf::tree(game, &info);
        // Adds a line with a comment on its first move. Returns `parent` and the new nodes.
        let mut add = |parent: usize, mover: Side, moves: &[Move], comment: &str| {
            let mut nodes = vec![parent];
            for (ply, &mv) in moves.iter().enumerate() {
                let mut node = Node::of_move(mover.after(ply), mv, game.game().size());
                if ply == 0 {
                    node.add("C", comment);
                }
                nodes.push(tree.push(nodes[ply], node));
            }
            nodes
        };
        let solved = game.moves().len();
        let line = add(solved, game.mover(), &self.line, &self.verdict());
        for (mv, after) in moves.iter().filter(|(mv, _)| Some(mv) != self.line.first()) {
            add(solved, game.mover(), &[&[*mv], &after.line[..]].concat(), &after.verdict());
        }
        for variation in self.variations.iter().filter(|it| it.ply > 0 || moves.is_empty()) {
            let mover = game.mover().after(variation.ply);
            add(line[variation.ply], mover, &variation.moves, "No better.");
        }
        format!("{tree}\n")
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
