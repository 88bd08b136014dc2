//! All that is known of each move of a position.

use std::sync::Arc;

use plywood_game::{Game, Record};
use plywood_othello::{Board, Move, Othello};
use plywood_othello_engine::Book;
use serde::Serialize;

use crate::{Archive, Filter, OpeningNames, Visit};

/// A book, names and games. By default they are the built-in ones, and no games.
///
/// ```
/// use plywood_game::Record;
/// use plywood_othello::Othello;
/// use plywood_othello_explorer::{Explorer, Filter};
///
/// let mut game = Record::new(Othello);
/// game.play_text("f5")?;
/// let explorer = Explorer::default();
/// let worst = explorer.explore(&game, &Filter::default()).moves.pop().unwrap();
/// assert_eq!((worst.mv.as_str(), worst.name.as_deref()), ("f4", Some("Parallel")));
/// # Ok::<(), plywood_game::IllegalMove>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explorer {
    /// What the moves are worth.
    pub book: Arc<Book>,
    /// What they are called.
    pub names: Arc<OpeningNames>,
    /// How they went.
    pub archive: Arc<Archive>,
}

/// What an [`Explorer`] knows of a position.
#[derive(Clone, Debug)]
pub struct Exploration<'a> {
    /// The name of the opening that it is in.
    pub opening: Option<&'a str>,
    /// Its value in the book, in discs for the mover.
    pub book: Option<f64>,
    /// How its games went for the mover.
    pub results: Results,
    /// Every legal move: the most played first, and then the best.
    pub moves: Vec<ExploredMove>,
    /// Its games, the latest first.
    pub visits: Vec<Visit<'a>>,
}

/// One move. Where the board is symmetrical, moves that are images of each other share their games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ExploredMove {
    /// The move.
    #[serde(rename = "move")]
    pub mv: String,
    /// Its value in the book, in discs for the side that plays it.
    pub book: Option<f64>,
    /// The name of the opening that it makes.
    pub name: Option<String>,
    /// How it went for the side that played it.
    #[serde(flatten)]
    pub results: Results,
}

/// How some games went for one side. A game with no result counts only in `games`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Results {
    /// How many there are.
    pub games: u64,
    /// How many it won.
    pub wins: u64,
    /// How many it drew.
    pub draws: u64,
    /// How many it lost.
    pub losses: u64,
    /// Its share of the points, from 0 to 1.
    pub score: Option<f64>,
}

impl Default for Explorer {
    fn default() -> Self {
        let names = Arc::new(OpeningNames::builtin());
        Self { book: Book::builtin(), names, archive: Arc::default() }
    }
}

impl Explorer {
    /// The position that `game` has reached, over the games that `filter` admits.
    pub fn explore(&self, game: &Record<Othello>, filter: &Filter) -> Exploration<'_> {
        let board = *game.state();
        let visits = self.archive.visits(board, filter);
        let outcomes: Vec<_> = visits.iter().map(|it| (it.next_move(), it.margin())).collect();
        let valued = self.book.moves(board);
        let explored = |mv| {
            let next = canonical_after(board, mv);
            let is_image = |&other: &Move| canonical_after(board, other) == next;
            let images: Vec<_> = game.legal_moves().filter(is_image).map(Some).collect();
            let own = outcomes.iter().filter(|(played, _)| images.contains(played));
            ExploredMove {
                mv: mv.to_string(),
                book: valued.iter().find(|it| it.mv == mv).map(|it| it.value),
                name: self.names.at(next).map(str::to_owned),
                results: Results::of(own.map(|&(_, margin)| margin)),
            }
        };
        let mut moves: Vec<_> = game.legal_moves().map(explored).collect();
        let value = |it: &ExploredMove| it.book.unwrap_or(f64::NEG_INFINITY);
        moves.sort_by(|a, b| {
            b.results.games.cmp(&a.results.games).then(value(b).total_cmp(&value(a)))
        });
        Exploration {
            opening: self.names.of(game),
            book: self.book.value(board),
            results: Results::of(outcomes.iter().map(|&(_, margin)| margin)),
            moves,
            visits,
        }
    }
}

impl Results {
    fn of(margins: impl Iterator<Item = Option<f64>>) -> Self {
        let mut results = Self::default();
        for margin in margins {
            results.games += 1;
            match margin {
                Some(0.0) => results.draws += 1,
                Some(0.0..) => results.wins += 1,
                Some(_) => results.losses += 1,
                None => {}
            }
        }
        let decided = results.wins + results.draws + results.losses;
        let points = results.wins as f64 + results.draws as f64 / 2.0;
        Self { score: (decided > 0).then(|| points / decided as f64), ..results }
    }
}

fn canonical_after(board: Board, mv: Move) -> Board {
    Othello.play(&board, &mut (), mv).canonical()
}
