//! How a sample file was made.

use plywood_files::Shard;
use serde::{Deserialize, Serialize};

/// All that a game depends on besides its number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct JobSettings {
    pub seed: u64,
    pub depth: u32,
    pub exact: u8,
    #[serde(default = "lambda_of_version_1")]
    pub lambda: f32,
    #[serde(default)]
    pub siblings: u8,
    /// A fingerprint of the evaluation.
    pub weights: u64,
    /// A fingerprint of the recorded games that were followed.
    pub records: Option<u64>,
}

fn lambda_of_version_1() -> f32 {
    0.9
}

impl JobSettings {
    /// For positions that were scored elsewhere. No job searches to depth 0.
    pub const LOOSE: Self =
        Self { seed: 0, depth: 0, exact: 0, lambda: 0.0, siblings: 0, weights: 0, records: None };

    /// The first setting in which `other` differs, as a phrase.
    fn difference(&self, other: &JobSettings) -> Option<String> {
        let weights = (self.weights != other.weights).then(|| "other weights".to_owned());
        let records = (self.records != other.records).then(|| "other game records".to_owned());
        difference("seed", self.seed, other.seed)
            .or(difference("depth", self.depth, other.depth))
            .or(difference("exact", self.exact, other.exact))
            .or(difference("lambda", self.lambda, other.lambda))
            .or(difference("siblings", self.siblings, other.siblings))
            .or(weights)
            .or(records)
    }
}

fn difference<T: PartialEq + std::fmt::Display>(name: &str, own: T, other: T) -> Option<String> {
    (own != other).then(|| format!("{name} {own}, not {other}"))
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Header {
    #[serde(flatten)]
    pub settings: JobSettings,
    /// How many games the whole job has, in all its shards.
    pub games: u64,
    pub shard: Shard,
}

impl Header {
    /// How many games the shard has when it is finished.
    pub fn planned(&self) -> u64 {
        self.games.saturating_sub(self.shard.index().into()).div_ceil(self.shard.count().into())
    }

    /// Why `other` is not a shard of the same job, if it is not.
    pub fn job_difference(&self, other: &Header) -> Option<String> {
        let games = (self.games != other.games)
            .then(|| format!("{} games, not {}", self.games, other.games));
        self.settings.difference(&other.settings).or(games)
    }

    /// Why the games of `other` do not go on from these, if they do not.
    pub fn series_difference(&self, other: &Header) -> Option<String> {
        self.settings.difference(&other.settings).or(difference("shard", self.shard, other.shard))
    }
}
