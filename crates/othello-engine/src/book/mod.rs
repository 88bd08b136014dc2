//! The opening book: positions up to symmetry, with values backed up through transpositions.
//!
//! The book stores no links. A move is in the book if the position after it is, so transpositions
//! need no care. Of a position's other moves only the best is kept, as its *exit*.

mod dropout;
mod file;
mod growth;
mod repertoire;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use plywood_game::{Game, Score, Turn};
use plywood_othello::{Board, Move, Othello};
use plywood_othello_eval::discs;
use rustc_hash::FxHashMap;

pub use growth::Growth;
pub use repertoire::Repertoire;

/// An opening book. A [`Growth`] extends one, and an [`Engine`](crate::Engine) plays from it.
///
/// ```
/// use plywood_othello::Board;
/// use plywood_othello_engine::Book;
///
/// let after_f5 = Board::START.play("f5".parse()?);
/// let replies = Book::builtin().moves(after_f5);
/// assert_eq!(replies[2].mv.to_string(), "f4");
/// assert!(replies[2].value < replies[0].value - 3.0);
/// # Ok::<(), plywood_game::NotationError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Book {
    /// By canonical board.
    entries: FxHashMap<Board, Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry {
    /// The best value of the moves in the book and the exit.
    value: Score,
    /// That of the search of all its moves.
    depth: u32,
    /// None once every move is in the book. It is *stale* if it has since joined the book itself.
    exit: Option<Exit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Exit {
    depth: u32,
    value: Score,
    /// As played on the canonical board.
    mv: Move,
}

/// A move that a [`Book`] has a value for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BookMove {
    /// The move, on the board that was asked about.
    pub mv: Move,
    /// In discs, for the side that plays it.
    pub value: f64,
    /// The depth of the search that valued the move, or the position after it.
    pub depth: u32,
}

/// A move with a value, and the canonical board after it.
#[derive(Clone, Copy)]
struct Branch {
    mv: Move,
    board: Board,
    value: Score,
    depth: u32,
    is_exit: bool,
}

impl From<Branch> for BookMove {
    fn from(Branch { mv, value, depth, .. }: Branch) -> Self {
        Self { mv, value: discs(value), depth }
    }
}

impl Book {
    /// The most positions in a book.
    pub const MAX_POSITIONS: usize = 5_000_000;

    /// The book that ships with Plywood, from its own searches.
    pub fn builtin() -> Arc<Book> {
        static BUILTIN: LazyLock<Arc<Book>> = LazyLock::new(|| {
            Arc::new(Book::from_bytes(plywood_data::BOOK).expect("the built-in book"))
        });
        Arc::clone(&BUILTIN)
    }

    /// Each position, as its canonical board, with the depth that it was searched to.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = (Board, u32)> {
        self.entries.iter().map(|(&board, entry)| (board, entry.depth))
    }

    /// What `board` is worth to its mover in discs, if it is in the book.
    pub fn value(&self, board: Board) -> Option<f64> {
        self.entries.get(&board.canonical()).map(|entry| discs(entry.value))
    }

    /// The moves of `board` that have values, the best first.
    pub fn moves(&self, board: Board) -> Vec<BookMove> {
        let mut branches: Vec<_> = self.branches(board).collect();
        branches.sort_by_key(|branch| (-branch.value, branch.is_exit));
        branches.into_iter().map(BookMove::from).collect()
    }

    /// The best play from `board`, as far as the book goes.
    pub fn line(&self, mut board: Board) -> Vec<Move> {
        let mut line = Vec::new();
        while self.value(board).is_some()
            && let Some(best) = self.moves(board).first()
        {
            line.push(best.mv);
            board = after(board, best.mv);
        }
        line
    }

    /// Takes in the positions of `other`. Of two searches of one position, the deeper is kept.
    pub fn merge(&mut self, other: &Book) {
        for (&board, &entry) in &other.entries {
            self.entries.entry(board).or_insert(entry);
        }
        for (&board, &theirs) in &other.entries {
            let worth = |entry: Entry| (entry.depth, !self.is_stale(board, entry), entry.exit);
            if worth(theirs) > worth(self.entries[&board]) {
                self.entries.insert(board, theirs);
            }
        }
        self.back_up();
    }

    fn branches(&self, board: Board) -> impl Iterator<Item = Branch> {
        let canonical = board.canonical();
        let exit = self.entries.get(&canonical).and_then(|entry| entry.exit);
        let exit = exit.map(|exit| (exit, after(canonical, exit.mv).canonical()));
        children(board).filter_map(move |(mv, board)| match self.entries.get(&board) {
            Some(&Entry { value, depth, .. }) => {
                Some(Branch { mv, board, value: -value, depth, is_exit: false })
            }
            None => {
                let (Exit { value, depth, .. }, _) = exit.filter(|&(_, next)| next == board)?;
                Some(Branch { mv, board, value, depth, is_exit: true })
            }
        })
    }

    fn is_stale(&self, board: Board, entry: Entry) -> bool {
        entry.exit.is_some_and(|exit| self.entries.contains_key(&after(board, exit.mv).canonical()))
    }

    /// Every board, each before all that can follow it.
    fn in_order_of_play(&self) -> Vec<Board> {
        let mut boards: Vec<_> = self.entries.keys().copied().collect();
        boards
            .sort_by_cached_key(|&board| (64 - board.empties(), !board.moves().is_empty(), board));
        boards
    }

    /// Negamax over the whole book.
    fn back_up(&mut self) {
        for board in self.in_order_of_play().into_iter().rev() {
            if let Some(best) = self.branches(board).map(|branch| branch.value).max() {
                self.entries.entry(board).and_modify(|entry| entry.value = best);
            }
        }
    }
}

fn after(board: Board, mv: Move) -> Board {
    Othello.play(&board, &mut (), mv)
}

/// The legal moves, each with the canonical board after it.
fn children(board: Board) -> impl Iterator<Item = (Move, Board)> {
    let moves = match Othello.turn(&board, &()) {
        Turn::Play(moves) => Some(moves),
        Turn::Over(_) => None,
    };
    moves.into_iter().flatten().map(move |mv| (mv, after(board, mv).canonical()))
}
