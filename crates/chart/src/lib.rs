//! Line charts, histograms and heat maps as SVG.
//!
//! Each chart is a self-contained `<svg>` element, fit for a file or for the inside of a page.
//! Titles and names are escaped, and points that are not finite are left out.
//!
//! ```
//! use plywood_chart::LineChart;
//!
//! let svg = LineChart::new("Error by epoch", "epoch", "discs")
//!     .line("training", [(1.0, 9.1), (2.0, 7.4)])
//!     .line("test", [(1.0, 9.3), (2.0, 7.9)])
//!     .svg();
//! assert!(svg.starts_with("<svg"));
//! ```

mod canvas;
mod heat_map;
mod histogram;
mod line_chart;
mod text_table;

pub use heat_map::heat_map;
pub use histogram::histogram;
pub use line_chart::LineChart;
pub use text_table::TextTable;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        let name = "<script>&";
        let charts = [
            LineChart::new(name, name, name).line(name, [(0.0, 1.0)]).level(name, 2.0).svg(),
            histogram(name, name, name, &[(1.0, 3)]),
            heat_map(name, name, name, &[1.0]),
        ];
        for svg in charts {
            assert!(!svg.contains("<script") && svg.contains("&lt;script&gt;&amp;"), "{svg}");
        }
    }

    #[test]
    fn odd_data_still_draws() {
        for values in [&[][..], &[f64::NAN, f64::INFINITY], &[3.0, 3.0], &[0.0], &[-1e300, 1e300]] {
            let charts = [
                LineChart::new("t", "x", "y").line("a", values.iter().map(|&v| (v, v))).svg(),
                histogram("t", "x", "y", &Vec::from_iter(values.iter().map(|&v| (v, 1)))),
                heat_map("t", "ab", "1", values),
            ];
            for svg in charts {
                assert!(svg.trim_end().ends_with("</svg>") && !svg.contains("NaN"), "{svg}");
            }
        }
    }
}
