//! Graphs as lists of edges, and as diagrams.

use plywood_files::{Row, Table};
use plywood_go::Diagram;
use rustc_hash::FxHashMap;

use super::{Given, Graph, Wrap};

/// The names that programs give to the two columns of an edge list.
const HEADINGS: [[&str; 2]; 4] =
    [["source", "target"], ["from", "to"], ["node1", "node2"], ["src", "dst"]];

/// A heading may have a title and blank rows above it.
const HEADING_ROWS: usize = 5;

/// Why there is no such graph.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GraphError(pub(super) String);

impl Graph {
    /// Reads the names of two neighbours from each line. A point with none is its own.
    pub fn from_edges(text: &str) -> Result<Self, GraphError> {
        let refuse = |line, cause| GraphError(format!("line {line}: {cause}"));
        let rows: Result<Vec<_>, _> = Table::new(text, |_| true).collect();
        let rows = rows.map_err(|cause| refuse(cause.line, cause.to_string()))?;
        let heading = heading(&rows);
        let mut numbers = FxHashMap::default();
        let mut edges = Vec::new();
        for row in &rows[heading.map_or(0, |(place, _)| place + 1)..] {
            let mut names = cells(row);
            if let Some((_, columns)) = heading {
                names = columns.iter().filter_map(|&column| names.get(column).copied()).collect();
            }
            names.retain(|name| !name.is_empty());
            let ends: [&str; 2] = names.try_into().map_err(|all: Vec<_>| {
                refuse(
                    row.line,
                    format!("expected the names of two points, but found {}", all.len()),
                )
            })?;
            edges.push(ends.map(|name| {
                let next = numbers.len();
                *numbers.entry(name).or_insert(next)
            }));
        }
        let mut graph = Self::apart(numbers.len())?;
        edges.into_iter().for_each(|[one, other]| graph.join(one, other));
        Ok(graph)
    }

    /// Reads a diagram in which `?` is a point that may hold anything, and the others are fixed.
    /// It gives the rows and the columns too.
    pub fn from_diagram(text: &str, wrap: Wrap) -> Result<(Self, [usize; 2]), GraphError> {
        let point = |symbol| match symbol {
            '?' => Ok(Given::Anything),
            _ => Diagram::stone(symbol).map(|stone| stone.map_or(Given::Empty, Given::Stone)),
        };
        let Diagram { rows, .. } =
            Diagram::read(text, point).map_err(|it| GraphError(it.to_string()))?;
        let sides = [rows.len(), rows.first().map_or(0, Vec::len)];
        let graph = Self { given: rows.concat(), ..Self::grid(sides[0], sides[1], wrap)? };
        if graph.free_points() == 0 {
            let cause = "every point is fixed: write ? for one that may hold anything, and . for one that is empty";
            return Err(GraphError(cause.to_owned()));
        }
        Ok((graph, sides))
    }
}

/// The place of the heading among `rows`, and its two columns. Names that come again are points'.
fn heading(rows: &[Row]) -> Option<(usize, [usize; 2])> {
    let column = |row, name: &str| cells(row).iter().position(|it| it.eq_ignore_ascii_case(name));
    (0..rows.len().min(HEADING_ROWS)).find_map(|place| {
        HEADINGS.iter().find_map(|&[one, other]| {
            let columns = [column(&rows[place], one)?, column(&rows[place], other)?];
            let has_either = |row| column(row, one).or(column(row, other)).is_some();
            (rows.iter().filter(|&row| has_either(row)).count() == 1).then_some((place, columns))
        })
    })
}

/// The cells of a row, or the words of its only one. NetworkX ends a line with the edge's `{}`.
fn cells<'a>(row: &'a Row) -> Vec<&'a str> {
    match &row.cells[..] {
        [only] => {
            only.split_whitespace().take_while(|word| !word.starts_with(['{', '#'])).collect()
        }
        cells => cells.iter().map(String::as_str).collect(),
    }
}
