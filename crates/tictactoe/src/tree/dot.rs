use std::io::{self, Write};

use super::{Branch, Node, Tree, TreeSize};
use crate::TicTacToe;

const HEAD: &str = "digraph minimax {\n  node [shape=box, style=filled, fontname=monospace];\n";

impl Tree {
    /// Writes the tree in Graphviz's DOT language.
    pub fn write_dot(&mut self, out: &mut dyn Write) -> io::Result<TreeSize> {
        let game = self.game;
        out.write_all(HEAD.as_bytes())?;
        let size = self.walk(&mut |id, node| write!(out, "{}", statements(&game, id, node)))?;
        writeln!(out, "  graph [ordering=out, labelloc=t, label=\"{}\"];\n}}", size.caption())?;
        Ok(size)
    }
}

/// The node, and the edge that leads to it.
fn statements(game: &TicTacToe, id: usize, node: &Node) -> String {
    let cells: Vec<_> = game.write_position(&node.board).chars().collect();
    let rows: Vec<_> = cells.chunks(game.size().columns).map(String::from_iter).collect();
    let label = format!("{}\\n{}", rows.join("\\n"), node.label());
    let faded = if node.cut { ", style=\"filled,dashed\", fontcolor=gray50" } else { "" };
    let mut text =
        format!("  n{id} [label=\"{label}\", fillcolor=\"{}\"{faded}];\n", node.colour());
    if let Some(Branch { parent, cell, is_best }) = node.branch {
        let style = if node.cut { "dashed" } else { "solid" };
        let width = if is_best { 2.5 } else { 1.0 };
        let cell = cell.index();
        text += &format!("  n{parent} -> n{id} [label={cell}, style={style}, penwidth={width}];\n");
    }
    text
}
