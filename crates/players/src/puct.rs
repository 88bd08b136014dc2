//! The player `puct`, which searches with a residual network.

use std::path::Path;
use std::sync::Arc;

use plywood_game::{Game, Planes};
use plywood_resnet::Network;
use plywood_search::mcts::{Mcts, MctsOptions, NetworkPolicy, Selection};

use crate::{Maker, Spec, SpecError, generic};

/// Whether a game has the player `puct`.
pub struct Puct<G: Game>(pub(crate) fn(&mut Spec) -> Result<Maker<G>, SpecError>);

impl<G: Game> Puct<G> {
    /// For a game with no planes.
    pub const NONE: Self =
        Self(|_| Err(SpecError::new("this game has no planes, and so no network can play it")));
}

impl<G: Planes> Puct<G> {
    /// For a game that has them.
    pub const ON_PLANES: Self = Self(|spec| {
        let missing = || SpecError::new("it needs a network, as in puct:net=FILE");
        let name = spec.text("net").ok_or_else(missing)?;
        let network = network::<G>(spec, &name)?;
        maker(spec, network)
    });
}

pub(crate) fn maker<G: Planes>(
    spec: &mut Spec,
    network: Arc<Network>,
) -> Result<Maker<G>, SpecError> {
    let mut options = generic::tree_options(spec, MctsOptions::puct())?;
    if spec.switch("gumbel")? == Some(true) {
        options.selection = Selection::Gumbel;
    }
    Ok(Maker::new(move || Mcts::with_policy(NetworkPolicy::new(network.clone()), options)))
}

/// The network in the file of this `name`, if the scope allows files.
pub(crate) fn network<G: Planes>(spec: &mut Spec, name: &str) -> Result<Arc<Network>, SpecError> {
    if spec.scope.built_in_only {
        return Err(SpecError::new(format_args!("net cannot name a file here, as {name:?} does")));
    }
    let network = Network::load(Path::new(name), G::ENCODING, G::PLANES).map_err(SpecError::new)?;
    spec.checksum = Some(network.checksum());
    Ok(Arc::new(network))
}
