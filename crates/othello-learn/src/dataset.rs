//! Labelled positions, kept by game.

use std::ops::RangeInclusive;

use plywood_game::mix;
use plywood_learn::Errors;
use plywood_othello::Board;
use rayon::prelude::*;
use serde::Serialize;

use crate::samples::SampleGame;

/// The standard deviations on each side of a 95% interval.
const Z_95: f64 = 1.96;

/// A position and the mover's final margin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Example {
    pub(crate) board: Board,
    pub(crate) margin: f32,
    pub(crate) game: u32,
}

/// Positions to learn from or to test on. Those of one game are alike and share their outcome, so
/// every split and every error bar goes by whole games.
#[derive(Clone, Debug, Default)]
pub struct Dataset {
    pub(crate) examples: Vec<Example>,
}

/// A [`Dataset`] in three parts that have no game in common.
#[derive(Clone, Debug)]
pub struct Split {
    /// What a model is fitted to: 85% of the games.
    pub training: Dataset,
    /// What tells it when to stop: 5%.
    pub validation: Dataset,
    /// What has no say in the model, and so measures it fairly: 10%.
    pub test: Dataset,
}

/// There are not enough games both to fit and to test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it takes the samples of at least {needed} games, to hold some out, but there are {found}")]
pub struct TooFewGames {
    pub(crate) needed: usize,
    pub(crate) found: usize,
}

/// More samples than [`Dataset::MAX_SAMPLES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there are more samples than the limit of {} million", Dataset::MAX_SAMPLES / 1_000_000)]
pub struct TooManySamples {
    /// How many games, from the first on, stay within the limit.
    pub games_that_fit: usize,
}

/// How well an evaluation predicts the margins of a [`Dataset`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Accuracy {
    /// How many positions there are.
    pub positions: usize,
    /// The mean absolute error, in discs.
    pub mae: f64,
    /// Half of its 95% interval, if there are two games or more.
    pub mae_error: Option<f64>,
    /// The share of positions, draws aside, whose winner is named.
    pub winner_accuracy: f64,
}

impl Dataset {
    /// The most samples that [`from_games`](Self::from_games) takes. A forest on so many comes
    /// near the largest file that can be read back.
    pub const MAX_SAMPLES: usize = 10_000_000;

    /// Those samples of self-play that have so many `empties`.
    pub fn from_games(
        games: &[SampleGame],
        empties: RangeInclusive<u32>,
    ) -> Result<Self, TooManySamples> {
        let mut dataset = Self::default();
        for (fitting, game) in games.iter().enumerate() {
            let wanted = game.samples().filter(|sample| empties.contains(&sample.board.empties()));
            dataset.push_game(wanted.map(|sample| (sample.board, sample.score)));
            if dataset.positions() > Self::MAX_SAMPLES {
                return Err(TooManySamples { games_that_fit: fitting });
            }
        }
        Ok(dataset)
    }

    /// Adds the positions of one game, each with the mover's final margin.
    pub fn push_game(&mut self, positions: impl IntoIterator<Item = (Board, f32)>) {
        let game = self.games() as u32;
        let examples = positions.into_iter().map(|(board, margin)| Example { board, margin, game });
        self.examples.extend(examples);
    }

    /// How many positions it has.
    pub fn positions(&self) -> usize {
        self.examples.len()
    }

    /// How many games they come from.
    pub fn games(&self) -> usize {
        self.examples.last().map_or(0, |example| example.game as usize + 1)
    }

    /// The positions, game by game.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        self.examples.iter().map(|example| example.board)
    }

    /// Parts the games by their contents alone, so that every model and seed is tested on the same
    /// ones, and a game that was given twice is not on both sides.
    pub fn split(&self) -> Result<Split, TooFewGames> {
        let games = self.examples.chunk_by(|a, b| a.game == b.game);
        let mut games: Vec<_> = games.map(|game| (fingerprint(game), game)).collect();
        games.sort_by_key(|&(fingerprint, _)| fingerprint);
        let distinct: Vec<_> = games.chunk_by(|a, b| a.0 == b.0).collect();
        if distinct.len() < 3 {
            return Err(TooFewGames { needed: 3, found: distinct.len() });
        }
        let (test, rest) = distinct.split_at(distinct.len().div_ceil(10));
        let (validation, training) = rest.split_at(distinct.len().div_ceil(20));
        let [training, validation, test] = [training, validation, test].map(|part| {
            let mut dataset = Self::default();
            for (_, game) in part.iter().copied().flatten() {
                dataset.push_game(game.iter().map(|example| (example.board, example.margin)));
            }
            dataset
        });
        Ok(Split { training, validation, test })
    }

    /// How well `predict` knows the margins.
    pub fn accuracy(&self, predict: impl Fn(Board) -> f64 + Sync) -> Accuracy {
        let pair = |example: &Example| (predict(example.board) as f32, example.margin);
        let pairs: Vec<_> = self.examples.par_iter().map(pair).collect();
        let errors = Errors::between(pairs.iter().copied());

        // Games are independent where positions are not, so the variance is that of games' sums.
        let mut excesses = vec![0.0; self.games()];
        for (example, (predicted, margin)) in self.examples.iter().zip(pairs) {
            let error = f64::from((predicted - margin).abs());
            excesses[example.game as usize] += error - errors.mean_absolute;
        }
        let deviation = excesses.iter().map(|excess| excess * excess).sum::<f64>().sqrt();
        Accuracy {
            positions: self.positions(),
            mae: errors.mean_absolute,
            mae_error: (self.games() > 1).then(|| Z_95 * deviation / self.positions() as f64),
            winner_accuracy: errors.winner_accuracy,
        }
    }

    /// Whole games from the start, until there are at least `positions`.
    pub fn first(&self, positions: usize) -> Self {
        let last =
            self.examples.get(positions.saturating_sub(1)).map_or(u32::MAX, |last| last.game);
        let examples = self.examples.iter().take_while(|example| example.game <= last);
        Self { examples: examples.copied().collect() }
    }

    /// A hash of all its contents.
    pub(crate) fn fingerprint(&self) -> u64 {
        let add = |hash, example: &Example| mix(hash ^ u64::from(example.margin.to_bits()));
        self.examples.iter().fold(fingerprint(&self.examples), add)
    }
}

fn fingerprint(examples: &[Example]) -> u64 {
    examples.iter().fold(0, |hash, example| mix(hash ^ example.board.canonical().key()))
}
