//! `ply-match ratings`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use plywood::{Context, Outcome, warn};
use plywood_arena::RatingList;

#[derive(Args)]
pub struct RatingsArgs {
    /// The folder of each match
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,

    /// Give this player this rating [default: the ratings average 0]
    #[arg(long, value_name = "NAME=ELO", value_parser = anchor)]
    anchor: Option<(String, f64)>,
}

pub fn run(args: &RatingsArgs, context: &Context) -> Result<Outcome> {
    let anchor = args.anchor.as_ref().map(|(name, elo)| (name.as_str(), *elo));
    let list = RatingList::read(&args.folders, anchor)?;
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
