//! `ply-web`: a local page for playing, analysing and watching matches.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use plywood::{ExplorerFlags, Outcome, warn};
use plywood_arena::MatchReader;
use plywood_web::{Options, Server};
use serde_json::json;

/// Serves a page on 127.0.0.1 for playing, analysing and watching matches, and prints its address
#[derive(Parser)]
#[command(
    name = "ply-web",
    after_help = "\
Examples:
  ply-web
  ply-web --port 8000 --threads 2
  ply-web --match results
  ply-web --archive wthor/"
)]
struct Cli {
    /// The port, or 0 for any free one [default: 7590, or any free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Also show the match in this folder, or in those of its shards: finished, running or still to come
    #[arg(long = "match", value_name = "DIR", num_args = 1..)]
    match_folders: Vec<PathBuf>,

    #[command(flatten)]
    explorer: ExplorerFlags,
}

fn main() -> ExitCode {
    plywood::run(|cli: Cli, context| {
        for folder in cli.match_folders.iter().filter(|it| !MatchReader::is_match(it)) {
            warn(format_args!("{}: has no match in it yet", folder.display()));
        }
        let (explorer, _) = cli.explorer.load()?;
        let options = Options {
            port: cli.port,
            match_folders: cli.match_folders,
            threads: context.threads,
            seed: context.seed,
        };
        let server = Server::bind(options, explorer)?;
        if let Some(port) = server.busy_port() {
            warn(format_args!("port {port} is taken, and a browser keeps a library for each port"));
        }
        context.output.result(&json!({ "url": server.url() }), server.url())?;
        server.run()?;
        Ok(Outcome::Done)
    })
}
