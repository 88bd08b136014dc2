use plywood_game::{Game, Record, Side};

use super::properties::{side_letter, write_point, write_size};
use super::tree::{Node, Tree};
use crate::{Board, Go, Move, RuleSet, Size};

/// What a record says about a game beside its moves. Empty text is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    /// Who played Black.
    pub black: String,
    /// Who played White.
    pub white: String,
    /// The result as SGF writes it, such as `B+R`, `W+T` or `B+F` for a win by resignation, time
    /// or forfeit. If it is empty, a finished game gets its score with every stone alive.
    pub result: String,
    /// Any remark on the game.
    pub comment: String,
    /// The tournament or the server.
    pub event: String,
    /// When it was played, best as `2024-03-31`.
    pub date: String,
}

impl Info {
    /// The players, and nothing more.
    pub fn new(black: impl Into<String>, white: impl Into<String>) -> Self {
        Self { black: black.into(), white: white.into(), ..Self::default() }
    }

    /// Black's margin in points as a result: `B+2.5`, `W+31` or `0`.
    pub fn result_for(margin: f64) -> String {
        match margin {
            0.0 => "0".to_owned(),
            0.0.. => format!("B+{margin}"),
            _ => format!("W+{}", -margin),
        }
    }
}

/// One game as SGF, ending in a line break. Several in a row make a collection.
pub fn write(record: &Record<Go>, info: &Info) -> String {
    write_in_parts(&[], record, info)
}

/// The same for a game in which stones were set up on the way, or a side moved twice. Each of the
/// `earlier` parts ends there, and the next begins with the new position.
pub fn write_in_parts(earlier: &[Record<Go>], last: &Record<Go>, info: &Info) -> String {
    let parts = Vec::from_iter(earlier.iter().chain([last]));
    let mut nodes = Vec::from_iter(moves(parts[0]));
    for (before, part) in parts.iter().zip(&parts[1..]) {
        let mut set_up = Node::default();
        add_changes(&mut set_up, &before.state().board, &part.states()[0].board);
        if part.moves().is_empty() {
            set_up.add("PL", side_letter(part.mover()));
        }
        nodes.extend((set_up != Node::default()).then_some(set_up).into_iter().chain(moves(part)));
    }
    format!("{}\n", line(root(parts[0], last, info), nodes))
}

/// One game as a tree that variations can be added to. Its nodes are numbered by their moves.
pub fn tree(record: &Record<Go>, info: &Info) -> Tree {
    line(root(record, record, info), moves(record))
}

fn line(root: Node, nodes: impl IntoIterator<Item = Node>) -> Tree {
    let mut tree = Tree::new(root);
    for (parent, node) in nodes.into_iter().enumerate() {
        tree.push(parent, node);
    }
    tree
}

fn moves(record: &Record<Go>) -> impl Iterator<Item = Node> {
    let node =
        |(plies, &mv)| Node::of_move(record.first_mover().after(plies), mv, record.game().size());
    record.moves().iter().enumerate().map(node)
}

fn add_changes(node: &mut Node, before: &Board, after: &Board) {
    let [black, white] = Side::BOTH.map(|side| after.stones(side) - before.stones(side));
    for (name, points) in [("AB", black), ("AW", white), ("AE", after.empty() - before.empty())] {
        points.for_each(|point| node.add(name, write_point(point, after.size())));
    }
}

impl Node {
    /// The node of a move by `side` on a board of `size`.
    pub fn of_move(side: Side, mv: Move, size: Size) -> Self {
        let point = match mv {
            Move::Place(point) => write_point(point, size),
            Move::Pass => String::new(),
        };
        let mut node = Self::default();
        node.add(side_letter(side), point);
        node
    }
}

fn root(record: &Record<Go>, end: &Record<Go>, info: &Info) -> Node {
    let (size, rules) = (record.game().size(), record.game().rules());
    let score = end.margin().map(|margin| Info::result_for(Go::points(margin)));
    let result = score.as_deref().filter(|_| info.result.is_empty()).unwrap_or(&info.result);
    // A record that starts later in its game has no handicap stones to show.
    let placed = record.states()[0].board.stones(Side::Black).len();
    let handicap = Some(record.history().handicap).filter(|&stones| stones <= placed).unwrap_or(0);
    let rules_name = match rules.set {
        RuleSet::NewZealand => "NZ",
        RuleSet::Chinese if rules.suicide => "GOE",
        set => set.title(),
    };
    let facts = [
        ("GM", "1"),
        ("FF", "4"),
        ("CA", "UTF-8"),
        ("AP", concat!("Plywood:", env!("CARGO_PKG_VERSION"))),
        ("SZ", &write_size(size)),
        ("KM", &rules.komi.to_string()),
        ("RU", rules_name),
        ("HA", &if handicap > 0 { handicap.to_string() } else { String::new() }),
        ("PB", &info.black),
        ("PW", &info.white),
        ("EV", &info.event),
        ("DT", &info.date),
        ("RE", result),
        ("GC", &info.comment),
    ];
    let mut root = Node::default();
    for (name, value) in facts.into_iter().filter(|(_, value)| !value.is_empty()) {
        root.add(name, value.replace(|c: char| c.is_control() && c != '\n', " "));
    }
    add_changes(&mut root, &Board::new(size), &record.states()[0].board);
    if record.first_mover() == Side::White {
        root.add("PL", "W");
    }
    root
}
