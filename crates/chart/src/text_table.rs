//! Tables for a terminal.

use std::fmt::Display;

use comfy_table::{CellAlignment, Table, presets};

/// Columns as wide as their cells look, whatever the script, with two spaces between them.
#[derive(derive_more::Display)]
#[display("{}", _0.trim_fmt())]
pub struct TextTable(Table);

impl TextTable {
    /// `alignments` has an `l` or an `r` for each column. The last holds for any further ones.
    pub fn new(alignments: &str, heading: impl IntoIterator<Item: Display>) -> Self {
        let mut table = Table::new();
        table.load_preset(presets::NOTHING).add_row(heading.into_iter().map(|it| it.to_string()));
        let letters = alignments.chars().chain(alignments.chars().last().into_iter().cycle());
        for (column, letter) in table.column_iter_mut().zip(letters) {
            let alignment = if letter == 'l' { CellAlignment::Left } else { CellAlignment::Right };
            column.set_padding((0, 2)).set_cell_alignment(alignment);
        }
        Self(table)
    }

    /// Adds a row.
    pub fn row(&mut self, cells: &[&dyn Display]) {
        self.0.add_row(cells.iter().map(ToString::to_string));
    }
}
