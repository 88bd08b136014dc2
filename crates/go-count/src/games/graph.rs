use plywood_go::{Grid, PointSet, Size};
use rayon::prelude::*;

use super::paths::{MAX_NODES, Symmetry, count_paths};
use crate::Rectangle;
use crate::positions::positions_with;

/// Black's stones and White's.
type Stones = [PointSet<1>; 2];

/// The graph with a node for each legal position, and an edge for each move of either side.
///
/// ```
/// use plywood_go_count::{GameGraph, Rectangle};
///
/// let graph = GameGraph::new(Rectangle::new(1, 3).unwrap(), false).unwrap();
/// assert_eq!((graph.nodes(), graph.edges(), graph.games()), (15, 36, Some(907)));
/// ```
#[derive(Clone, Debug)]
pub struct GameGraph {
    size: Size,
    grid: Grid<1>,
    suicide: bool,
}

impl GameGraph {
    /// The most points of a board whose graph is walked, which then takes a second or two.
    pub const MAX_POINTS: u64 = 16;

    /// The graph of a board of at most [`MAX_POINTS`](Self::MAX_POINTS), with or without the
    /// suicide of more than one stone.
    pub fn new(board: Rectangle, suicide: bool) -> Option<Self> {
        let size = board.size().filter(|_| board.area() <= Self::MAX_POINTS)?;
        Some(Self { size, grid: Grid::new(size)?, suicide })
    }

    /// How many positions there are.
    pub fn nodes(&self) -> u64 {
        self.sum_over_nodes(|_| 1)
    }

    /// How many moves there are.
    pub fn edges(&self) -> u64 {
        // Swapping the colours pairs each of White's moves with one of Black's.
        2 * self.sum_over_nodes(|stones| self.black_moves(stones).count() as u64)
    }

    /// How many games there are, if the board has no more than four points.
    pub fn games(&self) -> Option<u64> {
        let all = self.black_sets().flat_map(|black| positions_with(self.grid, PointSet([black])));
        let nodes: Vec<Stones> = all.take(MAX_NODES + 1).collect();
        if nodes.len() > MAX_NODES {
            return None;
        }
        let node = |stones| nodes.iter().position(|&board| board == stones).expect("it is legal");
        let successors = |&stones: &Stones| {
            let white_moves = self.black_moves(swapped(stones)).map(swapped);
            self.black_moves(stones).chain(white_moves).fold(0, |set, next| set | 1 << node(next))
        };
        let mut symmetries: Vec<Symmetry> = Vec::new();
        for turn in 0..self.size.symmetries() {
            let image = |set: PointSet<1>| set.map(|at| self.size.transform(at, turn)).collect();
            let turned = nodes.iter().map(|stones| stones.map(image));
            symmetries.push(turned.clone().map(node).collect());
            symmetries.push(turned.map(swapped).map(node).collect());
        }
        let successors: Vec<_> = nodes.iter().map(successors).collect();
        Some(count_paths(&successors, &symmetries, node([PointSet::EMPTY; 2])))
    }

    fn black_sets(&self) -> std::ops::RangeInclusive<u64> {
        0..=self.grid.all().0[0]
    }

    fn sum_over_nodes(&self, term: impl Fn(Stones) -> u64 + Sync) -> u64 {
        let with_black =
            |black| positions_with(self.grid, PointSet([black])).map(&term).sum::<u64>();
        self.black_sets().into_par_iter().map(with_black).sum()
    }

    fn black_moves(&self, stones: Stones) -> impl Iterator<Item = Stones> {
        (self.grid.all() - stones[0] - stones[1]).filter_map(move |point| {
            let next = self.grid.place(stones, point);
            (next[0].contains(point) || self.suicide && next != stones).then_some(next)
        })
    }
}

fn swapped([black, white]: Stones) -> Stones {
    [white, black]
}
