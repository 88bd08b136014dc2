use std::collections::BTreeMap;

use plotters::prelude::*;

use crate::canvas::{Axes, Canvas, Drawn, PALETTE, PLOT_SIZE, extremes, render, span};

/// How often values occur, in bars of equal width.
#[derive(Clone, Debug)]
#[must_use]
pub struct Histogram {
    axes: Axes,
    values: Vec<(f64, u64)>,
}

impl Histogram {
    /// Enough to show every margin of Othello, which go in steps of two.
    const MAX_BARS: f64 = 64.0;

    /// A histogram with no values yet.
    pub fn new(title: &str, x_label: &str, y_label: &str) -> Self {
        Self { axes: Axes::new(title, x_label, y_label), values: Vec::new() }
    }

    /// Adds `(value, how many times it occurs)` pairs.
    pub fn values(mut self, values: impl IntoIterator<Item = (f64, u64)>) -> Self {
        self.values.extend(values.into_iter().filter(|(value, _)| value.is_finite()));
        self.values.sort_by(|a, b| a.0.total_cmp(&b.0));
        self
    }

    /// The chart as an `<svg>` element.
    pub fn svg(&self) -> String {
        render(PLOT_SIZE, |canvas| self.draw(canvas))
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let (low, high) = extremes(self.values.iter().map(|it| it.0)).unwrap_or_default();
        let width = self.bar_width(high - low);
        let mut bars = BTreeMap::<u32, f64>::new();
        for &(value, count) in &self.values {
            *bars.entry(((value - low) / width + 0.499) as u32).or_default() += count as f64;
        }
        let tallest = bars.values().copied().fold(1.0, f64::max);
        let xs = span([low - width, high + width].into_iter(), 0.0);
        let mut plot = self.axes.draw(canvas, xs, 0.0..1.05 * tallest)?;
        let rectangles = bars.into_iter().map(|(bar, count)| {
            let middle = low + f64::from(bar) * width;
            let corners = [(middle - 0.45 * width, 0.0), (middle + 0.45 * width, count)];
            Rectangle::new(corners, PALETTE[0].filled())
        });
        plot.draw_series(rectangles).map(drop)
    }

    /// A whole multiple of the smallest step between values, so that values on a grid fill the
    /// bars evenly.
    fn bar_width(&self, range: f64) -> f64 {
        let gaps = self.values.windows(2).map(|pair| pair[1].0 - pair[0].0);
        let step = gaps.filter(|&gap| gap > 1e-9 * range).reduce(f64::min).unwrap_or(1.0);
        step * (range / step / Self::MAX_BARS).ceil().max(1.0)
    }
}
