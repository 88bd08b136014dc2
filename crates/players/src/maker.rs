use std::sync::Arc;

use plywood_game::{Game, Player, PlayerError};
use plywood_protocol::Oversight;

pub(crate) type Built<G> = Result<Box<dyn Player<G>>, PlayerError>;

/// Makes copies of one player.
#[derive(Clone)]
pub struct Maker<G: Game>(pub(crate) Arc<Make<G>>);

type Make<G> = dyn Fn(&Oversight) -> Built<G> + Send + Sync;

impl<G: Game> Maker<G> {
    /// For a player that can always be made.
    pub fn new<P: Player<G> + 'static>(make: impl Fn() -> P + Send + Sync + 'static) -> Self {
        Self::overseen(move |_| Ok(make()))
    }

    /// For another program.
    pub(crate) fn overseen<P: Player<G> + 'static>(
        make: impl Fn(&Oversight) -> Result<P, PlayerError> + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(move |oversight| Ok(Box::new(make(oversight)?))))
    }
}
