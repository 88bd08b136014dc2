use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use plywood_files::MIB;
use plywood_machine::can_start_threads;

use crate::Scope;

/// A specification that is being read. Whoever knows its kind takes the options out one by one,
/// and any that is left over is an error.
#[derive(Clone, Debug, Default)]
pub struct Spec {
    kind: String,
    options: Vec<(String, String)>,
    /// The keys that have been asked for, which are those that the kind accepts.
    accepted: Vec<&'static str>,
    /// What the specification is allowed.
    pub(crate) scope: Scope,
    /// Of the file that has been read for it.
    pub(crate) checksum: Option<u32>,
    pub(crate) built_in_weights: Option<String>,
}

/// Why a specification gives no player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(String);

impl SpecError {
    /// An error that says what is wrong and what is accepted.
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    pub(crate) fn not_granted(options: impl Display) -> Self {
        Self(format!("the system does not grant the memory for {options}"))
    }
}

impl Spec {
    /// Longer than any move, yet far from overflowing a clock that it is added to.
    pub(crate) const MAX_SECONDS: f64 = 1e6;

    pub(crate) fn parse(text: &str, scope: Scope) -> Result<Self, SpecError> {
        let (kind, mut rest) = text.split_once(':').unwrap_or((text, ""));
        let mut options: Vec<(String, String)> = Vec::new();
        while !rest.trim().is_empty() {
            let (option, after) = rest.split_once(',').unwrap_or((rest, ""));
            let Some((key, value)) = option.split_once('=') else {
                return Err(SpecError(format!("expected key=value, not {option:?}")));
            };
            // A command may have commas of its own, so it takes the rest of the text.
            let is_command = key.trim().eq_ignore_ascii_case("cmd");
            let (value, after) =
                if is_command { (&rest[key.len() + 1..], "") } else { (value, after) };
            let key = key.trim().to_ascii_lowercase();
            if options.iter().any(|(earlier, _)| *earlier == key) {
                return Err(SpecError(format!("{key} is given twice")));
            }
            options.push((key, value.trim().to_owned()));
            rest = after;
        }
        Ok(Self { kind: kind.trim().to_ascii_lowercase(), options, scope, ..Self::default() })
    }

    /// The word before the colon, in lower case.
    pub(crate) fn kind(&self) -> &str {
        &self.kind
    }

    /// Takes out an option as it was written.
    pub fn text(&mut self, key: &'static str) -> Option<String> {
        self.accepted.push(key);
        let index = self.options.iter().position(|(given, _)| given == key)?;
        Some(self.options.remove(index).1)
    }

    /// Takes out an option that is a number in `range`.
    pub fn number<T: FromStr + PartialOrd + Display>(
        &mut self,
        key: &'static str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>, SpecError> {
        let Some(text) = self.text(key) else { return Ok(None) };
        text.parse().ok().filter(|number| range.contains(number)).map(Some).ok_or_else(|| {
            let sort = if "0.5".parse::<T>().is_ok() { "a number" } else { "a whole number" };
            let (least, most) = range.into_inner();
            SpecError(format!("{key} is {sort} from {least} to {most}, not {text:?}"))
        })
    }

    /// Takes out an option that is a number of seconds.
    pub(crate) fn seconds(&mut self, key: &'static str) -> Result<Option<Duration>, SpecError> {
        Ok(self.number(key, 1e-6..=Self::MAX_SECONDS)?.map(Duration::from_secs_f64))
    }

    /// Takes out an option that is on or off.
    pub(crate) fn switch(&mut self, key: &'static str) -> Result<Option<bool>, SpecError> {
        match self.text(key).map(|text| text.to_ascii_lowercase()).as_deref() {
            None => Ok(None),
            Some("true" | "yes" | "on" | "1") => Ok(Some(true)),
            Some("false" | "no" | "off" | "0") => Ok(Some(false)),
            Some(other) => Err(SpecError(format!("{key} is true or false, not {other:?}"))),
        }
    }

    /// Takes out `eval`, which may only be `name`: for a game that has one evaluation.
    pub(crate) fn sole_evaluation(&mut self, name: &str) -> Result<(), SpecError> {
        match self.text("eval") {
            Some(other) if !other.eq_ignore_ascii_case(name) => {
                Err(SpecError(format!("this game's only eval is {name}, not {other:?}")))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn threads(&mut self) -> Result<Option<usize>, SpecError> {
        match self.number("threads", 1..=self.scope.most_threads())? {
            Some(threads) if !can_start_threads(threads) => {
                Err(SpecError::not_granted(format_args!("threads={threads}")))
            }
            threads => Ok(threads),
        }
    }

    pub(crate) fn hash_mebibytes(&mut self) -> Result<Option<usize>, SpecError> {
        self.number("hash", 1..=self.scope.most_mebibytes())
    }

    pub(crate) fn hash_bytes(&mut self) -> Result<Option<usize>, SpecError> {
        Ok(self.hash_mebibytes()?.map(|mebibytes| mebibytes.saturating_mul(MIB as usize)))
    }

    /// An option that has not been taken out.
    pub(crate) fn peek(&self, key: &str) -> Option<&str> {
        self.options().find(|&(given, _)| given == key).map(|(_, value)| value)
    }

    /// The keys and values that have not been taken out.
    pub(crate) fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        self.options.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    pub(crate) fn finish(&self) -> Result<(), SpecError> {
        let Some((key, _)) = self.options.first() else { return Ok(()) };
        let (kind, accepted) = (&self.kind, self.accepted.join(", "));
        Err(SpecError(format!("{kind} has no option {key:?}; it takes {accepted}")))
    }
}

#[cfg(test)]
mod tests {
    use plywood_go::{Go, Rules};
    use plywood_othello::Othello;
    use proptest::collection::btree_map;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::Recipe;

    const LIKELY: &str = "(engine|uct|alphabeta|minimax|genetic|gtp|nboard):\
        ((depth|nodes|time|c|rave|hash|threads|playouts|population|exact|resign|name|cmd|eval)=\
        (-?[0-9]{0,21}|[0-9]\\.[0-9]e-?[0-9]{1,3}|inf|NaN|.{0,3}),){0,3}";

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_text_gives_a_player_or_an_error_that_names_it(text in prop_oneof![".*", LIKELY]) {
            let go = Go::new("9".parse().unwrap(), Rules::default());
            let refusals = [
                Recipe::new(&Othello, &text, Scope::built_in()).err(),
                Recipe::new(&go, &text, Scope::built_in()).err(),
            ];
            for refusal in refusals.iter().flatten() {
                prop_assert!(refusal.0.starts_with(&format!("player {text:?}: ")), "{refusal}");
            }
        }

        #[test]
        fn what_is_written_reads_back(
            options in btree_map("[d-z]{1,8}", r"[^,\s]([^,]*[^,\s])?", 0..5),
            command in r"\S(.*\S)?",
        ) {
            let options: Vec<_> = options.into_iter().chain([("cmd".into(), command)]).collect();
            let written: Vec<_> = options.iter().map(|(key, value)| format!("{key}={value}")).collect();
            let spec = Spec::parse(&format!("gtp:{}", written.join(",")), Scope::default()).unwrap();
            prop_assert_eq!((spec.kind.as_str(), &spec.options), ("gtp", &options));
        }
    }

    #[test]
    fn a_command_takes_the_rest_of_the_text() {
        let mut spec =
            Spec::parse("GTP: name = a:b , cmd=run -x 1,name=2", Scope::default()).unwrap();
        assert_eq!(spec.kind(), "gtp");
        assert_eq!(spec.text("name").as_deref(), Some("a:b"));
        assert_eq!(spec.text("cmd").as_deref(), Some("run -x 1,name=2"));
        assert_eq!(spec.finish(), Ok(()));
    }
}
