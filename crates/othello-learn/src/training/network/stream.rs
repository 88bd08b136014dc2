//! The samples of a training, a shuffled round at a time, so that memory does not limit them.

use std::path::PathBuf;

use plywood_files::FileError;
use plywood_game::{Rng, Stop, mix, rng, substream};
use rand::Rng as _;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::samples::corpus::{Block, blocks};
use crate::samples::{Sample, SampleGame};
use crate::training::errors::Probes;
use crate::training::{Packed, holding_stride};

/// Some 4 million samples, in 80 MB.
const ROUND_BLOCKS: usize = 64;

/// Outside of these empties a sample is used only now and then. The last squares are solved and
/// not evaluated, and the first moves are the same few in every game.
const USEFUL_EMPTIES: std::ops::RangeInclusive<u32> = 7..=52;
const OTHER_SAMPLES_SHARE: f64 = 0.2;

pub struct Stream {
    /// Each with the number of its first game among them all.
    blocks: Vec<(usize, Block)>,
    pub games: usize,
    /// How many of them each file gave.
    pub games_by_file: Vec<usize>,
    seed: u64,
}

impl Stream {
    /// Checks the files, unless `stop` is requested. It takes `most_games` in all, and of each file
    /// no more than its entry in `limits`, if it has one.
    pub fn open(
        paths: &[PathBuf],
        (most_games, limits): (usize, &[usize]),
        seed: u64,
        stop: &Stop,
        warn: &mut dyn FnMut(&str),
    ) -> Result<Option<Self>, FileError> {
        let mut stream = Self { blocks: Vec::new(), games: 0, games_by_file: Vec::new(), seed };
        for (index, path) in paths.iter().enumerate() {
            let before = stream.games;
            let limit = limits.get(index).copied().unwrap_or(usize::MAX);
            for block in blocks(path, limit.min(most_games - before), warn)? {
                if stop.is_requested() {
                    return Ok(None);
                }
                let block = block?;
                let first = stream.games;
                stream.games += block.games;
                stream.blocks.push((first, block));
            }
            stream.games_by_file.push(stream.games - before);
        }
        Ok(Some(stream))
    }

    /// A hash of the samples and their order.
    pub fn fingerprint(&self) -> u64 {
        self.blocks.iter().fold(self.seed, |hash, (_, block)| mix(hash) ^ block.fingerprint)
    }

    pub fn rounds_per_epoch(&self) -> usize {
        self.blocks.len().div_ceil(ROUND_BLOCKS)
    }

    /// The samples of the games held out, and as many of the others, unless `stop` is requested.
    pub fn probes(&self, stop: &Stop) -> Result<Option<Probes>, FileError> {
        let mut probes = Probes { games: Some(self.games), ..Probes::default() };
        for (first, block) in &self.blocks {
            if stop.is_requested() {
                return Ok(None);
            }
            for (number, game) in (*first..).zip(block.read()?) {
                match number % holding_stride(self.games) {
                    0 => probes.test.extend(game.samples()),
                    1 => probes.seen.extend(game.samples()),
                    _ => {}
                }
            }
        }
        Ok(Some(probes))
    }

    /// The samples to train on in a round, counted on through the epochs.
    pub fn round(&self, round: usize) -> Result<Vec<Packed>, FileError> {
        let rounds = self.rounds_per_epoch();
        let epoch_seed = substream(self.seed, (round / rounds) as u64);
        let mut order: Vec<_> = self.blocks.iter().collect();
        order.shuffle(&mut rng(epoch_seed));
        let chosen = order.into_par_iter().skip(round % rounds).step_by(rounds);
        let parts =
            chosen.map(|(first, block)| Ok(self.samples_of(*first, &block.read()?, epoch_seed)));
        let mut samples = parts.collect::<Result<Vec<_>, FileError>>()?.concat();
        samples.shuffle(&mut rng(mix(epoch_seed) ^ round as u64));
        Ok(samples)
    }

    fn samples_of(&self, first: usize, games: &[SampleGame], seed: u64) -> Vec<Packed> {
        let stride = holding_stride(self.games);
        let mut rng = rng(substream(seed, first as u64));
        let kept = (first..).zip(games).filter(|(number, _)| number % stride != 0);
        training_samples(kept.map(|(_, game)| game), &mut rng)
    }
}

/// What is learnt from these games.
pub fn training_samples<'a>(
    games: impl IntoIterator<Item = &'a SampleGame>,
    rng: &mut Rng,
) -> Vec<Packed> {
    let mut samples = Vec::new();
    for Sample { board, score, .. } in games.into_iter().flat_map(SampleGame::samples) {
        if !USEFUL_EMPTIES.contains(&board.empties()) && !rng.random_bool(OTHER_SAMPLES_SHARE) {
            continue;
        }
        // A search also evaluates positions in which the mover must pass, which no game lists.
        let is_turned = board.pass().moves().is_empty() && rng.random();
        let turned = Packed { board: board.pass(), score: -score };
        samples.push(if is_turned { turned } else { Packed { board, score } });
    }
    samples
}
