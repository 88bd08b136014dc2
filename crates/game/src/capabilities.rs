//! What only some [`Player`](crate::Player)s can do.

use crate::{Answer, Candidate, Clock, Game, PlayerError, Record, Stop};

/// A player with an opening book.
pub trait BookPlayer<G: Game> {
    /// The moves that the book has values for, the best first.
    fn book_moves(&self, record: &Record<G>) -> Vec<Candidate<G::Move>>;

    /// Adds the opening of a game to the book.
    fn learn(&mut self, record: &Record<G>, stop: &Stop) -> Result<(), PlayerError>;
}

/// A player that takes part in counting a game of Go.
pub trait CountingPlayer<G: Game> {
    /// The stones that it holds to be dead once passes have ended the game, each as the move on its
    /// point. `None` if it cannot say.
    fn dead_stones(&mut self, record: &Record<G>) -> Result<Option<Vec<G::Move>>, PlayerError>;

    /// Chooses a move after a dispute over the dead stones: it should not pass until it has
    /// captured those of its opponent.
    fn clean_up(&mut self, record: &Record<G>, clock: &Clock, stop: &Stop) -> Answer<G::Move>;
}

/// A player that is another program.
pub trait ProgramPlayer<G: Game> {
    /// What it calls itself, if it has said so.
    fn own_name(&self) -> Option<&str> {
        None
    }

    /// Finds out before a match whether it can play on from `opening`, and be told such a `clock`.
    /// If it is known to ignore that, gives a warning: a phrase whose subject is the player.
    fn try_out(
        &mut self,
        opening: &Record<G>,
        clock: &Clock,
    ) -> Result<Option<String>, PlayerError>;

    /// Sets a parameter between games, and says whether the program took it.
    fn set_parameter(&mut self, _name: &str, _value: &str) -> Result<bool, PlayerError> {
        Ok(false)
    }
}
