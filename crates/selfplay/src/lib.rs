//! Self-play in thousands of games at once, for a network that runs elsewhere.
//!
//! Each game runs Gumbel's search, and waits at a leaf. The caller [observes](SelfPlay::observe) all
//! the leaves, evaluates them as one batch, and [steps](SelfPlay::step) every game to its next leaf.
//! A game that ends gives its [`Samples`] and starts again. The games are spread over rayon's threads,
//! and a seed gives the same samples on any number of them.
//!
//! ```
//! use plywood_selfplay::{Options, start};
//! use plywood_tictactoe::TicTacToe;
//!
//! let mut play = start(&TicTacToe::default(), Options { games: 4, simulations: 8, seed: 1 })?;
//! for _ in 0..100 {
//!     play.step(&[0.0; 4 * 9], &[0.0; 4], &[0.0; 4])?;
//! }
//! assert!(play.take_samples().value.len() >= 4);
//! # Ok::<(), plywood_selfplay::Error>(())
//! ```

mod game;
mod samples;
#[cfg(test)]
mod tests;

use plywood_game::{Planes, substream};
use plywood_search::mcts::Outlook;
use rayon::prelude::*;

use game::GameInPlay;
pub use samples::Samples;

/// The most games times simulations times actions, which keeps the trees under about 8 GB.
const MAX_NODES: u64 = 1 << 27;
/// A thread takes at least so many games at a time.
const CHUNK: usize = 16;

/// The settings of self-play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// How many are played at once.
    pub games: usize,
    /// For each move, at least 2.
    pub simulations: u64,
    /// Where the openings and the noise come from.
    pub seed: u64,
}

/// Why settings or evaluations cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// Games of any one kind.
pub trait SelfPlay: Send + Sync {
    /// The games, the planes, the rows and the columns.
    fn shape(&self) -> [usize; 4];

    /// How many logits a position has.
    fn actions(&self) -> usize;

    /// How many of [`cell_image`](plywood_game::cell_image)'s symmetries the game has.
    fn symmetries(&self) -> usize;

    /// Writes the planes of the leaves that the games wait at, in that shape.
    fn observe(&mut self, planes: &mut [f32]);

    /// Takes each leaf's logits, its value from -1 to 1 and its margin in points, all for the side to
    /// move. Unless they are all in order, no game changes.
    fn step(&mut self, logits: &[f32], values: &[f32], margins: &[f32]) -> Result<(), Error>;

    /// The samples of the games that have ended since they were last taken.
    fn take_samples(&mut self) -> Samples;
}

/// Begins games of this kind.
pub fn start<G: Planes>(game: &G, options: Options) -> Result<Box<dyn SelfPlay>, Error> {
    let Options { games, simulations, seed } = options;
    let most = MAX_NODES / game.move_indices() as u64;
    if games == 0 || simulations < 2 || simulations.saturating_mul(games as u64) > most {
        return Err(Error(format!(
            "expected at least 1 game and 2 simulations, with a product of at most {most}, \
             not {games} and {simulations}"
        )));
    }
    let new = |index| GameInPlay::new(game, simulations, substream(seed, index as u64));
    Ok(Box::new(Games { game: game.clone(), games: (0..games).map(new).collect() }))
}

struct Games<G: Planes> {
    game: G,
    games: Vec<GameInPlay<G>>,
}

impl<G: Planes> SelfPlay for Games<G> {
    fn shape(&self) -> [usize; 4] {
        let [rows, columns] = self.game.shape();
        [self.games.len(), G::PLANES, rows, columns]
    }

    fn actions(&self) -> usize {
        self.game.move_indices()
    }

    fn symmetries(&self) -> usize {
        self.game.symmetries()
    }

    fn observe(&mut self, planes: &mut [f32]) {
        let planes = planes.par_chunks_mut(G::PLANES * self.game.area());
        let games = self.games.par_iter_mut().zip_eq(planes).with_min_len(CHUNK);
        games.for_each(|(game, planes)| game.observe(planes));
    }

    fn step(&mut self, logits: &[f32], values: &[f32], margins: &[f32]) -> Result<(), Error> {
        let (games, actions) = (self.games.len(), self.actions());
        check("logits", logits, games * actions, f32::INFINITY)?;
        check("values", values, games, 1.0)?;
        check("margins", margins, games, 1e9)?;
        let work = (&mut self.games, logits.par_chunks(actions), values, margins).into_par_iter();
        work.with_min_len(CHUNK).for_each(|(game, logits, value, &margin)| {
            game.step(logits, Outlook { win_rate: (1.0 + value) / 2.0, margin });
        });
        Ok(())
    }

    fn take_samples(&mut self) -> Samples {
        let mut samples = Samples::default();
        self.games.iter_mut().for_each(|game| samples.append(std::mem::take(&mut game.finished)));
        samples
    }
}

fn check(name: &str, numbers: &[f32], count: usize, limit: f32) -> Result<(), Error> {
    if numbers.len() != count {
        return Err(Error(format!("expected {count} {name}, not {}", numbers.len())));
    }
    match numbers.iter().find(|number| !(-limit..=limit).contains(number)) {
        Some(number) => Err(Error(format!("the {name} are within ±{limit}, but one is {number}"))),
        None => Ok(()),
    }
}
