//! The choices that a game's rules leave open, such as the size of the board.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::error::Error;

/// The values of a game's [`Rule`]s by name, as a match's settings have them.
pub type RuleValues = BTreeMap<String, String>;

/// One choice that a game's rules leave open.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    /// Its key among [`RuleValues`], and its flag on a command line.
    pub name: &'static str,
    /// What it decides, as a phrase.
    pub meaning: &'static str,
    /// What stands for its value in a usage line, such as `POINTS`.
    pub placeholder: &'static str,
    /// For a switch, the value that naming it gives it.
    pub when_named: Option<&'static str>,
    check: fn(&str) -> Result<(), String>,
    /// The value that a match's folder leaves out.
    pub(crate) implied: Option<&'static str>,
}

/// How a form offers one of the rules.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Control {
    /// A menu of boards. The moves of one board mean nothing on another.
    Board {
        /// The rule's name.
        rule: &'static str,
        /// What the field is called.
        label: &'static str,
        /// The values on the menu.
        sizes: &'static [&'static str],
    },
    /// A field for a number.
    Number {
        /// The rule's name.
        rule: &'static str,
        /// What the field is called.
        label: &'static str,
        /// The least value.
        min: f64,
        /// The greatest value.
        max: f64,
        /// How far apart the values are.
        step: f64,
    },
    /// A menu whose every choice sets several rules. A new game begins with the first.
    Presets {
        /// The name of the rule that tells the choices apart.
        rule: &'static str,
        /// What the field is called.
        label: &'static str,
        /// Gives the choices.
        #[serde(serialize_with = "serialize_presets")]
        #[cfg_attr(feature = "typescript", ts(as = "Vec<Preset>"))]
        presets: fn() -> Vec<Preset>,
    },
}

/// Values that several rules have together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Preset {
    /// What people call it.
    pub title: &'static str,
    /// The rules that it sets.
    pub rules: RuleValues,
}

fn serialize_presets<S: Serializer>(
    presets: &fn() -> Vec<Preset>,
    to: S,
) -> Result<S::Ok, S::Error> {
    presets().serialize(to)
}

impl Rule {
    /// A rule whose value is a `T`.
    pub(crate) const fn new<T: FromStr<Err: Display>>(
        name: &'static str,
        placeholder: &'static str,
        meaning: &'static str,
    ) -> Self {
        let check = |text: &str| text.parse::<T>().map(drop).map_err(|cause| cause.to_string());
        Self { name, meaning, placeholder, when_named: None, check, implied: None }
    }

    /// A rule that a command line sets to `on` by its name alone.
    pub(crate) const fn switch(
        name: &'static str,
        on: &'static str,
        meaning: &'static str,
    ) -> Self {
        Self { when_named: Some(on), ..Self::new::<String>(name, "", meaning) }
    }

    /// This rule with the value of the folders that were made before it was added.
    pub(crate) const fn implying(self, value: &'static str) -> Self {
        Self { implied: Some(value), ..self }
    }

    /// Says why `text` is not of this rule's type, if it is not. The game may still refuse it.
    pub fn check(&self, text: &str) -> Result<(), String> {
        (self.check)(text)
    }

    /// Its value, if `values` has one.
    pub(crate) fn read<T: FromStr<Err: Display>>(
        &self,
        values: &RuleValues,
    ) -> Result<Option<T>, Error> {
        let value = values.get(self.name).map(|text| text.parse()).transpose();
        value.map_err(|cause| self.refusal(cause))
    }

    /// An entry of [`RuleValues`].
    pub(crate) fn entry(&self, value: impl Display) -> (String, String) {
        (self.name.to_owned(), value.to_string())
    }

    pub(crate) fn refusal(&self, cause: impl Display) -> Error {
        Error::RuleValue(format!("{}: {cause}", self.name))
    }
}
