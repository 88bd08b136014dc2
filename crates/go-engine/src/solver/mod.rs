//! The exact value of a small board under superko.
//!
//! The solver asks whether Black can reach a target, and finds the value by narrowing targets. Each
//! answer is a proof-number search under the real rules. Under superko a position's value depends
//! on the boards that came before it, so a proof is reused only where the history cannot spoil it.
//! Unconditional territory ends lines early, and relevance zones refute many moves at once.
//!
//! ```
//! use plywood_game::{Record, Stop};
//! use plywood_go::{Go, Rules};
//! use plywood_go_engine::solver::{Options, solve};
//!
//! let game = Record::new(Go::new("2".parse()?, Rules::default()));
//! let solution = solve(&game, Options::default(), &Stop::new(), |_| ())?;
//! assert_eq!(solution.score(), Some(1.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod checkpoint;
mod filter;
mod line;
mod narrowing;
mod policy;
mod proof;
mod prover;
mod record;
mod state;
mod symmetry;
mod table;
mod territory;
mod threads;
mod zones;

use std::path::PathBuf;
use std::time::Duration;

use plywood_files::FileError;
use plywood_game::{Record, Stop};
use plywood_go::{Go, KoRule, Move, RuleSet, Size};

use self::narrowing::narrow;
use self::threads::Threads;

/// The most points of a board: one machine word holds them.
pub const MAX_POINTS: usize = 64;

/// What the solver may use.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// How long to search. By default there is no limit.
    pub time: Option<Duration>,
    /// The most memory for the tables, in MiB. A tiny board or a short time takes less.
    pub hash_mib: usize,
    /// How many of rayon's threads search. With more than one, the line can differ from run to run.
    pub threads: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { time: None, hash_mib: 1024, threads: 1 }
    }
}

/// What is proved of Black's margin by area, in points, with the komi and what White gets for a
/// handicap.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    /// Black can get at least this.
    pub lower: f64,
    /// White can hold Black to this.
    pub upper: f64,
    /// Best play, to the end of the game if the value is exact and there was time. If it is not
    /// exact, the move that secures the mover's bound, once there is one.
    pub line: Vec<Move>,
    /// The tries for more that were hardest to refute, beside the line.
    pub variations: Vec<Variation>,
    /// How many positions were visited.
    pub nodes: u64,
}

/// A move that is no better than the line's, and an answer that shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// How many moves of the line come before it.
    pub ply: usize,
    /// The try, and the answer.
    pub moves: Vec<Move>,
}

impl Solution {
    /// Black's margin, if it is known exactly.
    pub fn score(&self) -> Option<f64> {
        (self.lower == self.upper).then_some(self.lower)
    }
}

/// A game that the solver does not take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolvable {
    /// The board has more than [`MAX_POINTS`].
    #[error("{0} has more than the {MAX_POINTS} points that the solver takes")]
    TooLarge(Size),
    /// The ko rule is not a superko.
    #[error("under the ko rule `{0}` a game need not end; choose positional or situational")]
    Endless(KoRule),
    /// The rules count territory and prisoners.
    #[error("the solver counts by area, and cannot solve under {0} rules")]
    Territory(RuleSet),
    /// The system does not grant so many MiB for the tables.
    #[error("the system does not grant {0} MiB for the tables")]
    NoMemory(usize),
}

/// Solves the present position of `game`, or proves what bounds it can until the time is up or
/// `stop` is requested. `progress` hears of each new bound.
pub fn solve(
    game: &Record<Go>,
    options: Options,
    stop: &Stop,
    progress: impl FnMut(&Solution),
) -> Result<Solution, Unsolvable> {
    Ok(Solver::new(game, options, stop)?.solve(progress))
}

/// Solves a position and its moves, with one table and within one time limit.
pub struct Solver {
    game: Record<Go>,
    threads: Threads,
}

impl Solver {
    /// A solver of the present position of `game`, whose time starts now.
    pub fn new(game: &Record<Go>, options: Options, stop: &Stop) -> Result<Self, Unsolvable> {
        Ok(Self { game: resumed(game), threads: Threads::new(game.game(), options, stop)? })
    }

    /// The game that the lines of its solutions follow on from.
    pub fn game(&self) -> &Record<Go> {
        &self.game
    }

    /// Goes on from the work in this file if it exists, and saves the work there every minute.
    pub fn use_checkpoint(&mut self, path: impl Into<PathBuf>) -> Result<(), FileError> {
        self.threads.use_checkpoint(self.game.game(), path.into())
    }

    /// Saves the work now, if there is a checkpoint.
    pub fn save(&mut self) -> Result<(), FileError> {
        self.threads.save(self.game.game())
    }

    /// As [`solve`].
    pub fn solve(&mut self, progress: impl FnMut(&Solution)) -> Solution {
        narrow(&mut self.threads, &self.game, progress)
    }

    /// Each legal move, with the solution of the position after it.
    pub fn solve_moves(&mut self, mut progress: impl FnMut(Move)) -> Vec<(Move, Solution)> {
        let solve_after = |mv| {
            progress(mv);
            (mv, narrow(&mut self.threads, &line::after(&self.game, mv), |_| ()))
        };
        self.game.legal_moves().map(solve_after).collect()
    }
}

/// Where dead stones are taken off, passes do not save them: play goes on to show which they are.
fn resumed(game: &Record<Go>) -> Record<Go> {
    let (go, mut position) = (*game.game(), *game.state());
    if position.passes == 0 || !go.rules().set.removes_dead_stones() {
        return game.clone();
    }
    position.passes = 0;
    Record::from_state(go, position, game.history().clone(), game.mover())
}
