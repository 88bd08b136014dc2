//! The flags that pick out a part of some sample files.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use plywood::warn;
use plywood_files::display_name;
use plywood_othello_learn::Dataset;
use plywood_othello_learn::samples::{self, SampleGame};

#[derive(Args)]
pub struct FirstGames {
    /// Use only the first N games of the samples
    #[arg(long, value_name = "N", requires = "samples")]
    first: Option<NonZeroUsize>,
}

impl FirstGames {
    pub fn limit(&self) -> Option<usize> {
        self.first.map(usize::from)
    }

    pub fn read(&self, paths: &[PathBuf]) -> Result<Vec<SampleGame>> {
        let mut games = samples::read(paths, |shortfall| warn(shortfall))?;
        games.truncate(self.limit().unwrap_or(usize::MAX));
        Ok(games)
    }
}

#[derive(Args)]
pub struct Selection {
    #[command(flatten)]
    games: FirstGames,

    /// Use only the samples with so many empty squares, such as 20 or 15-20
    #[arg(long, value_name = "FROM-TO", value_parser = range, requires = "samples")]
    empties: Option<RangeInclusive<u32>>,
}

impl Selection {
    /// The samples that were asked for, of which there is at least one.
    pub fn read(&self, paths: &[PathBuf]) -> Result<Dataset> {
        let (least, most) = self.empties.clone().map_or((1, 60), RangeInclusive::into_inner);
        let dataset = Dataset::from_games(&self.games.read(paths)?, least..=most)
            .map_err(|error| anyhow!("{error}; --first {} keeps to it", error.games_that_fit))?;
        let names: Vec<_> = paths.iter().map(|path| display_name(path)).collect();
        ensure!(
            dataset.positions() > 0,
            "{}: no sample has {least} to {most} empty squares",
            names.join(", ")
        );
        Ok(dataset)
    }
}

fn range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    match (least.parse(), most.parse()) {
        (Ok(least), Ok(most @ ..=64)) if least <= most => Ok(least..=most),
        _ => Err("expected a number up to 64, or a rising range such as 15-20"),
    }
}
