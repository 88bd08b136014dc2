//! Where a tuning run has got to: for people, for programs, and as the files of its folder.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use plywood_chart::LineChart;
use plywood_files::{FileError, write_atomic};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::parameter::{Parameter, settled, starts};
use super::{History, PAGE_FILE, VALUES_FILE};
use crate::report::markup::{Rows, aligned, element, page, table};
use crate::{Standings, Summary, text_report};

/// The values that a tuning run has reached. It is shown as tables, and serializes as a summary.
#[derive(Clone, Debug)]
pub struct Tuned {
    parameters: Vec<Parameter>,
    planned_games: u64,
    /// How many games the values rest on.
    pub games: u64,
    values: Vec<f64>,
    history: History,
    pub(super) forfeits: u64,
    pub(super) closing: Option<Standings>,
    /// Whether nothing is left to play.
    pub is_finished: bool,
}

impl Tuned {
    pub(super) fn new(parameters: &[Parameter], planned_games: u64) -> Self {
        Self {
            parameters: parameters.to_vec(),
            planned_games,
            games: 0,
            values: starts(parameters),
            history: History::default(),
            forfeits: 0,
            closing: None,
            is_finished: false,
        }
    }

    /// The files of a run's folder that it replaces as it goes.
    pub const FILES: [&str; 2] = [VALUES_FILE, PAGE_FILE];

    /// Each parameter's name and value.
    pub fn values(&self) -> impl Iterator<Item = (&str, f64)> {
        self.parameters.iter().map(Parameter::name).zip(self.present())
    }

    /// How many games were forfeited, those of the closing match included.
    pub fn forfeits(&self) -> u64 {
        self.forfeits + self.closing.as_ref().map_or(0, Standings::total_forfeits)
    }

    /// The values after `games`.
    pub(super) fn advance(&mut self, games: u64, values: Vec<f64>) {
        self.history.push(games, self.parameters.iter().map(Parameter::name).zip(values.clone()));
        self.games = games;
        self.values = values;
    }

    pub(super) fn start(&self) -> Vec<f64> {
        settled(&self.parameters, &starts(&self.parameters))
    }

    pub(super) fn present(&self) -> Vec<f64> {
        settled(&self.parameters, &self.values)
    }

    /// Writes the charts, and a file of parameters that start at the present values.
    pub(super) fn save(&self, folder: &Path) -> Result<(), FileError> {
        let line = |(parameter, start): (&Parameter, f64)| {
            format!("{}\n", Parameter { start, ..parameter.clone() })
        };
        let lines: String = self.parameters.iter().zip(self.present()).map(line).collect();
        write_atomic(&folder.join(VALUES_FILE), lines)?;

        let mut body = vec![table(&self.table())];
        body.extend(self.closing.iter().map(|closing| element("pre", &text_report(closing))));
        body.extend(self.parameters.iter().map(|parameter| self.chart(parameter)));
        write_atomic(&folder.join(PAGE_FILE), page(&self.heading(), &body))
    }

    fn heading(&self) -> String {
        match self.games {
            games if games == self.planned_games => format!("Tuned in {games} games"),
            games => format!("Tuning, after {games} of {} games", self.planned_games),
        }
    }

    fn table(&self) -> Rows {
        let heading = ["Parameter", "Start", "Tuned", "Min", "Max"].map(String::from).to_vec();
        let row = |(parameter, value): (&Parameter, f64)| {
            let [start, min, max] = parameter.landmarks();
            vec![parameter.name.clone(), start, value.to_string(), min, max]
        };
        [heading].into_iter().chain(self.parameters.iter().zip(self.present()).map(row)).collect()
    }

    fn chart(&self, Parameter { name, start, .. }: &Parameter) -> String {
        let points = [(0.0, *start)].into_iter().chain(self.history.of(name));
        LineChart::new(name, "games", "value").line("", points).level("start", *start).svg()
    }

    fn by_name(&self, values: Vec<f64>) -> BTreeMap<&str, Value> {
        let number = |parameter: &Parameter, value: f64| {
            if parameter.is_integer { json!(value as i64) } else { json!(value) }
        };
        self.parameters
            .iter()
            .zip(values)
            .map(|(parameter, value)| (&*parameter.name, number(parameter, value)))
            .collect()
    }
}

impl fmt::Display for Tuned {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n\n{}", self.heading(), aligned(&self.table()))?;
        if self.forfeits > 0 {
            write!(f, "\n\nForfeits while tuning: {}", self.forfeits)?;
        }
        self.closing.iter().try_for_each(|closing| write!(f, "\n\n{}", text_report(closing)))
    }
}

impl Serialize for Tuned {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let closing = self.closing.as_ref().map(Summary::new);
        let figures = closing.as_ref().map(|summary| &summary.results.figures);
        let summary = json!({
            "params": self.by_name(self.present()),
            "start": self.by_name(self.start()),
            "games": self.games,
            "forfeits": self.forfeits(),
            "finished": self.is_finished,
            "elo": figures.and_then(|figures| figures.elo),
            "elo_error": figures.and_then(|figures| figures.elo_error),
            "closing": closing,
        });
        summary.serialize(to)
    }
}
