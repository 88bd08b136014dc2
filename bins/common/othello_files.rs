//! Files of Othello games, names and books, for the commands that read them.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use plywood_files::display_name;
use plywood_othello::records::Collection;
use plywood_othello_engine::Book;
use plywood_othello_explorer::{Archive, Explorer, OpeningNames};

use crate::{grouped, warn};

/// A file with more faults than this, and no game, is of the wrong kind, and one line says so.
const LISTED_FAULTS: usize = 3;

/// Names each game of the file at `path` that was left out.
pub fn warn_of_problems(path: &Path, collection: &Collection) {
    let file = display_name(path);
    let problems = &collection.problems;
    if collection.games.is_empty() && problems.len() > LISTED_FAULTS {
        let count = grouped(problems.len());
        warn(format_args!("{file}: none of its {count} entries can be used; {}", problems[0]));
    } else {
        problems.iter().for_each(|problem| warn(format_args!("{file}: {problem}")));
    }
}

/// The flag that adds to the names of openings.
#[derive(Args, Clone, Debug)]
pub struct NamesFlag {
    /// More names of openings, with moves and a name on each line
    #[arg(long, value_name = "FILE")]
    names: Vec<PathBuf>,
}

impl NamesFlag {
    /// The built-in names, and those of the files.
    pub fn load(&self) -> Result<OpeningNames> {
        let mut names = OpeningNames::builtin();
        self.names.iter().try_for_each(|path| names.add_file(path))?;
        Ok(names)
    }
}

/// The flags that say what an opening explorer shows.
#[derive(Args, Clone, Debug)]
pub struct ExplorerFlags {
    /// Files of Othello games to explore, or folders of .wtb, .ggf and .pgn files
    #[arg(long, value_name = "FILE", num_args = 1..)]
    archive: Vec<PathBuf>,

    /// The opening book to explore
    #[arg(long, value_name = "FILE", default_value = Book::BUILTIN_NAME)]
    book: PathBuf,

    #[command(flatten)]
    names: NamesFlag,
}

impl ExplorerFlags {
    /// The explorer, and whether any game of its archive is damaged or illegal.
    pub fn load(&self) -> Result<(Explorer, bool)> {
        let (book, names) = (Book::named(&self.book)?, self.names.load()?.into());
        let mut has_bad_games = false;
        let archive = Archive::load(&self.archive, |path, collection| {
            warn_of_problems(path, collection);
            has_bad_games |= collection.has_bad_games();
        })?;
        Ok((Explorer { archive: archive.into(), book, names }, has_bad_games))
    }
}
