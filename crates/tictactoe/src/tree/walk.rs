//! The minimax tree a node at a time, in constant memory.

use std::io::{self, Write};

use plywood_game::{Score, Side, Stop};
use rustc_hash::FxHashMap;

use super::{Branch, Node, Tree};
use crate::{Board, Effort, TicTacToe};

/// How large a tree is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TreeSize {
    /// How many nodes it has.
    pub nodes: usize,
    /// How many of them alpha-beta skips.
    pub cut: usize,
}

impl TreeSize {
    pub(super) fn caption(self) -> String {
        let Self { nodes, cut } = self;
        format!(
            "Values are for X. Bold: best moves. Dashed: the {cut} of {nodes} nodes that alpha-beta cuts."
        )
    }
}

/// Alpha and beta, for X. Nothing is searched within an empty window.
#[derive(Clone, Copy)]
struct Window {
    alpha: Score,
    beta: Score,
}

type Visitor<'a> = dyn FnMut(usize, &Node) -> io::Result<()> + 'a;

impl Tree {
    /// Writes a line of JSON for each node, before those of its descendants. It has `id`, `parent`,
    /// `move`, `depth`, `position`, the `value` for X, and whether it is `cut`.
    pub fn write_json(&mut self, out: &mut dyn Write) -> io::Result<TreeSize> {
        let game = self.game;
        self.walk(&mut |id, &Node { board, depth, value, cut, branch }| {
            write!(out, r#"{{"id":{id},"#)?;
            match branch {
                Some(Branch { parent, cell, .. }) => {
                    write!(out, r#""parent":{parent},"move":{},"#, cell.index())?;
                }
                None => write!(out, r#""parent":null,"move":null,"#)?,
            }
            let position = game.write_position(&board);
            writeln!(
                out,
                r#""depth":{depth},"position":"{position}","value":{value},"cut":{cut}}}"#
            )
        })
    }

    /// Shows `visitor` each node and its number, before its descendants.
    pub(super) fn walk(&mut self, visitor: &mut Visitor) -> io::Result<TreeSize> {
        let value = self.value(&self.root.clone());
        let root = Node { board: self.root, depth: 0, value, cut: false, branch: None };
        let mut size = TreeSize::default();
        self.descend(&root, Window { alpha: Score::MIN, beta: Score::MAX }, &mut size, visitor)?;
        Ok(size)
    }

    /// Textbook alpha-beta narrows its window by each child's value, and those are known here.
    fn descend(
        &mut self,
        node: &Node,
        mut window: Window,
        size: &mut TreeSize,
        visitor: &mut Visitor,
    ) -> io::Result<()> {
        let parent = size.nodes;
        visitor(parent, node)?;
        size.nodes += 1;
        size.cut += usize::from(node.cut);
        if node.depth == self.depth {
            return Ok(());
        }
        for cell in self.game.legal_cells(&node.board) {
            let board = node.board.after(cell);
            let value = self.value(&board);
            let branch = Some(Branch { parent, cell, is_best: value == node.value });
            let cut = window.alpha >= window.beta;
            let child = Node { board, depth: node.depth + 1, value, cut, branch };
            self.descend(&child, window, size, visitor)?;
            match node.board.side_to_move() {
                Side::Black => window.alpha = window.alpha.max(value),
                Side::White => window.beta = window.beta.min(value),
            }
        }
        Ok(())
    }

    fn value(&mut self, board: &Board) -> Score {
        let (proved, _) = self.solver.value(board, Effort::until(&Stop::new()));
        board.side_to_move().signed(proved.lower)
    }
}

/// The greatest depth at which the tree has at most `limit` nodes; any, if the whole tree does.
pub(super) fn deepest_within(game: &TicTacToe, root: &Board, limit: usize) -> u32 {
    // Each position of a level, and the number of ways to reach it.
    let mut level = FxHashMap::from_iter([(*root, 1)]);
    let mut nodes = 1;
    let mut depth = 0;
    while !level.is_empty() {
        let children = |(board, ways)| game.legal_cells(board).len() * ways;
        nodes += level.iter().map(children).sum::<usize>();
        if nodes > limit {
            return depth;
        }
        for (board, ways) in std::mem::take(&mut level) {
            for cell in game.legal_cells(&board) {
                *level.entry(board.after(cell)).or_default() += ways;
            }
        }
        depth += 1;
    }
    u32::MAX
}
