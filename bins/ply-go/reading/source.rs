use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use clap::Args;
use plywood_files::display_name;
use plywood_go::{Replay, Rules, sgf};

use crate::wording::warn_of_guesses;

/// Which position to read out.
#[derive(Args)]
pub struct Source {
    /// An SGF file, or - for standard input; the main line of its first game is used
    file: PathBuf,

    /// Take the position after this many moves [default: all]
    #[arg(long, value_name = "N")]
    after: Option<usize>,
}

impl Source {
    pub fn load(&self) -> Result<Replay> {
        let mut game = sgf::load(&self.file)?;
        warn_of_guesses(&game, self.name());
        if let Some(wanted) = self.after {
            let moves = game.moves().count();
            ensure!(
                wanted <= moves,
                "{}: --after {wanted}: the game has {moves} moves",
                self.name()
            );
            game.truncate(wanted);
        }
        game.position(Rules::default()).with_context(|| self.name())
    }

    pub fn name(&self) -> String {
        display_name(&self.file)
    }
}
