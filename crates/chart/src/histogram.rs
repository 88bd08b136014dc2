use std::collections::BTreeMap;

use plotters::prelude::*;

use crate::canvas::{Axes, PALETTE, PLOT_SIZE, extremes, render, span};

/// Enough to show every margin of Othello, which go in steps of two.
const MAX_BARS: f64 = 64.0;

/// How often values occur, in bars of equal width. Each is `(value, how many times it occurs)`.
pub fn histogram(title: &str, x_label: &str, y_label: &str, values: &[(f64, u64)]) -> String {
    let mut values = Vec::from_iter(values.iter().copied().filter(|it| it.0.is_finite()));
    values.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (low, high) = extremes(values.iter().map(|it| it.0)).unwrap_or_default();
    let width = bar_width(&values, high - low);
    let mut bars = BTreeMap::<u32, f64>::new();
    for &(value, count) in &values {
        *bars.entry(((value - low) / width + 0.499) as u32).or_default() += count as f64;
    }
    let tallest = bars.values().copied().fold(1.0, f64::max);
    let xs = span([low - width, high + width].into_iter(), 0.0);
    let rectangles = bars.into_iter().map(|(bar, count)| {
        let middle = low + f64::from(bar) * width;
        let corners = [(middle - 0.45 * width, 0.0), (middle + 0.45 * width, count)];
        Rectangle::new(corners, PALETTE[0].filled())
    });
    render(PLOT_SIZE, |canvas| {
        let mut plot = Axes::new(title, x_label, y_label).draw(canvas, xs, 0.0..1.05 * tallest)?;
        plot.draw_series(rectangles).map(drop)
    })
}

/// A whole multiple of the smallest step between values, so that values on a grid fill the
/// bars evenly.
fn bar_width(values: &[(f64, u64)], range: f64) -> f64 {
    let gaps = values.windows(2).map(|pair| pair[1].0 - pair[0].0);
    let step = gaps.filter(|&gap| gap > 1e-9 * range).reduce(f64::min).unwrap_or(1.0);
    step * (range / step / MAX_BARS).ceil().max(1.0)
}
