use std::str::FromStr;

use derive_more::Display;
use serde_with::{DeserializeFromStr, SerializeDisplay};

/// One of `count` parts of a job, written `I/N` and counted from 0. It takes every `count`-th item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, SerializeDisplay, DeserializeFromStr)]
#[display("{index}/{count}")]
pub struct Shard {
    index: u32,
    count: u32,
}

/// A shard that cannot be read, or a set of shards that is not one whole job.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ShardError(String);

impl Shard {
    /// The whole job.
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };

    /// The most parts that a job can have.
    pub(crate) const MAX_COUNT: u32 = 100_000;

    /// Part `index` of `count`, if there is such a part.
    pub fn new(index: u32, count: u32) -> Option<Self> {
        (index < count && count <= Self::MAX_COUNT).then_some(Self { index, count })
    }

    /// Which part this is, from 0.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many parts the job has.
    pub fn count(self) -> u32 {
        self.count
    }

    /// Whether the job's item of this number belongs to this shard.
    pub fn owns(self, item: u64) -> bool {
        item % u64::from(self.count) == u64::from(self.index)
    }

    /// This shard's items of a job that has `total`.
    pub fn items(self, total: u64) -> impl Iterator<Item = u64> + Clone {
        (u64::from(self.index)..total).step_by(self.count as usize)
    }

    /// Checks that `parts`, each with the name of its file, hold every shard of a job just once.
    pub fn check_complete(parts: &[(String, Shard)]) -> Result<(), ShardError> {
        /// As many as fit in a message that can still be read.
        const LISTED_FAULTS: usize = 20;

        let Some((first_name, first)) = parts.first() else {
            return Err(ShardError("there are no shards to merge".to_owned()));
        };
        let mut faults = Vec::new();
        let mut holders = vec![None; first.count as usize];
        for (name, shard) in parts {
            if shard.count != first.count {
                faults.push(format!("{name} is shard {shard}, but {first_name} is shard {first}"));
            } else if let Some(earlier) = holders[shard.index as usize].replace(name) {
                faults.push(format!("shard {shard} is doubled, in {earlier} and {name}"));
            }
        }
        let missing = (0..first.count).filter(|&index| holders[index as usize].is_none());
        faults.extend(missing.map(|index| format!("shard {index}/{} is missing", first.count)));
        if faults.len() > LISTED_FAULTS {
            let unlisted = faults.split_off(LISTED_FAULTS).len();
            faults.push(format!("and {unlisted} more"));
        }
        if faults.is_empty() { Ok(()) } else { Err(ShardError(faults.join("; "))) }
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let parse =
            |(index, count): (&str, &str)| Self::new(index.parse().ok()?, count.parse().ok()?);
        text.split_once('/').and_then(parse).ok_or_else(|| {
            let most = Self::MAX_COUNT;
            ShardError(format!(
                "a shard is I/N, with I from 0 to N-1 and N up to {most}, as in 0/4"
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(parts: &[(&str, &str)]) -> Result<(), String> {
        let parts: Vec<_> =
            parts.iter().map(|(name, s)| (name.to_string(), s.parse().unwrap())).collect();
        Shard::check_complete(&parts).map_err(|error| error.to_string())
    }

    #[test]
    fn shards_share_out_every_item_once() {
        let mut items: Vec<_> = (0..4).flat_map(|i| Shard::new(i, 4).unwrap().items(3)).collect();
        items.sort();
        assert_eq!(items, [0, 1, 2]);
    }

    #[test]
    fn a_merge_names_what_is_wrong() {
        assert_eq!(check(&[("b", "1/2"), ("a", "0/2")]), Ok(()));
        assert_eq!(
            check(&[("a", "0/3"), ("b", "0/3"), ("c", "1/2"), ("d", "2/3")]).unwrap_err(),
            "shard 0/3 is doubled, in a and b; c is shard 1/2, but a is shard 0/3; shard 1/3 is missing"
        );
    }

    #[test]
    fn impossible_shards_are_refused() {
        for text in ["4/4", "0/0", "1", "-1/2", "a/b"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
