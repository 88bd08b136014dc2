//! An order of the points that keeps the frontier small. The best is NP-hard to find, so this takes
//! the best of a few: as the points are numbered, by columns, and greedily from several starts.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::{Given, Graph};

/// How many times more states a further point on the frontier makes, if it is free or fixed.
const FREE_GROWTH: f64 = 4.0;
const FIXED_GROWTH: f64 = 1.2;

const GREEDY_STARTS: usize = 32;

/// There is none if each has a frontier of more than `max_width` points.
pub fn narrowest(graph: &Graph, max_width: usize) -> Option<Vec<usize>> {
    let mut points = Vec::from_iter(0..graph.points());
    let mut orders = vec![points.clone()];
    if let Some(columns) = graph.columns {
        points.sort_by_key(|point| point % columns);
        orders.push(points.clone());
    }
    points.sort_by_key(|&point| graph.neighbors[point].len());
    let starts = points[..points.len().min(GREEDY_STARTS)].par_iter();
    let ways = starts.flat_map(|&start| [(start, false), (start, true)]);
    orders.par_extend(ways.filter_map(|(start, deep)| greedy(graph, start, deep, max_width)));
    let costs = orders.into_iter().filter_map(|it| Some((cost(graph, &it, max_width)?, it)));
    costs.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, order)| order)
}

/// The frontier as points are taken.
pub struct Progress<'a> {
    graph: &'a Graph,
    is_taken: Vec<bool>,
    /// How many neighbours of each point are not taken.
    waiting: Vec<usize>,
    /// The oldest first.
    pub frontier: Vec<usize>,
}

impl<'a> Progress<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let waiting = graph.neighbors.iter().map(Vec::len).collect();
        Self { graph, is_taken: vec![false; graph.points()], waiting, frontier: Vec::new() }
    }

    /// Takes `point`, and returns those that leave the frontier, which may include it.
    pub fn take(&mut self, point: usize) -> Vec<usize> {
        self.is_taken[point] = true;
        self.graph.neighbors[point].iter().for_each(|&neighbor| self.waiting[neighbor] -= 1);
        self.frontier.push(point);
        self.frontier.extract_if(.., |point| self.waiting[*point] == 0).collect()
    }

    /// By how much taking `point` would widen the frontier.
    fn widening(&self, point: usize) -> isize {
        let leaves = |&&other: &&usize| self.is_taken[other] && self.waiting[other] == 1;
        let leaving = self.graph.neighbors[point].iter().filter(leaves).count();
        isize::from(self.waiting[point] > 0) - leaving as isize
    }
}

/// Always takes the neighbour of the frontier that widens it least. Of equals it takes the newest if
/// it goes `deep`, which suits trees, and else the oldest, which suits meshes.
fn greedy(graph: &Graph, start: usize, deep: bool, max_width: usize) -> Option<Vec<usize>> {
    /// So that a point with thousands of neighbours does not slow every step.
    const MAX_CANDIDATES: usize = 256;

    let mut progress = Progress::new(graph);
    let (mut order, mut candidates) = (Vec::new(), vec![start]);
    let mut is_seen = Vec::from_iter((0..graph.points()).map(|point| point == start));
    while order.len() < graph.points() {
        if candidates.is_empty() {
            let another = is_seen.iter().position(|&seen| !seen)?;
            is_seen[another] = true;
            candidates.push(another);
        }
        let rank = |&index: &usize| {
            let point = candidates[index];
            let taken = graph.neighbors[point].len() - progress.waiting[point];
            (
                progress.widening(point),
                Reverse(taken),
                if deep { usize::MAX - index } else { index },
            )
        };
        let recent = candidates.len().saturating_sub(MAX_CANDIDATES)..candidates.len();
        let point = candidates.remove(recent.min_by_key(rank)?);
        progress.take(point);
        order.push(point);
        if progress.frontier.len() > max_width {
            return None;
        }
        let neighbors = graph.neighbors[point].iter();
        candidates.extend(neighbors.filter(|&&it| !std::mem::replace(&mut is_seen[it], true)));
    }
    Some(order)
}

/// About how many states a sweep meets.
fn cost(graph: &Graph, order: &[usize], max_width: usize) -> Option<f64> {
    let growth = |&point: &usize| match graph.given[point] {
        Given::Anything => FREE_GROWTH,
        _ => FIXED_GROWTH,
    };
    let mut progress = Progress::new(graph);
    let states = order.iter().map(|&point| {
        progress.take(point);
        (progress.frontier.len() <= max_width)
            .then(|| progress.frontier.iter().map(growth).product::<f64>())
    });
    states.sum()
}
