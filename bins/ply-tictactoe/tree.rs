//! `tree`: the minimax tree as a picture or as data.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueEnum};
use plywood::{Context, Outcome};
use plywood_files::OutputKind;
use plywood_tictactoe::{Tree, TreeWalk};
use serde_json::json;

use crate::setup::Setup;

const TREE: OutputKind = OutputKind {
    name: "a tree",
    recognises: |start| {
        ["<svg", "digraph", "{\"id\""].iter().any(|it| start.starts_with(it.as_bytes()))
    },
};

/// Draw the minimax tree from a position, with its values and the branches that alpha-beta cuts
#[derive(Args)]
#[command(after_help = "Examples:
  ply-tictactoe tree --position XO.XX.O.O --out tree.svg
  ply-tictactoe tree --depth 2 --format dot | dot -Tpdf > tree.pdf
  ply-tictactoe tree --out whole.jsonl")]
pub struct Command {
    #[command(flatten)]
    setup: Setup,

    /// How many moves ahead to draw [default: as many as stay readable; all in json]
    #[arg(long, value_name = "PLIES")]
    depth: Option<u32>,

    /// What to write; json is a line for each node [default: by the ending of FILE, or else svg]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,

    /// Where to write it [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Svg,
    Dot,
    Json,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let (game, board) = self.setup.read()?;
        let destination = context.output.to(self.out.as_deref(), TREE, None)?;
        let format = self.format.unwrap_or_else(|| format_of(self.out.as_deref()));
        // With `--json` a picture on standard output is a string, and so cannot be streamed.
        let is_quoted = context.output.is_json() && !destination.is_file();
        let (nodes, cut) = match (format, self.depth) {
            (Format::Json, depth) => {
                let mut walk = TreeWalk::new(&game, &board, depth.unwrap_or(u32::MAX))?;
                destination.write(|out| walk.write_json(out)).map(|size| (size.nodes, size.cut))?
            }
            (Format::Dot, Some(depth)) if !is_quoted => {
                let mut walk = TreeWalk::new(&game, &board, depth)?;
                destination.write(|out| walk.write_dot(out)).map(|size| (size.nodes, size.cut))?
            }
            (Format::Dot | Format::Svg, depth) => {
                let tree = Tree::new(&game, &board, depth)?;
                let picture = if format == Format::Svg { tree.to_svg() } else { tree.to_dot() };
                let (nodes, cut) = (tree.nodes(), tree.cut_nodes());
                let json = json!({"nodes": nodes, "cut": cut, "picture": picture});
                let text = if is_quoted { json.to_string() } else { picture };
                destination.write(|out| writeln!(out, "{}", text.trim_end()))?;
                (nodes, cut)
            }
        };
        let text = format_args!("{nodes} nodes, of which alpha-beta cuts {cut}");
        destination.report(&json!({"nodes": nodes, "cut": cut}), text)?;
        Ok(Outcome::Done)
    }
}

fn format_of(file: Option<&Path>) -> Format {
    let ending = file.and_then(Path::extension).unwrap_or_default().to_ascii_lowercase();
    match ending.to_str() {
        Some("dot" | "gv") => Format::Dot,
        Some("json" | "jsonl") => Format::Json,
        _ => Format::Svg,
    }
}
