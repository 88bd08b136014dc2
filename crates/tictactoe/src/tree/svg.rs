//! Lays the leaves out from left to right, and centres each other node over its children.

use std::io::{self, Write};

use plywood_game::Side;

use super::{Branch, Node, Tree, TreeSize};
use crate::TicTacToe;

/// Lengths, in pixels.
const CELL: usize = 14;
const LABEL_HEIGHT: usize = 16;
const NODE_GAP: usize = 10;
const LEVEL_GAP: usize = 44;
const LEFT_MARGIN: usize = 76;
const TOP_MARGIN: usize = 40;
const CAPTION_WIDTH: usize = 600;

const STYLE: &str = "text{font:12px sans-serif;text-anchor:middle;fill:#222}\
    .note{text-anchor:start}.new{font-weight:bold;fill:#b00020}\
    line,rect,path{stroke:#555}path{stroke:#bbb}.best{stroke-width:2.5}\
    .cut{opacity:.45}line.cut,.cut rect{stroke-dasharray:4 3}";

impl Tree {
    /// Writes the tree as an SVG picture.
    pub fn write_svg(&mut self, out: &mut dyn Write) -> io::Result<TreeSize> {
        let mut nodes = Vec::new();
        let size = self.walk(&mut |_, &node| {
            nodes.push(node);
            Ok(())
        })?;
        out.write_all(Layout::new(self.game, nodes).svg(&size.caption()).as_bytes())?;
        Ok(size)
    }
}

struct Layout {
    game: TicTacToe,
    /// The root, and then each node before its descendants.
    nodes: Vec<Node>,
    node_width: usize,
    node_height: usize,
    /// The left edge of each node.
    lefts: Vec<usize>,
}

impl Layout {
    fn new(game: TicTacToe, nodes: Vec<Node>) -> Self {
        let (columns, rows) = (game.size().columns, game.size().all_rows());
        let node_width = columns * CELL;
        let node_height = rows * CELL + LABEL_HEIGHT;
        // Under each node, the left edges of its first child and its last.
        let mut spans = vec![None; nodes.len()];
        let is_leaf =
            |index: usize| nodes.get(index + 1).is_none_or(|next| next.depth <= nodes[index].depth);
        let mut leaves = (0..nodes.len()).filter(|&index| is_leaf(index)).count();
        let mut lefts = vec![0; nodes.len()];
        for (index, node) in nodes.iter().enumerate().rev() {
            let left = if let Some((first, last)) = spans[index] {
                usize::midpoint(first, last)
            } else {
                leaves -= 1;
                LEFT_MARGIN + leaves * (node_width + NODE_GAP)
            };
            lefts[index] = left;
            if let Some(Branch { parent, .. }) = node.branch {
                spans[parent].get_or_insert((left, left)).0 = left;
            }
        }
        Self { game, nodes, node_width, node_height, lefts }
    }

    fn top(&self, depth: u32) -> usize {
        TOP_MARGIN + depth as usize * (self.node_height + LEVEL_GAP)
    }

    fn svg(&self, caption: &str) -> String {
        let depth = self.nodes.iter().map(|node| node.depth).fold(0, Ord::max);
        let right = self.lefts.iter().copied().fold(0, Ord::max) + self.node_width;
        let width = CAPTION_WIDTH.max(right + NODE_GAP);
        let height = self.top(depth) + self.node_height + NODE_GAP;
        let mut lines = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
            ),
            format!("<title>The minimax tree</title><style>{STYLE}</style>"),
            r#"<rect width="100%" height="100%" fill="white" style="stroke:none"/>"#.to_owned(),
            note(TOP_MARGIN / 2, caption),
        ];
        for depth in 0..=depth {
            let mover = self.nodes[0].board.side_to_move().after(depth as usize);
            let aim = if mover == Side::Black { "X: max" } else { "O: min" };
            lines.push(note(self.top(depth) + self.node_height / 2, aim));
        }
        for (index, node) in self.nodes.iter().enumerate() {
            lines.extend(node.branch.map(|branch| self.draw_edge(branch, index)));
            lines.push(self.draw_node(index));
        }
        lines.join("\n") + "\n</svg>\n"
    }

    fn draw_edge(&self, branch: Branch, child: usize) -> String {
        let [x1, x2] = [branch.parent, child].map(|index| self.lefts[index] + self.node_width / 2);
        let Node { depth, cut, .. } = self.nodes[child];
        let (y1, y2) = (self.top(depth) - LEVEL_GAP, self.top(depth));
        let best = if branch.is_best { "best" } else { "worse" };
        let cut = if cut { " cut" } else { "" };
        format!(r#"<line class="{best}{cut}" x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}"/>"#)
    }

    fn draw_node(&self, index: usize) -> String {
        let node = &self.nodes[index];
        let last_move = node.branch.map(|branch| branch.cell.index());
        let (columns, rows) = (self.game.size().columns, self.game.size().all_rows());
        let Layout { node_width: width, node_height: height, .. } = *self;
        let left = self.lefts[index];
        let top = self.top(node.depth);
        let colour = node.colour();
        let class = if node.cut { "cut" } else { "visited" };
        let verticals = (1..columns).map(|column| format!("M{} 0v{}", column * CELL, rows * CELL));
        let horizontals = (1..=rows).map(|row| format!("M0 {}h{width}", row * CELL));
        let grid: String = verticals.chain(horizontals).collect();
        let marks = self.game.cells().filter_map(|cell| {
            let mark = TicTacToe::mark(node.board.owner(cell)?);
            let cell = cell.index();
            let x = cell % columns * CELL + CELL / 2;
            let y = (cell / columns + 1) * CELL - 3;
            let class = if last_move == Some(cell) { r#" class="new""# } else { "" };
            Some(format!(r#"<text x="{x}" y="{y}"{class}>{mark}</text>"#))
        });
        [
            format!(r#"<g class="{class}" transform="translate({left} {top})">"#),
            format!(
                r#"<rect width="{width}" height="{height}" fill="{colour}"/><path d="{grid}"/>"#
            ),
            marks.collect(),
            format!(r#"<text x="{}" y="{}">{}</text></g>"#, width / 2, height - 4, node.label()),
        ]
        .concat()
    }
}

fn note(y: usize, text: &str) -> String {
    format!(r#"<text class="note" x="{NODE_GAP}" y="{y}">{text}</text>"#)
}
