use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use clap::Args;
use plywood_files::display_name;
use plywood_go::sgf::{self, MainLine};
use plywood_go::{Point, Replay, Rules};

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
        self.position(sgf::load(&self.file)?, self.after)
    }

    /// The same, with the stone that a problem marks. A problem's moves are left unplayed.
    pub fn load_problem(&self) -> Result<(Replay, Option<Point>)> {
        let game = sgf::load(&self.file)?;
        let marked = game.marked;
        Ok((self.position(game, self.after.or(marked.map(|_| 0)))?, marked))
    }

    fn position(&self, mut game: MainLine, after: Option<usize>) -> Result<Replay> {
        warn_of_guesses(&game, self.name());
        if let Some(wanted) = after {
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
