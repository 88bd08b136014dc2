//! `book`: growing, merging and describing opening books.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, Subcommand, value_parser};
use plywood::{Context, Outcome, Progress, flags, grouped, stop_on_interrupt, warn_of_problems};
use plywood_othello::{Board, Move, Position, records};
use plywood_othello_engine::{Book, Growth};
use serde_json::json;

use crate::engine::flags::{EvalFlag, position_after};

#[derive(Subcommand)]
pub enum Command {
    /// Add the positions that a book needs most, or those of some games
    #[command(after_help = "Examples:
  ply-othello book grow my.book --positions 200 --depth 10
  ply-othello book grow my.book --from club.pgn")]
    Grow(Grow),

    /// Join books, such as the work of several machines
    #[command(after_help = "Example:\n  ply-othello book merge builtin my.book --out all.book")]
    Merge(Merge),

    /// Describe a book
    #[command(after_help = "Example:\n  ply-othello book info my.book")]
    Info(Info),
}

#[derive(Args)]
pub struct Grow {
    /// The book, which is started if it is not there
    file: PathBuf,

    /// Stop when the book has this many positions
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=Book::MAX_POSITIONS as i64))]
    positions: Option<u32>,

    /// Stop after this long
    #[arg(long, value_name = "S", value_parser = flags::seconds)]
    seconds: Option<Duration>,

    /// How many plies to search each new position
    #[arg(long, value_name = "N", default_value_t = Growth::DEFAULT_DEPTH)]
    #[arg(value_parser = value_parser!(u32).range(1..=Growth::MAX_DEPTH.into()))]
    depth: u32,

    /// Add the positions of the games in these files, the most played first, and no others
    #[arg(long, value_name = "FILE", num_args = 1..)]
    from: Vec<PathBuf>,

    /// How many moves of each of those games to add
    #[arg(long, value_name = "N", default_value_t = Growth::DEFAULT_PLIES, requires = "from")]
    plies: usize,

    /// Grow only what follows these moves, such as f5d6
    #[arg(long, value_parser = position_after, conflicts_with = "from")]
    moves: Option<Position>,

    #[command(flatten)]
    eval: EvalFlag,
}

#[derive(Args)]
pub struct Merge {
    /// The books; builtin is the one that ships with Plywood
    #[arg(required = true, value_name = "BOOK")]
    books: Vec<PathBuf>,

    /// The book to add them to, which is started if it is not there
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

#[derive(Args)]
pub struct Info {
    /// A book file, or builtin
    #[arg(default_value = Book::BUILTIN_NAME)]
    book: PathBuf,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        match self {
            Self::Grow(command) => command.run(context),
            Self::Merge(command) => command.run(context),
            Self::Info(Info { book }) => {
                describe(&*Book::named(&book)?, &book, context)?;
                Ok(Outcome::Done)
            }
        }
    }
}

impl Grow {
    fn run(self, context: &Context) -> Result<Outcome> {
        check_name(&self.file)?;
        let root = self.moves.unwrap_or(Position::START).board;
        let mut growth = Growth {
            evaluation: self.eval.load()?,
            depth: self.depth,
            positions: self.positions.map_or(Book::MAX_POSITIONS, |it| it as usize),
            time: self.seconds,
            root: self.from.is_empty().then_some(root),
            ..Growth::default()
        };
        for path in &self.from {
            let collection = records::load(path)?;
            warn_of_problems(path, &collection);
            collection.games.iter().for_each(|game| growth.add_game(&game.record(), self.plies));
        }

        let stop = stop_on_interrupt("saving the book");
        let progress = match self.positions {
            Some(positions) => Progress::new(positions.into(), "positions"),
            None => Progress::open_ended(),
        };
        let show = |size: usize| match self.positions {
            Some(positions) => progress.set(size as u64, positions.into()),
            None => progress.describe(format!("{} positions", grouped(size))),
        };
        let book = growth.run(&self.file, &stop, &show)?;
        drop(progress);
        describe(&book, &self.file, context)?;
        Ok(Outcome::unless_stopped(&stop))
    }
}

impl Merge {
    fn run(self, context: &Context) -> Result<Outcome> {
        check_name(&self.out)?;
        let mut all = Book::default();
        for name in &self.books {
            all.merge(&*Book::named(name)?);
        }
        all.save(&self.out)?;
        describe(&all, &self.out, context)?;
        Ok(Outcome::Done)
    }
}

fn check_name(file: &Path) -> Result<()> {
    ensure!(
        file != Book::BUILTIN_NAME && file != "-",
        "{}: a book is written to a file; `book merge builtin --out FILE` copies the built-in one",
        file.display()
    );
    Ok(())
}

fn describe(book: &Book, name: &Path, context: &Context) -> Result<()> {
    let positions = book.positions().len();
    let depths = || book.positions().map(|(_, depth)| depth);
    let (least_depth, most_depth) = (depths().min(), depths().max());
    let most_moves = book.positions().map(|(board, _)| 60u32.saturating_sub(board.empties())).max();
    let value = book.value(Board::START);
    let line: Vec<_> = book.line(Board::START).iter().map(Move::to_string).collect();

    let mut text = format!("{}: {} positions", name.display(), grouped(positions));
    if let (Some(least), Some(most), Some(moves)) = (least_depth, most_depth, most_moves) {
        let range = if least == most { least.to_string() } else { format!("{least} to {most}") };
        text += &format!(" at depth {range}, up to move {moves}");
    }
    if let Some(value) = value {
        text += &format!("\nThe start is worth {value:+.2} to Black: {}", line.join(" "));
    }
    let json = json!({
        "positions": positions,
        "least_depth": least_depth,
        "most_depth": most_depth,
        "most_moves": most_moves,
        "value": value,
        "line": line,
        "checksum": format!("{:08x}", book.checksum()),
    });
    Ok(context.output.result(&json, text)?)
}
