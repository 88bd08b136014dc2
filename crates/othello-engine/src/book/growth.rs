//! Adding positions to a book.
//!
//! Each new position costs one search to the full depth, which finds its exit. When an exit joins the
//! book, the next best is found by a shallower search: it only has to say when that move's turn comes.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use plywood_files::{FileError, check_writable};
use plywood_game::{Record, Stop};
use plywood_othello::{Board, Move, Othello};
use plywood_othello_eval::Evaluation;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Book, Entry, Exit, children};
use crate::root::Root;
use crate::search::{Certainty, Limits, Searcher};
use crate::{Resources, stages};

/// The search for a later exit is this much shallower, and so takes a tenth of the time.
const LATER_EXIT_REDUCTION: u32 = 6;
/// A round adds one position for so many in the book, and then the values are backed up.
const ROUND_DIVISOR: usize = 32;
const MIN_ROUND: usize = 4;
/// A search is lost with the program only if it ended less than twice this long ago.
const SAVE_INTERVAL: Duration = Duration::from_secs(20);

/// A job that extends a [`Book`]: first by the positions of some games, the most played first, and
/// then where that matters most. The result is the same on any number of rayon's threads.
#[derive(Clone, Debug)]
pub struct Growth {
    /// What the searches evaluate with.
    pub evaluation: Evaluation,
    /// Each new position is searched this many plies, up to [`MAX_DEPTH`](Self::MAX_DEPTH), or one more.
    pub depth: u32,
    /// The size at which the book is finished.
    pub positions: usize,
    /// How long to work at most.
    pub time: Option<Duration>,
    /// Only what can follow this position is expanded. With none, the games are all that is added.
    pub root: Option<Board>,
    /// How often the games that were [added](Self::add_game) came to each position.
    pub played: FxHashMap<Board, u32>,
}

impl Default for Growth {
    fn default() -> Self {
        Self::by(Evaluation::default())
    }
}

impl Growth {
    /// The default but for the `evaluation`. It leaves the built-in network out of a binary.
    pub(super) fn by(evaluation: Evaluation) -> Self {
        Self {
            evaluation,
            depth: Self::DEFAULT_DEPTH,
            positions: Book::MAX_POSITIONS,
            time: None,
            root: Some(Board::START),
            played: FxHashMap::default(),
        }
    }
}

/// A search for the best of some moves of a position.
struct Task {
    board: Board,
    moves: Vec<Move>,
    /// What the book has of the position, unless it is new.
    known: Option<Entry>,
}

impl Growth {
    /// That of the built-in book.
    pub const DEFAULT_DEPTH: u32 = 20;
    /// The deepest search.
    pub const MAX_DEPTH: u32 = 40;
    /// How many moves of a game are worth learning, unless one knows better.
    pub const DEFAULT_PLIES: usize = 24;

    /// Asks for the positions of `game`, up to the one after `plies` moves.
    pub fn add_game(&mut self, game: &Record<Othello>, plies: usize) {
        let boards = game.states().iter().take(plies.saturating_add(1));
        for board in boards.filter(|board| !board.is_over()) {
            *self.played.entry(board.canonical()).or_default() += 1;
        }
    }

    /// Extends the book at `path`, or starts one there, and saves it three times a minute.
    /// `progress` hears how many positions it has.
    pub fn run(
        &self,
        path: &Path,
        stop: &Stop,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Book, FileError> {
        check_writable(path)?;
        let mut book = if path.exists() { Book::load(path)? } else { Book::default() };
        let saver = |book: &mut Book| book.save(path);
        self.extend(&mut book, stop, progress, &saver)?;
        Ok(book)
    }

    pub(super) fn extend(
        &self,
        book: &mut Book,
        stop: &Stop,
        progress: &(dyn Fn(usize) + Sync),
        save: &(dyn Fn(&mut Book) -> Result<(), FileError> + Sync),
    ) -> Result<(), FileError> {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        let limits = Limits { deadline, ..Limits::until(stop) };
        let played = self.most_played();
        let mut last_save = Instant::now();
        while !limits.are_reached(0) {
            progress(book.entries.len());
            let tasks = self.next_round(book, &played);
            if tasks.is_empty() {
                break;
            }
            let shared = Mutex::new((&mut *book, &mut last_save));
            let work = |searcher: &mut Searcher, task: Task| {
                let Some(entry) = self.search(searcher, &task, limits) else { return Ok(()) };
                let (book, last_save) = &mut *shared.lock().expect("no search panics");
                book.entries.insert(task.board, entry);
                progress(book.entries.len());
                if last_save.elapsed() >= SAVE_INTERVAL {
                    book.back_up();
                    save(book)?;
                    **last_save = Instant::now();
                }
                Ok(())
            };
            let new_searcher = || Searcher::new(Resources::default());
            tasks.into_iter().par_bridge().try_for_each_init(new_searcher, work)?;
            book.back_up();
        }
        save(book)
    }

    fn most_played(&self) -> Vec<Board> {
        let mut boards: Vec<_> = self.played.keys().copied().collect();
        boards.sort_by_key(|&board| (Reverse((self.played[&board], board.empties())), board));
        boards
    }

    /// The stale exits, if there are any, and otherwise the positions that are most wanted.
    fn next_round(&self, book: &Book, played: &[Board]) -> Vec<Task> {
        let is_new = |board: &Board| !book.entries.contains_key(board);
        let stale = book.entries.iter().filter(|&(&board, &entry)| book.is_stale(board, entry));
        let later_exit = |(&board, &entry): (&Board, &Entry)| {
            let outside = children(board).filter(|(_, next)| is_new(next));
            Task { board, moves: outside.map(|(mv, _)| mv).collect(), known: Some(entry) }
        };
        let later_exits: Vec<_> = stale.map(later_exit).collect();
        if !later_exits.is_empty() {
            return later_exits;
        }
        let size = book.entries.len();
        let room = self.positions.min(Book::MAX_POSITIONS).saturating_sub(size);
        let count = room.min(MIN_ROUND.max(size / ROUND_DIVISOR));
        let mut wanted: Vec<_> = played.iter().copied().filter(is_new).take(count).collect();
        if wanted.is_empty()
            && let Some(root) = self.root
        {
            wanted = book.frontier(root);
        }
        let first_exit =
            |board| Task { board, moves: children(board).map(|(mv, _)| mv).collect(), known: None };
        wanted.into_iter().take(count).map(first_exit).collect()
    }

    /// Whoever moves last in a search looks half a disc better than they are. So all searches end
    /// with the same side to move, and their values can be compared.
    fn depth_at(&self, empties: u32) -> u32 {
        let least = self.depth.clamp(1, Self::MAX_DEPTH);
        (least + (least + empties + 1) % 2).min(empties)
    }

    /// The task's entry, unless a limit is reached first.
    fn search(&self, searcher: &mut Searcher, task: &Task, limits: Limits) -> Option<Entry> {
        if task.moves.is_empty() {
            return task.known.map(|known| Entry { exit: None, ..known });
        } else if limits.are_reached(0) {
            return None;
        }
        let empties = task.board.empties();
        let full_depth = self.depth_at(empties);
        let (depth, evaluation, stages) = if full_depth == empties {
            (
                empties,
                crate::options::for_solving(&self.evaluation),
                stages::to_the_end(empties, Certainty::Exact),
            )
        } else {
            let reduction = task.known.map_or(0, |_| LATER_EXIT_REDUCTION.min(full_depth / 4 * 2));
            let depth = full_depth - reduction;
            (depth, self.evaluation.clone(), stages::to_depth(depth))
        };
        searcher.clear();
        let best = searcher.run(&evaluation, limits, |search| {
            let mut root = Root::new(search, task.board, 1)?;
            root.moves.retain(|root_move| task.moves.contains(&root_move.mv));
            root.run(search, &stages).ok().map(|()| *root.best())
        })?;
        let exit = Exit { mv: best.mv, value: best.value, depth };
        Some(match task.known {
            None => Entry { value: exit.value, depth, exit: Some(exit) },
            Some(known) => {
                // A deeper search has shown that it is no better than the exit before it.
                let deeper = known.exit.filter(|earlier| earlier.depth > depth);
                let value = deeper.map_or(exit.value, |earlier| earlier.value.min(exit.value));
                Entry { exit: Some(Exit { value, ..exit }), ..known }
            }
        })
    }
}
