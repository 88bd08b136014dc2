use plywood_game::{
    Answer, Candidate, Clock, Decision, Player, PlayerError, Playout, Record, Rng, Stop, Turn, rng,
};

use crate::finding::game_over;

/// Plays the moves of a playout: any legal one, but for those that would keep a game from ending.
#[derive(Clone, Debug)]
pub struct Random(Rng);

impl Default for Random {
    fn default() -> Self {
        Self(rng(0))
    }
}

impl<G: Playout> Player<G> for Random {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.0 = rng(seed);
        Ok(())
    }

    fn choose(&mut self, record: &Record<G>, _: &Clock, _: &Stop) -> Answer<G::Move> {
        let Turn::Play(moves) = record.turn() else { return Err(game_over()) };
        let mv = record.game().random_move(record.state(), moves, &mut self.0);
        Ok(Decision::Play(Candidate::bare(mv)))
    }
}
