//! Who plays in a match, and how one player is told from another.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::TimeControl;

/// One of a match's players.
///
/// An older folder may lack any of what it is made of, and so tells nothing against a player.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    /// What the log calls it, and no other player.
    pub name: String,
    /// The text from which it is made.
    pub spec: String,
    /// That text with its paths left out, if it has any.
    pub portable_spec: Option<String>,
    /// Its program's working folder, which that leaves out.
    pub dir: Option<String>,
    /// That of the weights and the book that `spec` names.
    pub checksum: Option<u32>,
    /// The built-in weights that it plays with.
    pub built_in_weights: Option<String>,
    /// A checksum for each other thing that it is made of, such as its program's file.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub contents: BTreeMap<String, u32>,
    /// Its time, if that is not the match's.
    pub time_control: Option<TimeControl>,
    /// Whether `name` gives way to what the player calls itself.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub takes_own_name: bool,
}

impl Entrant {
    /// Whether `other` is made from the same text, wherever its files lie.
    pub(crate) fn has_text_of(&self, other: &Self) -> bool {
        self.spec == other.spec
            || self.portable_spec.is_some()
                && (&self.portable_spec, &self.dir) == (&other.portable_spec, &other.dir)
    }

    /// A phrase for each thing that it is made of and that `other` has otherwise.
    pub(crate) fn changes(&self, other: &Self) -> Vec<String> {
        let name = &self.name;
        let mut changes = Vec::new();
        if self.checksum != other.checksum {
            changes.push(format!("the weights or the book of {name} had other contents"));
        }
        if let (Some(old), Some(new)) = (&self.built_in_weights, &other.built_in_weights)
            && old != new
        {
            changes.push(format!("{name} plays with the built-in weights {old}, not {new}"));
        }
        for (part, old) in &self.contents {
            if other.contents.get(part).is_some_and(|new| new != old) {
                let part = part.replace(char::is_control, " ");
                changes.push(format!("{name} has changed: {part} had other contents"));
            }
        }
        if self.spec != other.spec
            && self.has_text_of(other)
            && self.checksums() != other.checksums()
        {
            changes.push(format!(
                "{name} has other files in {:?} than in {:?}",
                self.spec, other.spec
            ));
        }
        changes
    }

    fn checksums(&self) -> BTreeSet<u32> {
        self.contents.values().copied().collect()
    }

    /// Takes from `other`, which is the same player, what an older folder did not record.
    pub(crate) fn complete_from(&mut self, other: &Self) {
        if self.built_in_weights.is_none() {
            self.built_in_weights.clone_from(&other.built_in_weights);
        }
        if self.contents.is_empty() && self.spec == other.spec {
            self.contents.clone_from(&other.contents);
            self.portable_spec.clone_from(&other.portable_spec);
            self.dir.clone_from(&other.dir);
        }
    }

    /// Becomes `other`, but under the name that the log has.
    pub(crate) fn replace_by(&mut self, other: &Self) {
        let name = std::mem::take(&mut self.name);
        let (time_control, takes_own_name) = (self.time_control, self.takes_own_name);
        *self = Self { name, time_control, takes_own_name, ..other.clone() };
    }
}
