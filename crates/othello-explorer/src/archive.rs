//! A database of games, searched by position.
//!
//! There is no index. Squares only ever fill, so a game is ruled out at its first move on a square
//! that the position has empty. Late positions have few such squares, but their stable discs must be
//! there when the game ends. So few games are left that must be played through.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use plywood_files::{FileError, display_name};
use plywood_game::{Record, Symmetry};
use plywood_othello::records::{self, Collection, GameRecord, MAX_GAMES, NameLists};
use plywood_othello::{Bitboard, Board, Move, Othello, Position, Square};
use rayon::prelude::*;

use crate::Filter;
use crate::filter::year_of;

/// The files of a folder that are taken for games.
const EXTENSIONS: [&str; 3] = ["wtb", "ggf", "pgn"];

/// Games from any number of files.
#[derive(Clone, Debug, Default)]
pub struct Archive {
    games: Vec<Filed>,
}

#[derive(Clone, Debug)]
struct Filed {
    file: Arc<str>,
    game: GameRecord,
    year: Option<u16>,
}

/// A game at the moment when it came to a position.
#[derive(Clone, Copy, Debug)]
pub struct Visit<'a> {
    /// The name of its file.
    pub file: &'a str,
    /// The game, as the file has it.
    pub game: &'a GameRecord,
    /// When it was played.
    pub year: Option<u16>,
    /// How many moves it had had, passes included.
    pub ply: usize,
    /// What turns its board into the one that was asked about.
    symmetry: usize,
}

impl Archive {
    /// Reads files, and the `.wtb`, `.ggf` and `.pgn` files of folders. `inspect` sees each, so that
    /// it can tell of the games that are left out.
    pub fn load(
        paths: &[PathBuf],
        mut inspect: impl FnMut(&Path, &Collection),
    ) -> Result<Self, FileError> {
        let mut files = Vec::new();
        for path in paths {
            files.extend(if path.is_dir() { files_in(path)? } else { vec![path.clone()] });
        }
        // The lists of names are read with the games that they belong to.
        if !files.iter().all(|file| NameLists::is_list(file)) {
            files.retain(|file| !NameLists::is_list(file));
        }
        let mut archive = Self::default();
        for batch in files.chunks(rayon::current_num_threads()) {
            let collections: Vec<_> = batch.par_iter().map(|file| records::load(file)).collect();
            for (file, collection) in batch.iter().zip(collections) {
                let collection = collection?;
                inspect(file, &collection);
                archive.add(file, collection)?;
            }
        }
        Ok(archive)
    }

    /// Adds the games of a file, unless that would make more than [`MAX_GAMES`].
    pub fn add(&mut self, file: &Path, collection: Collection) -> Result<(), FileError> {
        if self.games.len() + collection.games.len() > MAX_GAMES {
            let cause = format!("takes the archive past the limit of {MAX_GAMES} games");
            return Err(FileError::new(file, cause));
        }
        let file: Arc<str> = display_name(file).into();
        let filed = |game: GameRecord| {
            let year = year_of(&game.info.date);
            Filed { file: Arc::clone(&file), game, year }
        };
        self.games.extend(collection.games.into_iter().map(filed));
        Ok(())
    }

    /// Its games, in the order of their files.
    pub fn games(&self) -> impl ExactSizeIterator<Item = &GameRecord> {
        self.games.iter().map(|filed| &filed.game)
    }

    /// Fails if a game has a date whose year cannot be told, and so would be left out of any.
    pub fn check_dates(&self) -> Result<(), FileError> {
        let is_unread = |filed: &&Filed| {
            filed.year.is_none()
                && filed.game.info.date.contains(|it: char| it.is_numeric() && it != '0')
        };
        let Some(Filed { file, game, .. }) = self.games.iter().find(is_unread) else {
            return Ok(());
        };
        let (number, date) = (game.number(), &game.info.date);
        let cause = format!("game {number}: the date {date:?} has no year of four digits");
        Err(FileError::new(Path::new(&**file), cause))
    }

    /// The games that `filter` admits and that came to `board` or an image of it, the latest first.
    pub(crate) fn visits(&self, board: Board, filter: &Filter) -> Vec<Visit<'_>> {
        let target = Target::new(board);
        let found = self.games.par_iter().rev().filter_map(|Filed { file, game, year }| {
            let (ply, symmetry) = target.find_in(game)?;
            let visit = Visit { file, game, year: *year, ply, symmetry };
            filter.admits(&game.info, *year).then_some(visit)
        });
        let mut visits: Vec<_> = found.collect();
        visits.sort_by_key(|visit| std::cmp::Reverse(visit.year));
        visits
    }
}

impl Visit<'_> {
    /// The move that was played next, as on the board that was asked about.
    pub fn next_move(&self) -> Option<Move> {
        self.game.moves().get(self.ply).map(|&mv| Othello.transform_move(mv, self.symmetry))
    }

    /// The whole game, turned to pass through the board that was asked about.
    pub fn record(&self) -> Record<Othello> {
        let Position { board, mover } = self.game.start();
        let mut record = Position { board: board.transform(self.symmetry), mover }.record();
        for &mv in self.game.moves() {
            record.play(Othello.transform_move(mv, self.symmetry));
        }
        record
    }

    /// The final margin of the side that was to move, if the game has a result.
    pub fn margin(&self) -> Option<f64> {
        let mover = self.game.start().mover.after(self.ply);
        self.game.verdict().map(|result| mover.signed(result.margin))
    }
}

/// A position that is looked for.
struct Target {
    board: Board,
    /// For each square, a bit for each symmetry that takes it to a square with a disc.
    symmetries: [u8; 64],
    /// Each image of the discs that can never be turned over, with either side as the mover.
    stable: Vec<Board>,
}

impl Target {
    /// Those that leave the usual start as it is come first.
    const PREFERENCE: [usize; Bitboard::SYMMETRIES] = [0, 3, 4, 7, 1, 2, 5, 6];

    fn new(board: Board) -> Self {
        let mut symmetries = [0; 64];
        for square in Square::all() {
            let is_filled = |&symmetry: &usize| !board.empty().contains(square.transform(symmetry));
            symmetries[square.index()] =
                (0..Bitboard::SYMMETRIES).filter(is_filled).map(|symmetry| 1 << symmetry).sum();
        }
        let discs = Board::new(board.stable(), board.pass().stable()).expect("they are its own");
        let images = (0..Bitboard::SYMMETRIES).map(|symmetry| discs.transform(symmetry));
        Self { board, symmetries, stable: images.flat_map(|it| [it, it.pass()]).collect() }
    }

    /// The ply at which `game` has the position, and under which symmetry.
    fn find_in(&self, game: &GameRecord) -> Option<(usize, usize)> {
        let (start, end) = (game.start(), game.end().board);
        let is_kept = |discs: &Board| {
            (discs.mover() & !end.mover() | discs.opponent() & !end.opponent()).is_empty()
        };
        if !self.stable.iter().any(is_kept) {
            return None;
        }
        let discs = start.board.empties().checked_sub(self.board.empties())?;
        let mut squares = game.moves().iter().filter_map(|mv| mv.square());
        let mut possible = u8::MAX;
        for _ in 0..discs {
            possible &= self.symmetries[squares.next()?.index()];
            if possible == 0 {
                return None;
            }
        }
        let mut position = start;
        let mut ply = 0;
        while position.board.empties() >= self.board.empties() {
            let is_image = |&symmetry: &usize| position.board.transform(symmetry) == self.board;
            if position.board.empties() == self.board.empties()
                && let Some(symmetry) = Self::PREFERENCE.into_iter().find(is_image)
            {
                return Some((ply, symmetry));
            }
            position = position.play(*game.moves().get(ply)?);
            ply += 1;
        }
        None
    }
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let unreadable = |cause| FileError::unreadable(folder, cause);
    let has_games = |file: &PathBuf| {
        let extension = file.extension().unwrap_or_default();
        EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    let entries = folder.read_dir().map_err(unreadable)?.flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).filter(has_games).collect();
    files.sort();
    if files.is_empty() {
        return Err(FileError::new(folder, "is a folder with no .wtb, .ggf or .pgn file"));
    }
    Ok(files)
}
