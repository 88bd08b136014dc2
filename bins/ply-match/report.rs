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
    /// The match's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Also write a page with the tables and charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    test: TestFlags,
}

pub fn run(args: &ReportArgs, context: &Context) -> Result<Outcome> {
    let reader = MatchReader::open_with_test(&args.folder, args.test.sprt()?)?;
    if let Some(path) = &args.html {
        check_output(path, PAGE, [&args.folder])?;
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
