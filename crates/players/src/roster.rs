use plywood_game::{Evaluator, Notation, Playout};

use crate::{Maker, Puct, Spec, SpecError};

/// A game whose players can be named in text.
pub trait Roster: Notation + Playout {
    /// What its `minimax` and `alphabeta` players search with.
    type Evaluation: Evaluator<Self> + Clone + 'static;

    /// The kinds that [`own_player`](Self::own_player) knows.
    const OWN_KINDS: &[&str] = &[];

    /// [`Puct::ON_PLANES`] if it has [`Planes`](plywood_game::Planes).
    const PUCT: Puct<Self> = Puct::NONE;

    /// Takes `eval` out of `spec`, and gives the evaluation that it names or else the default.
    fn evaluation(spec: &mut Spec) -> Result<Self::Evaluation, SpecError>;

    /// Reads a specification of one of the [`OWN_KINDS`](Self::OWN_KINDS). A game that has no
    /// `engine` among them gets alpha-beta for one.
    fn own_player(&self, spec: &mut Spec) -> Result<Maker<Self>, SpecError> {
        Err(SpecError::new(format_args!("this game has no {} player", spec.kind())))
    }
}
