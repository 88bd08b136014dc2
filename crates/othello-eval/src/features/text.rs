//! The weights file.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

use plywood_files::{FileError, MIB, OutputKind, decode_text, read_bytes};
use plywood_game::Score;
use toml::{Spanned, Value};

use super::terms::{TERM_COUNT, TERMS};
use super::{PHASES, Weights, table};

const VERSION: i64 = 1;

/// A weights file is a kilobyte or two; anything far larger is something else.
const MAX_LENGTH: usize = 1 << 20;

/// Why text is not a weights file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct WeightsError {
    /// The line at fault, from 1, if there is one.
    pub line: Option<usize>,
    pub(super) cause: String,
}

/// The weights that a file gives, by term and phase. It may leave any term out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GivenWeights(pub [Option<[Score; PHASES.len()]>; TERM_COUNT]);

impl Weights {
    /// A weights file.
    pub const FILE: OutputKind = OutputKind {
        name: "weights of features",
        recognises: |start| decode_text(start.to_vec()).parse::<Self>().is_ok(),
    };
}

impl GivenWeights {
    /// Reads a weights file, as people save it, or an 8x8 table of squares.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::from_file(path, read_bytes(path, MIB)?)
    }

    pub(crate) fn from_file(path: &Path, bytes: Vec<u8>) -> Result<Self, FileError> {
        let text = decode_text(bytes);
        if text.contains('\0') {
            return Err(FileError::new(path, "is not a file of weights that tune or train wrote"));
        }
        let given = text.parse().or_else(|error| table::read(&text).unwrap_or(Err(error)));
        given.map_err(|error| match error.line {
            Some(line) => FileError::at_line(path, line, error),
            None => FileError::new(path, error),
        })
    }

    /// The weights, with 0 for those that are left out.
    pub fn weights(&self) -> Weights {
        Weights(self.0.map(Option::unwrap_or_default))
    }

    /// Other `weights` for the same terms.
    #[must_use]
    pub fn replaced_by(&self, weights: &Weights) -> Self {
        Self(std::array::from_fn(|term| self.0[term].map(|_| weights.0[term])))
    }

    /// The names of the terms that are left out.
    pub fn left_out(&self) -> impl Iterator<Item = &'static str> {
        TERMS.iter().zip(self.0).filter(|it| it.1.is_none()).map(|it| it.0.name)
    }
}

impl From<&Weights> for GivenWeights {
    fn from(weights: &Weights) -> Self {
        Self(weights.0.map(Some))
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        GivenWeights::from(self).fmt(f)
    }
}

impl fmt::Display for GivenWeights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "# Weights of Plywood's `features` evaluation for Othello.")?;
        writeln!(f, "# Each is the worth of one more for the mover than for the opponent.")?;
        writeln!(f, "version = {VERSION}\n")?;
        writeln!(f, "#{:15}{}", "", PHASES.join("  "))?;
        for (term, weights) in TERMS.iter().zip(self.0) {
            let Some([opening, midgame, endgame]) = weights.map(in_discs) else { continue };
            let (name, meaning) = (term.name, term.meaning);
            writeln!(f, "{name:12} = [{opening:7.3}, {midgame:7.3}, {endgame:7.3}]  # {meaning}")?;
        }
        Ok(())
    }
}

impl FromStr for Weights {
    type Err = WeightsError;

    fn from_str(text: &str) -> Result<Self, WeightsError> {
        text.parse().map(|given: GivenWeights| given.weights())
    }
}

impl FromStr for GivenWeights {
    type Err = WeightsError;

    /// Names may be in either case, and one number may stand for all the phases.
    fn from_str(text: &str) -> Result<Self, WeightsError> {
        let fault = |offset: Option<usize>, cause: String| {
            let line = |offset| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
            WeightsError { line: offset.map(line), cause }
        };
        if text.len() > MAX_LENGTH {
            return Err(fault(None, "is too large for a weights file".to_owned()));
        }
        // Editors and web pages put in spaces and minus signs that TOML does not know. These
        // stand-ins are as many bytes long, so that offsets still hold.
        let plain = text.to_ascii_lowercase().replace('\u{a0}', "  ").replace('\u{2212}', "  -");
        let mut entries: BTreeMap<Spanned<String>, Value> =
            toml::from_str(&plain).map_err(|error: toml::de::Error| {
                let cause = format!("is not a TOML weights file: {}", error.message());
                fault(error.span().map(|span| span.start), cause)
            })?;
        check_version(entries.remove("version")).map_err(|cause| fault(None, cause))?;

        let mut found = [None; TERMS.len()];
        for (name, value) in &entries {
            let (index, weights) = read_term(name.get_ref(), value)
                .map_err(|cause| fault(Some(name.span().start), cause))?;
            found[index] = Some(weights);
        }
        Ok(Self(found))
    }
}

fn check_version(version: Option<Value>) -> Result<(), String> {
    match version {
        Some(Value::String(text)) if text.trim().parse() == Ok(VERSION) => Ok(()),
        Some(Value::Float(number)) if number == VERSION as f64 => Ok(()),
        Some(Value::Integer(VERSION)) => Ok(()),
        Some(Value::Integer(other)) => Err(format!(
            "is a weights file of format version {other}, which this release of Plywood cannot read"
        )),
        Some(other) => Err(format!("has the version {other}: expected `version = {VERSION}`")),
        None => Err(format!("is not a weights file: it lacks the line `version = {VERSION}`")),
    }
}

fn read_term(name: &str, value: &Value) -> Result<(usize, [Score; PHASES.len()]), String> {
    let index = TERMS.iter().position(|term| term.name == name).ok_or_else(|| {
        format!("{name:.40} is no weight; the weights are {}", TERMS.map(|t| t.name).join(", "))
    })?;
    let weights = match value {
        Value::Array(list) => list.iter().map(read_weight).collect(),
        single => read_weight(single).map(|weight| vec![weight; PHASES.len()]),
    };
    let weights = weights.and_then(|weights| weights.try_into().ok()).ok_or_else(|| {
        let most = Weights::LIMIT / Weights::UNITS_PER_DISC;
        format!(
            "{name} must be one number, or three ({}), each from -{most} to {most} and with a \
             point for decimals",
            PHASES.join(", ")
        )
    })?;
    Ok((index, weights))
}

fn read_weight(value: &Value) -> Option<Score> {
    in_units(value.as_float().or(value.as_integer().map(|whole| whole as f64))?)
}

/// None past the limit.
pub(super) fn in_units(discs: f64) -> Option<Score> {
    let units = (discs * f64::from(Weights::UNITS_PER_DISC)).round();
    (units.abs() <= f64::from(Weights::LIMIT)).then_some(units as Score)
}

pub(super) fn in_discs(weights: [Score; PHASES.len()]) -> [f64; PHASES.len()] {
    weights.map(|weight| f64::from(weight) / f64::from(Weights::UNITS_PER_DISC))
}
