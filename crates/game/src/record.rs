use derive_more::Display;
use serde::{Deserialize, Serialize};

use crate::{Game, Notation, NotationError, Score, Side, Turn};

/// One game, from its start to the present position. Every move in it is legal.
#[derive(Clone, Debug)]
pub struct Record<G: Game> {
    game: G,
    first_mover: Side,
    /// The start, and then the position after each move.
    states: Vec<G::State>,
    moves: Vec<G::Move>,
    history: G::History,
}

/// Why a move was not added to a [`Record`]. Each case begins with the move's number, from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// The text is no move of this game.
    #[error("move {0}: {1}")]
    Unreadable(usize, NotationError),
    /// The rules forbid the move.
    #[error("move {number}: {text} is illegal; {side} can play {legal}")]
    Forbidden {
        /// Which move it is.
        number: usize,
        /// The move, in the game's notation.
        text: String,
        /// Whose turn it is.
        side: Side,
        /// The moves that the rules allow, in the game's notation.
        legal: String,
    },
    /// The game had already ended.
    #[error("move {0}: {1} comes after the end of the game")]
    GameOver(usize, String),
}

/// How a game came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, Display)]
#[display(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum EndedBy {
    /// Nothing unusual is on record.
    Normal,
    /// The loser gave up.
    Resignation,
    /// The loser ran out of time.
    Timeout,
    /// The loser broke some other rule.
    Forfeit,
    /// The score was settled without playing on.
    Agreement,
    /// A referee ended it, since the winner was clear.
    Adjudication,
}

impl<G: Game> Record<G> {
    /// A game at its usual start, with Black to move.
    pub fn new(game: G) -> Self {
        let (state, history) = game.start();
        Self::from_state(game, state, history, Side::Black)
    }

    /// A game that starts from a position that was set up.
    pub fn from_state(game: G, state: G::State, history: G::History, mover: Side) -> Self {
        Self { game, first_mover: mover, states: vec![state], moves: Vec::new(), history }
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The present position.
    pub fn state(&self) -> &G::State {
        &self.states[self.moves.len()]
    }

    /// The start, and then the position after each move.
    pub fn states(&self) -> &[G::State] {
        &self.states
    }

    /// What the rules remember of the earlier positions.
    pub fn history(&self) -> &G::History {
        &self.history
    }

    /// The same, for a game that is to go on [from another state](Self::from_state).
    pub fn into_history(self) -> G::History {
        self.history
    }

    /// The moves so far, passes included.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// Who moved, or moves, at the start.
    pub fn first_mover(&self) -> Side {
        self.first_mover
    }

    /// Whose turn it is.
    pub fn mover(&self) -> Side {
        self.first_mover.after(self.moves.len())
    }

    /// The legal moves, or the mover's margin if the game is over.
    pub fn turn(&self) -> Turn<G::Moves> {
        self.game.turn(self.state(), &self.history)
    }

    /// The legal moves, of which a finished game has none.
    pub fn legal_moves(&self) -> impl Iterator<Item = G::Move> + use<G> {
        let moves = match self.turn() {
            Turn::Play(moves) => Some(moves),
            Turn::Over(_) => None,
        };
        moves.into_iter().flatten()
    }

    /// Whether the rules allow `mv` now.
    pub fn is_legal(&self, mv: G::Move) -> bool {
        self.legal_moves().any(|legal| legal == mv)
    }

    /// Whether a pass is the only legal move.
    pub fn must_pass(&self) -> bool {
        self.game.pass().is_some_and(|pass| self.legal_moves().eq([pass]))
    }

    /// Black's margin, once the game is over.
    pub fn margin(&self) -> Option<Score> {
        match self.turn() {
            Turn::Over(margin) => Some(self.mover().signed(margin)),
            Turn::Play(_) => None,
        }
    }

    /// Adds a move that is known to be legal; [`try_play`](Self::try_play) is for any other.
    pub fn play(&mut self, mv: G::Move) {
        let state = *self.state();
        self.states.push(self.game.play(&state, &mut self.history, mv));
        self.moves.push(mv);
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<G::Move> {
        let mv = self.moves.pop()?;
        self.states.pop();
        self.game.retract(&mut self.history);
        Some(mv)
    }

    /// How many moves came before the last one that `side` chose, and was not forced to pass.
    pub fn last_choice(&self, side: Side) -> Option<usize> {
        let mut earlier = self.clone();
        while earlier.undo().is_some() {
            if earlier.mover() == side && !earlier.must_pass() {
                return Some(earlier.moves.len());
            }
        }
        None
    }

    /// The game as it stood after so many `plies`.
    #[must_use]
    pub fn after(&self, plies: usize) -> Self {
        let mut earlier = self.clone();
        earlier.truncate(plies);
        earlier
    }

    /// Takes back all but the first `plies` moves.
    pub fn truncate(&mut self, plies: usize) {
        while self.moves.len() > plies {
            self.undo();
        }
    }
}

impl<G: Notation> Record<G> {
    /// Adds `mv` if the rules allow it.
    pub fn try_play(&mut self, mv: G::Move) -> Result<(), IllegalMove> {
        self.play_numbered(mv, self.moves.len() + 1)
    }

    /// Adds a list of moves as people write it, where a forced pass may be left out.
    /// An error counts moves as the text does, and the moves before it stay.
    pub fn play_text(&mut self, text: &str) -> Result<(), IllegalMove> {
        for (word, number) in self.game.split_moves(text).into_iter().zip(1..) {
            let unreadable = |cause| IllegalMove::Unreadable(number, cause);
            let mv = self.game.parse_move(word).map_err(unreadable)?;
            if let Some(pass) = self.game.pass().filter(|&pass| pass != mv && self.must_pass()) {
                self.play(pass);
            }
            self.play_numbered(mv, number)?;
        }
        Ok(())
    }

    /// Each move so far in the game's notation, passes included.
    pub fn written_moves(&self) -> Vec<String> {
        self.moves.iter().map(|&mv| self.game.write_move(mv)).collect()
    }

    /// The present position as lines of text.
    pub fn diagram(&self) -> String {
        self.game.diagram(self.state(), self.mover())
    }

    fn play_numbered(&mut self, mv: G::Move, number: usize) -> Result<(), IllegalMove> {
        /// As many as fit in a message that can still be read.
        const LISTED_MOVES: usize = 20;

        if self.is_legal(mv) {
            self.play(mv);
            return Ok(());
        }
        let text = self.game.write_move(mv);
        let Turn::Play(moves) = self.turn() else {
            return Err(IllegalMove::GameOver(number, text));
        };
        let unlisted = moves.len().saturating_sub(LISTED_MOVES);
        let listed: Vec<_> = moves.take(LISTED_MOVES).map(|mv| self.game.write_move(mv)).collect();
        let mut legal = listed.join(", ");
        if unlisted > 0 {
            legal += &format!(" and {unlisted} more");
        }
        Err(IllegalMove::Forbidden { number, text, side: self.mover(), legal })
    }
}
