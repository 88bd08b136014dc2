//! The numbers to tune.

use derive_more::Display;
use serde::{Deserialize, Serialize};

pub(super) const COLUMNS: [&str; 7] =
    ["name", "int|float", "start", "min", "max", "c_end", "r_end"];

/// A number to tune. It is shown as its line of a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Display)]
#[display("{name}, {}, {start}, {min}, {max}, {c_end}, {r_end}", self.kind())]
pub struct Parameter {
    pub(super) name: String,
    pub(super) is_integer: bool,
    pub(super) start: f64,
    pub(super) min: f64,
    pub(super) max: f64,
    /// How far to each side of its value it is tried, at the end of a run.
    pub(super) c_end: f64,
    /// By what share of that a won game moves it, at the end of a run.
    pub(super) r_end: f64,
}

impl Parameter {
    /// Beyond this, a player is not told a value to the unit.
    const LARGEST: f64 = 1e15;

    /// What the player calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    fn kind(&self) -> &str {
        if self.is_integer { "int" } else { "float" }
    }

    /// Its start, its least value and its greatest, as a player is told them.
    pub fn landmarks(&self) -> [String; 3] {
        [self.start, self.min, self.max].map(|value| self.settle(value).to_string())
    }

    /// The nearest value that a player can be told: within the bounds, and whole or short.
    pub(super) fn settle(&self, value: f64) -> f64 {
        let rounded = if self.is_integer {
            value.round()
        } else {
            format!("{value:.5e}").parse().unwrap_or(value)
        };
        // Adding zero turns -0 into 0.
        self.bound(rounded) + 0.0
    }

    /// Whether it is to stay at its start.
    pub(super) fn is_frozen(&self) -> bool {
        self.c_end == 0.0 || self.r_end == 0.0
    }

    pub(super) fn bound(&self, value: f64) -> f64 {
        value.clamp(self.min, self.max)
    }

    /// A parameter from its cells, in the order of [`COLUMNS`].
    pub(super) fn from_cells(cells: [&str; COLUMNS.len()]) -> Result<Self, String> {
        let [name, kind, ..] = cells;
        if !Self::is_name(name) {
            return Err(format!(
                "a name has letters, digits, dots, _, - and [], and {name:?} does not"
            ));
        }
        let is_integer = match kind.to_ascii_lowercase().as_str() {
            "int" => true,
            "float" => false,
            _ => return Err(format!("the type of {name} is int or float, not {kind:?}")),
        };
        let number = |column: usize| {
            let (title, text) = (COLUMNS[column], cells[column]);
            if may_be_thousands(text) {
                return Err(format!(
                    "{title} of {name} is ambiguous: {text:?} may have a decimal \
                    comma or one between thousands; write it with a point, or with no comma"
                ));
            }
            let number = text.replace(',', ".").parse().ok();
            let number = number.filter(|number: &f64| number.abs() <= Self::LARGEST);
            number.ok_or_else(|| {
                format!("{title} of {name} is a number up to 1e15, such as 0.5, not {text:?}")
            })
        };
        let parameter = Self {
            name: name.to_owned(),
            is_integer,
            start: number(2)?,
            min: number(3)?,
            max: number(4)?,
            c_end: number(5)?,
            r_end: number(6)?,
        };
        parameter.check().map(|()| parameter)
    }

    /// Whether a parameter can be called this.
    pub fn is_name(text: &str) -> bool {
        !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-.[]".contains(c))
    }

    fn check(&self) -> Result<(), String> {
        let Self { name, start, min, max, .. } = self;
        if !(min..=max).contains(&start) {
            Err(format!(
                "{name} starts at {start}, which is not from its min {min} to its max {max}"
            ))
        } else if self.is_integer && (min.fract() != 0.0 || max.fract() != 0.0) {
            Err(format!("{name} is an int, so its min and max are whole, not {min} and {max}"))
        } else if self.c_end < 0.0 || self.r_end < 0.0 {
            Err(format!(
                "c_end and r_end of {name} are above 0, such as a twentieth of its range and \
                 0.002, or 0 to keep it as it is"
            ))
        } else {
            Ok(())
        }
    }
}

/// Whether `text` is like `1,500`.
fn may_be_thousands(text: &str) -> bool {
    let parts = text.trim_start_matches('-').split_once(',');
    parts.is_some_and(|(before, after)| after.len() == 3 && before.len() <= 3 && before != "0")
}

/// The value that each of `parameters` starts at.
pub(super) fn starts(parameters: &[Parameter]) -> Vec<f64> {
    parameters.iter().map(|parameter| parameter.start).collect()
}

/// A value for each of `parameters`, as [`Parameter::settle`] gives it.
pub(super) fn settled(parameters: &[Parameter], values: &[f64]) -> Vec<f64> {
    parameters.iter().zip(values).map(|(parameter, &value)| parameter.settle(value)).collect()
}

#[cfg(test)]
impl Parameter {
    pub(super) fn of(line: &str) -> Self {
        let cells: Vec<_> = line.split(", ").collect();
        Self::from_cells(cells.try_into().unwrap()).unwrap()
    }
}
