//! The endgame solver on one thread and on two, and against Edax:
//!
//! ```text
//! cargo bench --bench solver -- [--positions FILE] [--path avx2] [--peer "edax -n 1 -l 60 -solve"]
//! ```
//!
//! Without a file, the positions are fresh ones with 25 empties. The peer's command gets the name
//! of a position file as its last argument. Its time to start is measured and taken off.
//!
//! A machine's speed drifts, so the programs take turns at each position, and each is credited
//! with its best round there.

mod peer;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Parser;
use plywood_game::{Clock, Decision, Player, Stop};
use plywood_machine::{Path, thread_cpu_time};
use plywood_othello::{Position, read_problems};
use plywood_othello_engine::{
    Engine, EngineOptions, Goal, OpeningOptions, Resources, Solver, balanced_openings,
};
use plywood_othello_eval::Patterns;

const FRESH_EMPTIES: u32 = 25;

#[derive(Parser)]
struct Arguments {
    /// A file of positions.
    #[arg(long)]
    positions: Option<PathBuf>,
    /// How many fresh positions to make.
    #[arg(long, default_value_t = 20)]
    count: usize,
    /// Where the fresh positions come from.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The instructions to use.
    #[arg(long, default_value_t)]
    path: Path,
    /// How many times to go through the positions.
    #[arg(long, default_value_t = 2)]
    rounds: usize,
    /// Instead of timing, count the nodes on these numbers of threads, such as 2,8,32.
    #[arg(long, value_delimiter = ',')]
    nodes_on: Vec<usize>,
    /// The peer's command line.
    #[arg(long)]
    peer: Option<String>,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

/// Positions from the engine's games against itself, after long balanced openings.
fn fresh_positions(count: usize, seed: u64) -> Vec<Position> {
    let openings = OpeningOptions { plies: 14, depth: 4, margin: 6.0, seed };
    let mut engine = Engine::new(
        Patterns::builtin().into(),
        EngineOptions { depth: Some(4), ..EngineOptions::default() },
    );
    let positions =
        balanced_openings(Patterns::builtin().into(), openings).filter_map(|mut game| {
            while game.state().empties() > FRESH_EMPTIES || game.must_pass() {
                let Ok(Decision::Play(choice)) =
                    engine.choose(&game, &Clock::UNLIMITED, &Stop::new())
                else {
                    return None;
                };
                game.play(choice.mv);
            }
            Some(Position::of(&game))
        });
    positions.take(count).collect()
}

/// What each contestant took over one position in one round.
#[derive(Clone)]
struct Seconds {
    cpu: f64,
    one_thread: f64,
    two_threads: f64,
    peer: f64,
}

fn solver(path: Path, threads: usize) -> Solver {
    Solver::new(Resources { path, threads, hash_mib: 128 })
}

/// Seconds on the clock, and the calling thread's CPU seconds.
fn solve(solver: &mut Solver, position: Position) -> (f64, f64) {
    let (began, cpu) = (Instant::now(), thread_cpu_time());
    solver.solve(position.board, Goal::Score, &Stop::new(), |_| ());
    (began.elapsed().as_secs_f64(), (thread_cpu_time() - cpu).as_secs_f64())
}

/// The CPU seconds, user and system, that the peer takes on a file with this text.
fn peer_seconds(peer: &str, problems: &str) -> Result<f64> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, problems)?;
    let time = peer::cpu_time(&format!("{peer} \"$0\""), file.path())?;
    Ok(time.user + time.system)
}

/// What threads search in vain.
fn compare_nodes(positions: &[Position], path: Path, thread_counts: &[usize]) {
    let nodes_on = |threads| -> u64 {
        let mut solver = solver(path, threads);
        let solve = |it: &Position| solver.solve(it.board, Goal::Score, &Stop::new(), |_| ()).nodes;
        positions.iter().map(solve).sum()
    };
    let alone = nodes_on(1);
    println!("{} positions take {alone} nodes on one thread", positions.len());
    for &threads in thread_counts {
        println!(
            "{threads:3} threads  {:.2} times as many",
            nodes_on(threads) as f64 / alone as f64
        );
    }
}

fn main() -> Result<()> {
    let Arguments { positions, count, seed, path, rounds, nodes_on, peer, .. } = Arguments::parse();
    let positions = match &positions {
        Some(file) => {
            read_problems(file)?.into_iter().map(|(_, problem)| problem.position).collect()
        }
        None => fresh_positions(count, seed),
    };
    if !nodes_on.is_empty() {
        compare_nodes(&positions, path, &nodes_on);
        return Ok(());
    }
    ensure!(rounds > 0 && !positions.is_empty(), "nothing to time");
    let (mut alone, mut together) = (solver(path, 1), solver(path, 2));
    let mut by_position = vec![Vec::new(); positions.len()];
    for _ in 0..rounds {
        for (turns, &position) in by_position.iter_mut().zip(&positions) {
            let (one_thread, cpu) = solve(&mut alone, position);
            let peer = match &peer {
                Some(it) => peer_seconds(it, &format!("{position};\n"))? - peer_seconds(it, "")?,
                None => 0.0,
            };
            let two_threads = solve(&mut together, position).0;
            turns.push(Seconds { cpu, one_thread, two_threads, peer });
        }
    }
    let total = |of: fn(&Seconds) -> f64| -> f64 {
        by_position.iter().map(|turns| turns.iter().map(of).fold(f64::MAX, f64::min)).sum()
    };
    let (cpu, theirs) = (total(|it| it.cpu), total(|it| it.peer));
    let (one_thread, two_threads) = (total(|it| it.one_thread), total(|it| it.two_threads));
    println!("{} positions on {path}", positions.len());
    println!("one thread   {cpu:7.2} CPU s");
    match peer {
        Some(_) => {
            println!("peer         {theirs:7.2} CPU s; Plywood takes {:.2} of that", cpu / theirs)
        }
        None => println!("peer         absent: give its command line with --peer"),
    }
    println!("two threads  {two_threads:7.2} s, {:.2} times as fast", one_thread / two_threads);
    Ok(())
}
