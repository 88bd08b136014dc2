//! What a tuning remembers of its generations, and its charts.

use plywood_chart::{HeatMap, LineChart};
use plywood_othello::Square;
use plywood_othello_eval::Weights;
use serde::{Deserialize, Serialize};

/// Past this many points, neighbours are merged. That bounds a checkpoint and smooths the chart.
const MAX_POINTS: usize = 200;

/// One generation's results.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// Which generation it is, from 1.
    pub generation: u64,
    /// The highest fitness. On games a fitness is the score, from 0 to 1, plus the mean margin
    /// over 64; on samples it is the mean absolute error, negated.
    pub best: f64,
    /// The mean fitness.
    pub mean: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct History {
    /// Each point holds the means over the generations since the point before.
    points: Vec<Summary>,
}

impl History {
    pub(super) fn push(&mut self, summary: Summary) {
        self.points.push(summary);
        if self.points.len() > MAX_POINTS {
            self.merge_closest();
        }
    }

    /// Merges the two neighbours that together cover the fewest generations.
    fn merge_closest(&mut self) {
        let start = |index: usize| index.checked_sub(1).map_or(0, |i| self.points[i].generation);
        let covered = |from, to: usize| self.points[to].generation.saturating_sub(start(from));
        let index = (0..self.points.len() - 1).min_by_key(|&i| covered(i, i + 1)).unwrap_or(0);
        let share = covered(index, index) as f64 / covered(index, index + 1).max(1) as f64;
        let earlier = self.points.remove(index);
        let later = &mut self.points[index];
        later.best += share * (earlier.best - later.best);
        later.mean += share * (earlier.mean - later.mean);
    }

    pub(super) fn chart(&self, measure: &str) -> String {
        let line = |value: fn(&Summary) -> f64| {
            self.points.iter().map(move |point| (point.generation as f64, value(point)))
        };
        LineChart::new("Fitness by generation", "generation", measure)
            .line("best", line(|point| point.best))
            .line("mean", line(|point| point.mean))
            .svg()
    }
}

/// An SVG heat map of what a disc on each square is worth.
pub fn heat_map(weights: &Weights) -> String {
    let values = Square::all().map(|square| weights.square(square));
    HeatMap::new("Square weights, mean of the phases", 8, values).labels('a'..='h', 1..=8).svg()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_history_keeps_its_means() {
        let mut history = History::default();
        for generation in 1..=1000 {
            history.push(Summary { generation, best: generation as f64, mean: 0.5 });
        }
        assert_eq!(history.points.len(), MAX_POINTS);
        for pair in history.points.windows(2) {
            let middle = (pair[0].generation + 1 + pair[1].generation) as f64 / 2.0;
            assert!((pair[1].best - middle).abs() < 1e-9 && pair[1].mean == 0.5, "{pair:?}");
        }
    }
}
