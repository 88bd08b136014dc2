//! The speed and strength of evaluations, which are given as arguments, beside `features`.
//!
//! For equal time, each side may visit as many positions as it was measured to visit in that time.
//! Unlike a clock, that is fair on a busy machine.

mod common;

use std::hint::black_box;
use std::time::Instant;

use plywood_game::{Evaluator, Record};
use plywood_othello::Othello;
use plywood_othello_eval::Evaluation;
use plywood_search::{AlphaBeta, Limits};

use common::{Result, midgames, openings, result};

const PAIRS: u64 = 100;
const DEPTH: u32 = 2;
const SECONDS_A_MOVE: f64 = 0.002;

fn main() -> Result {
    let (openings, positions) = (openings(PAIRS), midgames(600));
    let rival = Evaluation::named("features")?;
    let in_equal_time = |evaluation| {
        Limits::nodes((SECONDS_A_MOVE * nodes_a_second(evaluation, &positions)).ceil() as u64)
    };
    let rival_limits = in_equal_time(&rival);
    println!("{} games a match, at depth {DEPTH} and at {SECONDS_A_MOVE} s a move", 2 * PAIRS);
    let names: Vec<_> = std::env::args().skip(1).collect();
    let evaluations =
        names.iter().map(|name| Ok(Evaluation::named(name)?)).collect::<Result<Vec<_>>>()?;
    for (name, evaluation) in names.iter().zip(&evaluations) {
        let play = |own: Limits, other: Limits| {
            let first = || AlphaBeta::new(evaluation.clone(), own);
            common::duel(&openings, first, || AlphaBeta::new(rival.clone(), other))
        };
        let speed = evaluations_a_second(evaluation, &positions);
        let by_depth = result(&play(Limits::depth(DEPTH), Limits::depth(DEPTH))?);
        let by_time = result(&play(in_equal_time(evaluation), rival_limits)?);
        println!("{name}: {speed:.2e} a second; equal depth {by_depth}; equal time {by_time}");
    }
    Ok(())
}

fn evaluations_a_second(evaluation: &Evaluation, positions: &[Record<Othello>]) -> f64 {
    let evaluate = |position: &Record<Othello>| {
        black_box(evaluation.evaluate(&Othello, black_box(position.state())));
    };
    median_rate(positions.chunks(30), |batch| batch.iter().map(evaluate).count() as u64)
}

fn nodes_a_second(evaluation: &Evaluation, positions: &[Record<Othello>]) -> f64 {
    let mut search = AlphaBeta::new(evaluation.clone(), Limits::depth(3));
    median_rate(positions[..120].iter(), |position| {
        search.search(position).map_or(0, |it| it.nodes)
    })
}

/// The median over short tasks ignores those that another process interrupted.
fn median_rate<T>(tasks: impl Iterator<Item = T>, mut count: impl FnMut(T) -> u64) -> f64 {
    let rate = |task| {
        let start = Instant::now();
        count(task) as f64 / start.elapsed().as_secs_f64()
    };
    let mut rates: Vec<_> = tasks.map(rate).collect();
    rates.sort_by(f64::total_cmp);
    rates[rates.len() / 2]
}
