//! Ends games that are under way, when the user asks or the time is up.

use plywood_game::{Clock, Decision, Game, Player, PlayerError, Record, Stop};

/// A player that fails once its stop is requested, which ends its match.
pub(super) struct Halting<'a, P>(pub P, pub &'a Stop);

impl<G: Game, P: Player<G>> Player<G> for Halting<'_, P> {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.0.new_game(seed)
    }

    fn choose(
        &mut self,
        record: &Record<G>,
        clock: &Clock,
        _: &Stop,
    ) -> Result<Decision<G::Move>, PlayerError> {
        let Self(player, stop) = self;
        let decision = player.choose(record, clock, stop);
        if stop.is_requested() { Err(PlayerError::new("was stopped")) } else { decision }
    }
}
