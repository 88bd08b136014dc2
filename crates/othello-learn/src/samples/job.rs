//! A run of self-play: in parallel, saved as it goes, and resumable.

use std::path::Path;
use std::time::{Duration, Instant};

use plywood_files::{FileError, Shard};
use plywood_game::{Record, Stop, mix, rng, substream};
use plywood_othello::{Board, Othello, Square};
use plywood_othello_engine::FixedDepth;
use plywood_othello_eval::Evaluation;
use rayon::prelude::*;

use super::append::Appender;
use super::file::Reader;
use super::header::{Header, JobSettings};
use super::play::Labeller;
use super::{SampleGame, Summary};

/// Batches grow until they take this long, so that threads seldom wait for each other.
const BATCH_TIME: Duration = Duration::from_millis(500);

/// A job of self-play. Each game depends only on these settings and its number.
#[derive(Clone, Debug)]
pub struct SelfPlay {
    /// What plays and labels.
    pub evaluation: Evaluation,
    /// How many games the whole job has, up to [`MAX_GAMES`](Self::MAX_GAMES).
    pub games: u64,
    /// Which of them to play.
    pub shard: Shard,
    /// How many plies deep each position is searched, at least 1.
    pub depth: u32,
    /// Positions with this many empties or fewer are solved exactly.
    pub exact: u8,
    /// The weight in a label of the next position's, against its own search: from 0 to 1.
    pub lambda: f32,
    /// How many of the moves not played are labelled too at each turn, up to
    /// [`MAX_SIBLINGS`](Self::MAX_SIBLINGS).
    pub siblings: u8,
    /// Where the random moves come from.
    pub seed: u64,
    /// Games to label, and to finish if they stop early. Any further games are played afresh.
    pub records: Vec<Record<Othello>>,
}

impl SelfPlay {
    /// The most games of a job, which then fill a file of 4 GB if they have no siblings.
    pub const MAX_GAMES: u64 = 20_000_000;
    /// The most [`siblings`](Self::siblings), with which a game still has under 256 samples.
    pub const MAX_SIBLINGS: u8 = 3;

    /// The usual [`depth`](Self::depth).
    pub const DEFAULT_DEPTH: u32 = 4;
    /// The usual [`exact`](Self::exact).
    pub const DEFAULT_EXACT: u8 = 16;
    /// The usual [`lambda`](Self::lambda).
    pub const DEFAULT_LAMBDA: f32 = 0.9;

    /// A whole job of `games` games with the usual settings, played and labelled by `evaluation`.
    pub fn new(evaluation: Evaluation, games: u64) -> Self {
        Self {
            evaluation,
            games,
            shard: Shard::WHOLE,
            depth: Self::DEFAULT_DEPTH,
            exact: Self::DEFAULT_EXACT,
            lambda: Self::DEFAULT_LAMBDA,
            siblings: 0,
            seed: 1,
            records: Vec::new(),
        }
    }

    /// Plays on rayon's threads whatever games `out` still lacks, until `stop` is requested.
    /// Games are appended as they finish, so the file is sound whenever the run ends.
    /// `progress` hears how many games there are, and how many there will be.
    pub fn run(
        &self,
        out: &Path,
        stop: &Stop,
        mut progress: impl FnMut(u64, u64),
    ) -> Result<Summary, FileError> {
        let settings = self.settings();
        let header = Header { settings, games: self.games.min(Self::MAX_GAMES), shard: self.shard };
        let mut file = Appender::open(out, &header)?;
        let mut numbers = self.shard.items(header.games).skip(file.summary.games as usize);
        let mut batch_size = rayon::current_num_threads();
        while file.summary.unplayed > 0 && !stop.is_requested() {
            progress(file.summary.games, header.planned());
            let began = Instant::now();
            let batch: Vec<_> = numbers.by_ref().take(batch_size).collect();
            file.append(&self.play_with(settings, batch, stop))?;
            if began.elapsed() < BATCH_TIME {
                batch_size *= 2;
            }
        }
        Ok(file.summary)
    }

    /// All the job's games, in memory, or the first of them if `stop` is requested.
    pub fn play(&self, stop: &Stop) -> Vec<SampleGame> {
        self.play_with(self.settings(), self.shard.items(self.games).collect(), stop)
    }

    fn play_with(&self, settings: JobSettings, numbers: Vec<u64>, stop: &Stop) -> Vec<SampleGame> {
        let play = |search: &mut FixedDepth, number| {
            self.game(Labeller { settings, search, stop }, number)
        };
        let new_search = || FixedDepth::new(self.evaluation.clone());
        let games: Vec<_> = numbers.into_par_iter().map_init(new_search, play).collect();
        games.into_iter().map_while(|game| game).collect()
    }

    /// Whether the sample file at `path` was played and labelled by `evaluation`.
    pub fn was_played_by(path: &Path, evaluation: &Evaluation) -> bool {
        let is_its = |reader: Reader| reader.header.settings.weights == evaluation.fingerprint();
        path.is_file() && Reader::open(path).is_ok_and(is_its)
    }

    fn settings(&self) -> JobSettings {
        let boards = self.records.iter().flat_map(Record::states);
        JobSettings {
            seed: self.seed,
            depth: self.depth.max(1),
            exact: self.exact,
            lambda: if self.lambda > 0.0 { self.lambda.min(1.0) } else { 0.0 },
            siblings: self.siblings.min(Self::MAX_SIBLINGS),
            weights: self.evaluation.fingerprint(),
            records: boards.map(|board| board.key()).reduce(|all, key| mix(all) ^ key),
        }
    }

    fn game(&self, mut labeller: Labeller, number: u64) -> Option<SampleGame> {
        let record = self.records.get(number as usize);
        let start = record.map_or(Board::START, |record| record.states()[0]);
        let script: Option<Vec<Square>> =
            record.map(|record| record.moves().iter().filter_map(|mv| mv.square()).collect());
        labeller.play(start, script.as_deref(), &mut rng(substream(self.seed, number)))
    }
}
