//! What power of minimax's nodes does alpha-beta visit?
//!
//! For each position, the logarithm of alpha-beta's nodes is fitted as a line in the logarithm of
//! minimax's, over the depths. The exponent is the mean slope.

mod common;

use plywood_game::Record;
use plywood_othello::Othello;
use plywood_othello_eval::Features;
use plywood_search::{AlphaBeta, AlphaBetaOptions, Limits};
use rayon::prelude::*;

const POSITIONS: u64 = 60;
const DEPTHS: [u32; 6] = [2, 3, 4, 5, 6, 7];

/// The logarithms of the nodes at each depth.
type Growth = [f64; DEPTHS.len()];

fn main() {
    let positions = common::midgames(POSITIONS);
    let measure = |nodes: &(dyn Fn(&Record<Othello>, u32) -> u64 + Sync)| -> Vec<Growth> {
        let growth = |position| DEPTHS.map(|depth| (nodes(position, depth) as f64).ln());
        positions.par_iter().map(growth).collect()
    };
    let minimax = measure(&minimax_nodes);
    let unordered = measure(&|position, depth| alpha_beta_nodes(position, depth, false));
    let ordered = measure(&|position, depth| alpha_beta_nodes(position, depth, true));

    println!("{} positions; geometric mean nodes at depths {DEPTHS:?}", positions.len());
    for (name, growths) in [("minimax", &minimax), ("unordered", &unordered), ("ordered", &ordered)]
    {
        let nodes = (0..DEPTHS.len()).map(|depth| mean(growths.iter().map(|g| g[depth])).exp());
        let nodes: String = nodes.map(|nodes| format!("{nodes:10.0}")).collect();
        let slopes: Vec<_> = minimax.iter().zip(growths).map(|(x, y)| slope(x, y)).collect();
        let exponent = mean(slopes.iter().copied());
        let variance = mean(slopes.iter().map(|slope| (slope - exponent).powi(2)));
        let error = 1.96 * (variance / slopes.len() as f64).sqrt();
        println!("{name:10}{nodes}   exponent {exponent:.3} ± {error:.3}");
    }
}

/// Minimax visits every position, which perft counts far sooner than a search could.
fn minimax_nodes(position: &Record<Othello>, depth: u32) -> u64 {
    (1..=depth).map(|ply| plywood_game::perft(&Othello, position.state(), &mut (), ply)).sum()
}

fn alpha_beta_nodes(position: &Record<Othello>, depth: u32, ordering: bool) -> u64 {
    let mut options = AlphaBetaOptions::from(Limits::depth(depth));
    options.ordering = ordering;
    AlphaBeta::new(Features::builtin(), options).search(position).map_or(1, |best| best.nodes)
}

fn slope(xs: &Growth, ys: &Growth) -> f64 {
    let centre = mean(xs.iter().copied());
    let moment = |values: &Growth| mean(xs.iter().zip(values).map(|(x, y)| (x - centre) * y));
    moment(ys) / moment(xs)
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}
