use plotters::prelude::*;

use crate::canvas::{Axes, Canvas, Drawn, FONT, LABEL_SIZE, PALETTE, PLOT_SIZE, render, span};

/// Named lines over common axes.
#[derive(Clone, Debug)]
#[must_use]
pub struct LineChart {
    axes: Axes,
    lines: Vec<Line>,
    levels: Vec<(String, f64)>,
}

#[derive(Clone, Debug)]
struct Line {
    name: String,
    /// Each is x, y and the error of y.
    points: Vec<(f64, f64, f64)>,
}

impl LineChart {
    /// A chart with no lines yet.
    pub fn new(title: &str, x_label: &str, y_label: &str) -> Self {
        Self { axes: Axes::new(title, x_label, y_label), lines: Vec::new(), levels: Vec::new() }
    }

    /// Adds a line through `(x, y)` points. One with an empty name is left out of the legend.
    pub fn line(self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        self.line_with_errors(name, points.into_iter().map(|(x, y)| (x, y, 0.0)))
    }

    /// Adds a line through `(x, y, error)` points, inside a band from `y - error` to `y + error`.
    pub fn line_with_errors(
        mut self,
        name: &str,
        points: impl IntoIterator<Item = (f64, f64, f64)>,
    ) -> Self {
        let points = points.into_iter().filter(|(x, y, error)| (x + y + error).is_finite());
        self.lines.push(Line { name: name.into(), points: points.collect() });
        self
    }

    /// Adds a labelled horizontal rule, such as a target or a threshold.
    pub fn level(mut self, name: &str, y: f64) -> Self {
        self.levels.extend(y.is_finite().then(|| (name.into(), y)));
        self
    }

    /// The chart as an `<svg>` element.
    pub fn svg(&self) -> String {
        render(PLOT_SIZE, |canvas| self.draw(canvas))
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let points = || self.lines.iter().flat_map(|line| &line.points);
        let xs = span(points().map(|point| point.0), 0.0);
        let heights = points().flat_map(|(_, y, error)| [y - error, y + error]);
        let ys = span(heights.chain(self.levels.iter().map(|level| level.1)), 0.08);
        let mut plot = self.axes.draw(canvas, xs.clone(), ys.clone())?;

        for (name, y) in &self.levels {
            plot.draw_series(LineSeries::new([(xs.start, *y), (xs.end, *y)], BLACK.mix(0.5)))?;
            let label = Text::new(name.clone(), (6, -15), (FONT, LABEL_SIZE));
            plot.draw_series([EmptyElement::at((xs.start, *y)) + label])?;
        }
        if points().next().is_none() {
            let note = Text::new("Nothing to draw yet", (12, 12), (FONT, LABEL_SIZE));
            plot.draw_series([EmptyElement::at((xs.start, ys.end)) + note])?;
        }
        for (line, colour) in self.lines.iter().zip(PALETTE.into_iter().cycle()) {
            plot.draw_series(line.band().map(|band| Polygon::new(band, colour.mix(0.15))))?;
            let stroke = colour.filled().stroke_width(2);
            let dot_size = if line.points.len() <= Line::MAX_DOTS { 3 } else { 0 };
            let path = LineSeries::new(line.points.iter().map(|&(x, y, _)| (x, y)), stroke);
            let series = plot.draw_series(path.point_size(dot_size))?;
            if !line.name.is_empty() {
                let sample = move |(x, y)| PathElement::new([(x, y), (x + 18, y)], stroke);
                series.label(&line.name).legend(sample);
            }
        }
        if self.lines.iter().all(|line| line.name.is_empty()) {
            return Ok(());
        }
        plot.configure_series_labels()
            .position(SeriesLabelPosition::UpperRight)
            .label_font((FONT, LABEL_SIZE))
            .background_style(WHITE.mix(0.8))
            .draw()
    }
}

impl Line {
    /// With more points than this, a dot on each would only thicken the line.
    const MAX_DOTS: usize = 30;

    /// The outline of the error band, if any point has an error.
    fn band(&self) -> Option<Vec<(f64, f64)>> {
        let upper = self.points.iter().map(|&(x, y, error)| (x, y + error));
        let lower = self.points.iter().rev().map(|&(x, y, error)| (x, y - error));
        self.points.iter().any(|point| point.2 != 0.0).then(|| upper.chain(lower).collect())
    }
}
