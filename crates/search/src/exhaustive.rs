//! Exhaustive solving: minimax over the whole game, which values each position only once.

use std::hash::{Hash, Hasher};

use plywood_game::{Record, Score, Symmetry, Turn};
use rustc_hash::{FxHashMap, FxHashSet};

/// All that can follow from a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Survey {
    /// The mover's margin with best play.
    pub value: Score,
    /// How long best play lasts, when the winner hurries and the loser holds out.
    pub plies: u32,
    /// The different ways to play to the end.
    pub games: u128,
    /// The different positions, the first included.
    pub positions: usize,
    /// The same, counting as one those that a symmetry turns into each other.
    pub positions_up_to_symmetry: usize,
}

/// Why a game was not surveyed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SurveyError {
    /// A position has no one value.
    #[error("the value of a position depends on the moves that led to it")]
    DependsOnHistory,
    /// There are more positions than were allowed.
    #[error("the game has more than {0} positions")]
    TooManyPositions(usize),
    /// The games are too many to count, or too long, as they are if they can go round in circles.
    #[error("the game has more than 2^128 lines of play, or one of more than {MAX_PLIES} moves")]
    TooManyGames,
}

/// Recursion this deep fits the stack of any thread.
const MAX_PLIES: u32 = 500;

/// Visits every position that can follow from the present one, if there are at most
/// `max_positions`.
///
/// ```
/// use plywood_game::Record;
/// use plywood_tictactoe::TicTacToe;
///
/// let all = plywood_search::survey(&Record::new(TicTacToe::default()), 10_000)?;
/// assert_eq!((all.value, all.games, all.positions_up_to_symmetry), (0, 255_168, 765));
/// # Ok::<(), plywood_search::SurveyError>(())
/// ```
pub fn survey<G: Symmetry>(
    record: &Record<G>,
    max_positions: usize,
) -> Result<Survey, SurveyError> {
    let game = record.game();
    if game.depends_on_history() {
        return Err(SurveyError::DependsOnHistory);
    }
    let history = record.history().clone();
    let mut walk = Walk { game, history, solved: FxHashMap::default(), max_positions };
    let Subgame { value, plies, games } = walk.solve(record.state(), 0)?;
    let positions_up_to_symmetry = walk.count_classes();
    Ok(Survey { value, plies, games, positions: walk.solved.len(), positions_up_to_symmetry })
}

#[derive(Clone, Copy)]
struct Subgame {
    value: Score,
    plies: u32,
    games: u128,
}

impl Subgame {
    fn preference(&self) -> (Score, i64) {
        (self.value, if self.value > 0 { -i64::from(self.plies) } else { self.plies.into() })
    }
}

/// A state that hashes by its game's key.
#[derive(PartialEq, Eq)]
struct Keyed<S>(u64, S);

impl<S> Hash for Keyed<S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

struct Walk<'a, G: Symmetry> {
    game: &'a G,
    history: G::History,
    solved: FxHashMap<Keyed<G::State>, Subgame>,
    max_positions: usize,
}

impl<G: Symmetry> Walk<'_, G> {
    fn keyed(&self, state: G::State) -> Keyed<G::State> {
        Keyed(self.game.key(&state), state)
    }

    fn solve(&mut self, state: &G::State, ply: u32) -> Result<Subgame, SurveyError> {
        let keyed = self.keyed(*state);
        if let Some(&known) = self.solved.get(&keyed) {
            return Ok(known);
        }
        let subgame = match self.game.turn(state, &self.history) {
            Turn::Over(value) => Subgame { value, plies: 0, games: 1 },
            Turn::Play(_) if ply == MAX_PLIES => return Err(SurveyError::TooManyGames),
            Turn::Play(moves) => self.best_of(state, moves, ply)?,
        };
        if self.solved.len() == self.max_positions {
            return Err(SurveyError::TooManyPositions(self.max_positions));
        }
        self.solved.insert(keyed, subgame);
        Ok(subgame)
    }

    fn best_of(
        &mut self,
        state: &G::State,
        moves: G::Moves,
        ply: u32,
    ) -> Result<Subgame, SurveyError> {
        let mut best = Subgame { value: Score::MIN, plies: 0, games: 0 };
        for mv in moves {
            let next = self.game.play(state, &mut self.history, mv);
            let reply = self.solve(&next, ply + 1)?;
            self.game.retract(&mut self.history);
            best.games = best.games.checked_add(reply.games).ok_or(SurveyError::TooManyGames)?;
            let option = Subgame { value: -reply.value, plies: reply.plies + 1, games: best.games };
            best = std::cmp::max_by_key(best, option, Subgame::preference);
        }
        Ok(best)
    }

    fn count_classes(&self) -> usize {
        let mut representatives = FxHashSet::default();
        for &Keyed(key, state) in self.solved.keys() {
            let image = |symmetry| self.keyed(self.game.transform_state(&state, symmetry));
            if !(1..self.game.symmetries())
                .any(|symmetry| representatives.contains(&image(symmetry)))
            {
                representatives.insert(Keyed(key, state));
            }
        }
        representatives.len()
    }
}
