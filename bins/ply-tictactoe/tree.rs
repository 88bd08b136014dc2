//! `tree`: the minimax tree as a picture or as data.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueEnum};
use plywood::{Context, Outcome};
use plywood_files::OutputKind;
use plywood_tictactoe::{Tree, TreeSize};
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
        let is_quoted =
            context.output.is_json() && !destination.is_file() && format != Format::Json;
        let most =
            if is_quoted || format == Format::Svg { Tree::MAX_DRAWN } else { Tree::MAX_WRITTEN };
        let depth = self.depth.or((format == Format::Json).then_some(u32::MAX));
        let mut tree = Tree::new(&game, &board, depth, most)?;
        let mut write = |out: &mut dyn Write| match format {
            Format::Svg => tree.write_svg(out),
            Format::Dot => tree.write_dot(out),
            Format::Json => tree.write_json(out),
        };
        if is_quoted {
            let mut picture = Vec::new();
            let TreeSize { nodes, cut } = write(&mut picture)?;
            let json = json!({"nodes": nodes, "cut": cut, "picture": String::from_utf8(picture)?});
            return context.conclude(&json, "");
        }
        let TreeSize { nodes, cut } = destination.write(write)?;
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
