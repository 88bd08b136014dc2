//! The course of a tuning, for its charts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Past this many points, neighbours are merged. That bounds a checkpoint and smooths the chart.
const MAX_POINTS: usize = 200;

/// Some named quantities, step by step.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct History {
    points: Vec<Point>,
}

/// The means over the steps since the point before.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Point {
    #[serde(rename = "generation")]
    step: u64,
    #[serde(flatten)]
    values: BTreeMap<String, f64>,
}

impl History {
    /// Adds the values after `step`, which counts games or generations.
    pub fn push<'a>(&mut self, step: u64, values: impl IntoIterator<Item = (&'a str, f64)>) {
        let values = values.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        self.points.push(Point { step, values });
        if self.points.len() > MAX_POINTS {
            self.merge_closest();
        }
    }

    /// The steps and the values of the quantity of this `name`, for a line of a chart.
    pub fn of(&self, name: &str) -> impl Iterator<Item = (f64, f64)> {
        self.points.iter().filter_map(move |it| Some((it.step as f64, *it.values.get(name)?)))
    }

    /// Merges the two neighbours that together cover the fewest steps.
    fn merge_closest(&mut self) {
        let start = |index: usize| index.checked_sub(1).map_or(0, |i| self.points[i].step);
        let covered = |from, to: usize| self.points[to].step.saturating_sub(start(from));
        let index = (0..self.points.len() - 1).min_by_key(|&i| covered(i, i + 1)).unwrap_or(0);
        let share = covered(index, index) as f64 / covered(index, index + 1).max(1) as f64;
        let earlier = self.points.remove(index).values.into_values();
        for (later, earlier) in self.points[index].values.values_mut().zip(earlier) {
            *later += share * (earlier - *later);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_history_keeps_its_means() {
        let mut history = History::default();
        (1..=1000).for_each(|step| history.push(step, [("best", step as f64), ("mean", 0.5)]));
        assert_eq!(history.points.len(), MAX_POINTS);
        for [before, Point { step, values }] in history.points.array_windows() {
            let middle = (before.step + 1 + step) as f64 / 2.0;
            assert!((values["best"] - middle).abs() < 1e-9 && values["mean"] == 0.5, "{values:?}");
        }
    }
}
