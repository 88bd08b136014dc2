use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::canvas::{FONT, LABEL_SIZE, PALETTE, TITLE_SIZE, render, rounded};

/// The side of a cell in pixels. The labels take one cell more on each edge.
const CELL: i32 = 46;

/// A grid of `values`, row by row from the top: blue above zero and orange below, deeper as they
/// grow. The columns and the rows are named by a character each.
///
/// ```
/// let svg = plywood_chart::heat_map("Weights", "ab", "12", &[100.0, -20.0, -20.0, -50.0]);
/// assert!(svg.contains("-50"));
/// ```
pub fn heat_map(title: &str, columns: &str, rows: &str, values: &[f64]) -> String {
    let (width, height) = (columns.chars().count().max(1), rows.chars().count());
    let pixels = |cells: usize| (cells as u32 + 2) * CELL as u32;
    render((pixels(width), pixels(height)), |canvas| {
        let write = |text: &str, size: u32, centre: (i32, i32)| {
            let style = TextStyle::from((FONT, size)).pos(Pos::new(HPos::Center, VPos::Center));
            canvas.draw_text(text, &style, centre)
        };
        write(title, TITLE_SIZE, (canvas.dim_in_pixel().0 as i32 / 2, CELL / 2))?;
        let corner = |column: usize, row: usize| {
            (CELL + CELL * column as i32, 3 * CELL / 2 + CELL * row as i32)
        };
        for (column, label) in columns.chars().map(String::from).enumerate() {
            let (x, y) = corner(column, 0);
            write(&label, LABEL_SIZE, (x + CELL / 2, y - CELL / 4))?;
        }
        for (row, label) in rows.chars().map(String::from).enumerate() {
            let (x, y) = corner(0, row);
            write(&label, LABEL_SIZE, (x - CELL / 3, y + CELL / 2))?;
        }
        let cells = || values.iter().enumerate().filter(|(_, value)| value.is_finite());
        let largest = cells().map(|(_, value)| value.abs()).fold(f64::MIN_POSITIVE, f64::max);
        let decimals = (2.0 - largest.log10().floor()).clamp(0.0, 3.0) as i32;
        for (index, &value) in cells() {
            let (x, y) = corner(index % width, index / width);
            // Short of full colour, so that black text can be read on any cell.
            let colour = PALETTE[usize::from(value < 0.0)].mix(0.75 * value.abs() / largest);
            canvas
                .draw(&Rectangle::new([(x, y), (x + CELL - 1, y + CELL - 1)], colour.filled()))?;
            write(&rounded(value, decimals), LABEL_SIZE, (x + CELL / 2, y + CELL / 2))?;
        }
        Ok(())
    })
}
