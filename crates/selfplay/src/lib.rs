//! Self-play in thousands of games at once, for a network that runs elsewhere.
//!
//! Each game runs Gumbel's search, and waits at a leaf. The caller [observes](SelfPlay::observe) all
//! the leaves, evaluates them as one batch, and [steps](SelfPlay::step) every game to its next leaf.
//! A game that ends gives its [`Samples`] and starts again. A seed gives the same samples on any
//! number of threads.
//!
//! ```
//! use plywood_selfplay::{Options, start};
//! use plywood_tictactoe::TicTacToe;
//!
//! let options = Options { games: 4, simulations: 8, threads: 1, seed: 1 };
//! let mut play = start(&TicTacToe::default(), options)?;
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
use rayon::{ThreadPool, ThreadPoolBuilder};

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
    /// How many share the games. With 1, the caller's own does the work.
    pub threads: usize,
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
    let Options { games, simulations, threads, seed } = options;
    let most = MAX_NODES / game.move_indices() as u64;
    if games == 0 || simulations < 2 || simulations.saturating_mul(games as u64) > most {
        return Err(Error(format!(
            "expected at least 1 game and 2 simulations, with a product of at most {most}, \
             not {games} and {simulations}"
        )));
    }
    let new = |index| GameInPlay::new(game, simulations, substream(seed, index as u64));
    let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
    let pool = pool.transpose().map_err(|cause| Error(cause.to_string()))?;
    Ok(Box::new(Games { game: game.clone(), games: (0..games).map(new).collect(), pool }))
}

struct Games<G: Planes> {
    game: G,
    games: Vec<GameInPlay<G>>,
    pool: Option<ThreadPool>,
}

impl<G: Planes> Games<G> {
    /// Does `work` for each game, with its own one of the `items`.
    fn for_each<T: Send>(
        &mut self,
        items: impl Iterator<Item = T>,
        work: impl Fn(&mut GameInPlay<G>, T) + Sync,
    ) {
        let pairs = self.games.iter_mut().zip(items);
        let Some(pool) = &self.pool else { return pairs.for_each(|(game, item)| work(game, item)) };
        let pairs = Vec::from_iter(pairs).into_par_iter().with_min_len(CHUNK);
        pool.install(|| pairs.for_each(|(game, item)| work(game, item)));
    }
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
        assert_eq!(planes.len(), self.shape().iter().product::<usize>());
        self.for_each(planes.chunks_mut(G::PLANES * self.game.area()), GameInPlay::observe);
    }

    fn step(&mut self, logits: &[f32], values: &[f32], margins: &[f32]) -> Result<(), Error> {
        let (games, actions) = (self.games.len(), self.actions());
        check("logits", logits, games * actions, f32::INFINITY)?;
        check("values", values, games, 1.0)?;
        check("margins", margins, games, 1e9)?;
        let outlook =
            |(&value, &margin): (&f32, _)| Outlook { win_rate: (1.0 + value) / 2.0, margin };
        let predictions = logits.chunks(actions).zip(values.iter().zip(margins).map(outlook));
        self.for_each(predictions, |game, (logits, outlook)| game.step(logits, outlook));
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
    let is_wrong = |number: &f32| !(-limit..=limit).contains(number);
    // A count is vectorised, and a search is not.
    let wrong = numbers.iter().map(|it| u32::from(is_wrong(it))).sum::<u32>();
    match (wrong > 0).then(|| numbers.iter().copied().find(is_wrong)).flatten() {
        Some(number) => Err(Error(format!("the {name} are within ±{limit}, but one is {number}"))),
        None => Ok(()),
    }
}
