//! `count` on a board that is no plain rectangle.

use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args};
use plywood::{Context, Outcome, Progress};
use plywood_files::{MIB, display_name, read_text};
use plywood_game::Stop;
use plywood_go_count::{Graph, Memory, Wrap};

use super::count_output::print_graph_count;

const MAX_BYTES: u64 = 4 * MIB;

#[derive(Args)]
#[command(group = ArgGroup::new("graph").multiple(true).args(["wrap", "edges", "given"])
    .conflicts_with_all(["table", "b_file", "by_stones", "up_to_symmetry", "shard", "out", "checkpoint", "checkpoint_every"]))]
pub struct GraphFlags {
    /// Take M rows of N columns, and join the first column to the last (a cylinder), or with `both`
    /// the rows too (a torus)
    #[arg(long, value_name = "WHICH")]
    #[arg(value_parser = PossibleValuesParser::new(["columns", "both"]).try_map(|it| it.parse::<Wrap>()))]
    wrap: Option<Wrap>,

    /// Count on any graph, which has the names of two neighbours on each line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["m", "n", "wrap", "given"])]
    edges: Option<PathBuf>,

    /// Count the positions that fit a diagram, in which X, O and . are fixed, and ? is anything
    #[arg(long, value_name = "FILE")]
    given: Option<PathBuf>,
}

impl GraphFlags {
    /// The graph that the flags ask for, if any. `sides` are M and N.
    pub fn read(&self, sides: Option<[u32; 2]>) -> Result<Option<Graph>> {
        let sides = sides.map(|sides| sides.map(|side| side as usize));
        if let Some(path) = &self.edges {
            let graph = Graph::from_edges(&read_text(path, MAX_BYTES)?);
            return graph.map(Some).with_context(|| display_name(path));
        }
        if let Some(path) = &self.given {
            let read =
                Graph::from_diagram(&read_text(path, MAX_BYTES)?, self.wrap.unwrap_or(Wrap::None));
            let (graph, [rows, columns]) = read.with_context(|| display_name(path))?;
            ensure!(
                sides.is_none_or(|it| it == [rows, columns] || it == [columns, rows]),
                "{}: it has {rows} rows of {columns} points; leave out the sides",
                display_name(path)
            );
            return Ok(Some(graph));
        }
        let Some(([rows, columns], wrap)) = sides.zip(self.wrap) else { return Ok(None) };
        Graph::grid(rows, columns, wrap).map(Some).with_context(|| format!("{rows}x{columns}"))
    }
}

pub fn count(graph: &Graph, limit: Memory, context: &Context) -> Result<Outcome> {
    let legal = graph.count(limit, &Stop::new(), Progress::counter("points"))?;
    print_graph_count(context.output, graph, &legal)?;
    Ok(Outcome::Done)
}
