//! The value of a region, from the graph of all its positions.
//!
//! Captures make cycles in almost any region, though few of them are kos that matter. So each
//! position has two values: what Black can force and what White can, if endless play counts as a
//! failure. They start at the worst and are improved in sweeps over the graph (Conway's
//! *sidling*). Once they differ by no more than an infinitesimal, which no score can tell, the
//! value holds under any ko rule. If they stay apart, it is a ko.
//!
//! Positions that were never explored keep their worst values. So the values are true bounds in
//! any part of the graph, and they often meet long before it is all there.

use plywood_cgt::{Player, Value};
use plywood_game::Side;
use plywood_go::{Grid, Point};
use rustc_hash::FxHashMap;

use super::Obstacle;
use super::local::Local;

/// How many positions each attempt explores. The last takes seconds and about 100 MB.
const ATTEMPTS: [usize; 3] = [5_000, 40_000, 250_000];

/// A region with more empty points than this is not even tried.
const MAX_EMPTY_POINTS: usize = 20;

/// Each sweep sees past one more capture by a loose stone. A ko can sidle for ever.
const MAX_SWEEPS: usize = 12;

/// Each move of one side, with the least that it leaves that side.
pub type Moves = Vec<(Point, Value)>;

/// The value of `root`, and Black's moves in it and White's.
pub fn solve<const WORDS: usize>(
    grid: &Grid<WORDS>,
    root: Local<WORDS>,
) -> Result<(Value, [Moves; 2]), Obstacle> {
    if root.empty().len() > MAX_EMPTY_POINTS {
        return Err(Obstacle::TooLarge);
    }
    for limit in ATTEMPTS {
        let mut graph = Graph::explore(grid, root, limit);
        if let Some(value) = graph.sidle() {
            return Ok((value, Side::BOTH.map(|side| graph.moves(side))));
        }
        if graph.nodes.len() < limit {
            return Err(Obstacle::Ko);
        }
    }
    Err(Obstacle::TooLarge)
}

struct Graph {
    /// The root is first.
    nodes: Vec<Node>,
    /// The nodes with the fewest points and then the fewest empty ones first. Only a capture by a
    /// loose stone leads to a later one.
    order: Vec<usize>,
    /// How many times a node has been worked out.
    clock: u32,
}

struct Node {
    links: Links,
    /// What Black can force, and what White can.
    forced: [Value; 2],
    /// When `forced` was last worked out, and when it last changed.
    updated: u32,
    changed: u32,
}

enum Links {
    /// The position is plain territory, or was not explored.
    None,
    /// The position has fallen apart into these.
    Parts(Vec<u32>),
    Moves(Vec<Edge>),
}

struct Edge {
    side: Side,
    point: Point,
    prisoners: u16,
    target: u32,
}

impl Graph {
    /// Follows the moves of the positions nearest to `root`, until `limit` are known.
    fn explore<const WORDS: usize>(grid: &Grid<WORDS>, root: Local<WORDS>, limit: usize) -> Self {
        let mut locals = vec![root];
        let mut indices = FxHashMap::from_iter([(root, 0)]);
        let mut nodes = Vec::new();
        while let Some(&local) = locals.get(nodes.len()) {
            let owner = local.owner(grid);
            let is_leaf = owner.is_some() || locals.len() >= limit;
            let index = |local| {
                *indices.entry(local).or_insert_with(|| {
                    locals.push(local);
                    locals.len() as u32 - 1
                })
            };
            let links = if is_leaf { Links::None } else { links(grid, &local, index) };
            let forced = Side::BOTH.map(|side| local.as_territory(owner.unwrap_or(!side)).into());
            nodes.push(Node { links, forced, updated: 0, changed: 0 });
        }
        let mut order: Vec<_> = (0..nodes.len()).collect();
        order
            .sort_by_cached_key(|&index| (locals[index].points.len(), locals[index].empty().len()));
        Self { nodes, order, clock: 0 }
    }

    /// The simpler of the root's two values, if sweeps bring them together.
    fn sidle(&mut self) -> Option<Value> {
        for _ in 0..MAX_SWEEPS {
            let has_changed = self.sweep();
            let [least, most] = &self.nodes[0].forced;
            let have_same_stops =
                Player::BOTH.iter().all(|&player| least.stop(player) == most.stop(player));
            if have_same_stops && (most.clone() - least.clone()).stop(Player::Left) == 0.into() {
                return [least, most].into_iter().min_by_key(|value| value.positions()).cloned();
            }
            if !has_changed {
                break;
            }
        }
        None
    }

    /// Works every open node out afresh, and says whether any changed.
    fn sweep(&mut self) -> bool {
        let mut has_changed = false;
        for &index in &self.order {
            let node = &self.nodes[index];
            let is_news = |target: u32| self.nodes[target as usize].changed > node.updated;
            let is_stale = match &node.links {
                Links::None => false,
                _ if node.updated == 0 => true,
                Links::Parts(parts) => parts.iter().any(|&part| is_news(part)),
                Links::Moves(edges) => edges.iter().any(|edge| is_news(edge.target)),
            };
            if !is_stale || node.forced[0] == node.forced[1] {
                continue;
            }
            let forced = Side::BOTH.map(|side| self.forced_by(side, &node.links));
            self.clock += 1;
            let node = &mut self.nodes[index];
            node.updated = self.clock;
            if node.forced != forced {
                node.forced = forced;
                node.changed = self.clock;
                has_changed = true;
            }
        }
        has_changed
    }

    fn forced_by(&self, side: Side, links: &Links) -> Value {
        match links {
            Links::None => unreachable!("a leaf is never stale"),
            Links::Parts(parts) => parts.iter().map(|&part| self.forced(side, part).clone()).sum(),
            Links::Moves(edges) => {
                let [black, white] = Side::BOTH.map(|mover| {
                    let own = edges.iter().filter(move |edge| edge.side == mover);
                    own.map(|edge| self.after(side, edge))
                });
                Value::new(black, white)
            }
        }
    }

    fn forced(&self, side: Side, node: u32) -> &Value {
        &self.nodes[node as usize].forced[side.index()]
    }

    /// What `side` can force after a move by either, its prisoners included.
    fn after(&self, side: Side, edge: &Edge) -> Value {
        self.forced(side, edge.target).clone() + edge.side.signed(i64::from(edge.prisoners)).into()
    }

    fn moves(&self, side: Side) -> Moves {
        let Links::Moves(edges) = &self.nodes[0].links else {
            unreachable!("a region is connected")
        };
        let own = edges.iter().filter(|edge| edge.side == side);
        own.map(|edge| (edge.point, self.after(side, edge))).collect()
    }
}

fn links<const WORDS: usize>(
    grid: &Grid<WORDS>,
    local: &Local<WORDS>,
    mut index: impl FnMut(Local<WORDS>) -> u32,
) -> Links {
    if grid.parts(local.points).next() != Some(local.points) {
        return Links::Parts(
            grid.parts(local.points).map(|part| index(local.within(grid, part))).collect(),
        );
    }
    let moves = local.empty().flat_map(|point| Side::BOTH.map(|side| (side, point)));
    let edges = moves.filter_map(|(side, point)| {
        let (next, prisoners) = local.play(grid, side, point)?;
        Some(Edge { side, point, prisoners: prisoners as u16, target: index(next) })
    });
    Links::Moves(edges.collect())
}
