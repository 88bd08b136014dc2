//! `ply-match report`, and the standings as every command prints them.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use plywood::{Context, Outcome, warn};
use plywood_arena::{MatchReader, Standings, Summary, html_report, text_report};
use plywood_files::{OutputKind, check_output, write_atomic};
use plywood_match_plan::TestFlags;

const PAGE: OutputKind =
    OutputKind { name: "a report", recognises: |start| start.starts_with(b"<!doctype html>") };

#[derive(Args)]
pub struct ReportArgs {
    /// The match's folder, or those of any of its shards
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,

    /// Also write a page with the tables and charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    test: TestFlags,
}

pub fn run(args: &ReportArgs, context: &Context) -> Result<Outcome> {
    let reader = MatchReader::open_all(&args.folders, args.test.sprt()?)?;
    for folder in args.folders.iter().filter(|it| !MatchReader::is_match(it)) {
        warn(format_args!("{}: has no match in it yet", folder.display()));
    }
    reader.gap_warning().into_iter().for_each(warn);
    if let Some(path) = &args.html {
        check_output(path, PAGE, &args.folders)?;
        write_atomic(path, html_report(reader.standings()))?;
        if path.as_os_str() == "-" {
            return Ok(outcome(reader.standings()));
        }
    }
    show(reader.standings(), context)
}

pub fn show(standings: &Standings, context: &Context) -> Result<Outcome> {
    context.output.result(&Summary::new(standings), text_report(standings))?;
    if let Some(warning) = standings.repeat_warning() {
        warn(warning);
    }
    // The text has this among its notes.
    if let Some(warning) = standings.dead_stone_warning().filter(|_| context.output.is_json()) {
        warn(warning);
    }
    Ok(outcome(standings))
}

fn outcome(standings: &Standings) -> Outcome {
    Outcome::failed_if(standings.total_forfeits() > 0)
}
