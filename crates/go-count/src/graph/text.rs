//! Graphs as lists of edges, and as diagrams.

use plywood_files::{Row, Table};
use plywood_go::Diagram;
use rustc_hash::FxHashMap;

use super::{Given, Graph, Wrap};

/// The names that programs give to the two columns of an edge list.
const HEADINGS: [[&str; 2]; 5] =
    [["source", "target"], ["from", "to"], ["node1", "node2"], ["src", "dst"], ["start", "end"]];

/// Why there is no such graph.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GraphError(pub(super) String);

impl Graph {
    /// Reads the names of two neighbours from each line, or of one point that may have none.
    pub fn from_edges(text: &str) -> Result<Self, GraphError> {
        let refuse = |line, cause| GraphError(format!("line {line}: {cause}"));
        let mut numbers = FxHashMap::default();
        let mut edges = Vec::new();
        for row in Table::new(text, |_| true) {
            let row = row.map_err(|cause| refuse(cause.line, cause.to_string()))?;
            let [one, other] = match names(&row)[..] {
                [one, other]
                    if HEADINGS.contains(
                        &[one, other].map(str::to_lowercase).each_ref().map(String::as_str),
                    ) =>
                {
                    continue;
                }
                [one] => [one, one],
                [one, other] => [one, other],
                ref all => {
                    let cause =
                        format!("expected the names of two points, but found {}", all.len());
                    return Err(refuse(row.line, cause));
                }
            };
            edges.push([one, other].map(|name| {
                let next = numbers.len();
                *numbers.entry(name.to_owned()).or_insert(next)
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

/// The cells of a row, or the words of its only one. NetworkX ends a line with the edge's `{}`.
fn names<'a>(row: &'a Row) -> Vec<&'a str> {
    let filled = Vec::from_iter(row.cells.iter().map(String::as_str).filter(|it| !it.is_empty()));
    match filled[..] {
        [only] if row.cells.len() == 1 => {
            only.split_whitespace().take_while(|word| !word.starts_with(['{', '#'])).collect()
        }
        _ => filled,
    }
}
