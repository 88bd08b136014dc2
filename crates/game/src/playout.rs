use rand::Rng as _;

use crate::{Game, Rng, Score, Turn};

/// Random play. The defaults suit any game; one that has a faster way overrides them.
pub trait Playout: Game {
    /// One of `moves`, the legal moves of `state`: uniformly, except that a game may leave out
    /// those that would keep random play from ending, such as filling one's own eye in Go.
    fn random_move(
        &self,
        _state: &Self::State,
        mut moves: Self::Moves,
        rng: &mut Rng,
    ) -> Self::Move {
        let index = rng.random_range(0..moves.len());
        moves.nth(index).expect("an unfinished game has a move")
    }

    /// Plays randomly to the end, and returns the margin of the side to move in `state`.
    /// `history` is left as it was found.
    fn play_out(&self, state: &Self::State, history: &mut Self::History, rng: &mut Rng) -> Score {
        self.play_out_by_moves(state, history, rng, |_| ())
    }

    /// The same by [`random_move`](Self::random_move), with each move shown to `observe`.
    #[inline]
    fn play_out_by_moves(
        &self,
        state: &Self::State,
        history: &mut Self::History,
        rng: &mut Rng,
        mut observe: impl FnMut(Self::Move),
    ) -> Score {
        let mut state = *state;
        let mut plies = 0_usize;
        let margin = loop {
            match self.turn(&state, history) {
                Turn::Over(margin) => break margin,
                Turn::Play(moves) => {
                    let mv = self.random_move(&state, moves, rng);
                    observe(mv);
                    state = self.play(&state, history, mv);
                    plies += 1;
                }
            }
        };
        (0..plies).for_each(|_| self.retract(history));
        if plies.is_multiple_of(2) { margin } else { -margin }
    }
}
