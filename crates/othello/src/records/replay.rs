//! Follows a game's moves as a file gives them, with or without its passes.

use plywood_game::{IllegalMove, Side};

use super::errors::Cause;
use super::game::{GameRecord, Info};
use super::words::move_words;
use crate::{Move, Position};

/// The position after `mv` and the forced pass before it, if the rules allow that. Some programs
/// close a game with passes, which are let stand and change nothing.
#[inline]
pub(super) fn advance(position: Position, mv: Move) -> Option<Position> {
    let is_blocked = || position.board.moves().is_empty();
    let place = |from: Position, square| {
        from.board.try_play(square).map(|board| Position { board, mover: !from.mover })
    };
    match mv {
        Move::Pass if position.board.is_over() => Some(position),
        Move::Pass => is_blocked().then(|| position.play(mv)),
        Move::Place(square) => place(position, square)
            .or_else(|| is_blocked().then(|| place(position.play(Move::Pass), square))?),
    }
}

/// A game being read. Its errors number the moves as the file does, so a pass counts only if it
/// is written.
pub(super) struct Replay {
    game: GameRecord,
    written: usize,
}

impl Replay {
    pub fn new(start: Position) -> Self {
        let moves = Vec::with_capacity(64);
        let game = GameRecord { info: Info::default(), number: 1, start, end: start, moves };
        Self { game, written: 0 }
    }

    pub fn position(&self) -> Position {
        self.game.end
    }

    /// Adds the moves that stand in `text`.
    pub fn play_text(&mut self, text: &str) -> Result<(), Cause> {
        move_words(text).try_for_each(|word| self.play_word(word, None))
    }

    /// Adds a move given as text. `side` is who the file says made it, if it says.
    pub fn play_word(&mut self, word: &str, side: Option<Side>) -> Result<(), Cause> {
        let number = self.written + 1;
        let mv =
            word.parse().map_err(|cause| Cause::bad(IllegalMove::Unreadable(number, cause)))?;
        self.play(mv)?;
        let mover = !self.game.end.mover;
        match side {
            Some(side) if side != mover && !(mv == Move::Pass && self.game.end.board.is_over()) => {
                Err(Cause::Bad(format!("move {number}: {side} plays {mv} in {mover}'s turn")))
            }
            _ => Ok(()),
        }
    }

    #[inline]
    pub fn play(&mut self, mv: Move) -> Result<(), Cause> {
        self.written += 1;
        let before = self.game.end;
        let after = advance(before, mv).ok_or_else(|| self.refusal(mv))?;
        if after != before {
            if after.mover == before.mover {
                self.game.moves.push(Move::Pass);
            }
            self.game.moves.push(mv);
            self.game.end = after;
        }
        Ok(())
    }

    pub fn finish(self, info: Info) -> GameRecord {
        GameRecord { info, ..self.game }
    }

    #[cold]
    fn refusal(&self, mv: Move) -> Cause {
        let (number, text) = (self.written, mv.to_string());
        if self.game.end.board.is_over() {
            return Cause::bad(IllegalMove::GameOver(number, text));
        }
        let position = advance(self.game.end, Move::Pass).unwrap_or(self.game.end);
        let legal: Vec<_> = position.board.moves().into_iter().map(|it| it.to_string()).collect();
        let (side, legal) = (position.mover, legal.join(", "));
        Cause::bad(IllegalMove::Forbidden { number, text, side, legal })
    }
}
