//! `ply-match ratings`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use plywood::{Context, Outcome, warn};
use plywood_registry::rating_list;

#[derive(Args)]
pub struct RatingsArgs {
    /// The folder of each match; or files of games as PGN, GGF, SGF or WTHOR, or a folder of those
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Give this player this rating; give it again for more [default: the ratings average 0]
    #[arg(long, value_name = "NAME=ELO", value_parser = anchor)]
    anchor: Vec<(String, f64)>,
}

pub fn run(args: &RatingsArgs, context: &Context) -> Result<Outcome> {
    let list = rating_list(&args.paths, &args.anchor)?;
    list.warnings.iter().for_each(warn);
    context.conclude(&list, &list)
}

/// A name may have `=` in it, so the rating is what follows the last.
fn anchor(text: &str) -> Result<(String, f64), &'static str> {
    let read = |(name, elo): (&str, &str)| {
        Some((name.trim().to_owned(), elo.trim().parse().ok().filter(|elo: &f64| elo.is_finite())?))
    };
    text.rsplit_once('=').and_then(read).ok_or("expected a name and a rating, as in random=0")
}
