use std::sync::Arc;

use plywood_go::{Go, Influence};
use plywood_go_engine::{Engine, EngineOptions, Guide};
use plywood_resnet::Network;
use plywood_search::mcts::MctsOptions;

use crate::{Maker, Roster, Spec, SpecError, external, puct};

/// What `net=` calls the built-in network.
const BUILT_IN: &str = "network";

impl Roster for Go {
    type Evaluation = Influence;

    const OWN_KINDS: &[&str] = &["engine", "gtp", "puct"];

    fn own_player(&self, spec: &mut Spec) -> Result<Maker<Self>, SpecError> {
        match spec.kind() {
            "gtp" => external::gtp(self, spec),
            "engine" => engine(self, spec),
            _ => {
                let name = spec.text("net").unwrap_or_else(|| BUILT_IN.to_owned());
                let network = network(spec, &name)?;
                puct::maker(spec, network)
            }
        }
    }

    fn evaluation(spec: &mut Spec) -> Result<Influence, SpecError> {
        spec.sole_evaluation("influence").map(|()| Influence)
    }
}

fn engine(go: &Go, spec: &mut Spec) -> Result<Maker<Go>, SpecError> {
    let mut options = EngineOptions::default();
    options.playouts = spec.number("playouts", 1..=MctsOptions::MAX_PLAYOUTS)?;
    options.time = spec.seconds("time")?;
    options.threads = spec.threads()?.unwrap_or(options.threads);
    options.memory = spec.hash_bytes()?.unwrap_or(options.memory);
    options.resign = spec.switch("resign")?.unwrap_or(options.resign);
    options.capture_dead = spec.switch("cleanup")?.unwrap_or(options.capture_dead);
    let guide = match spec.text("net").as_deref() {
        None => Guide::Strongest,
        Some("none") => Guide::Playouts,
        Some(name) => Guide::Network(network(spec, name)?),
    };
    if matches!(guide, Guide::Strongest) && guide.has_network_for(go.size()) {
        network(spec, BUILT_IN)?;
    }
    Ok(Maker::new(move || Engine::with_guide(options, guide.clone())))
}

/// The network of this `name`, which `spec` notes, so that a match can tell it from another.
fn network(spec: &mut Spec, name: &str) -> Result<Arc<Network>, SpecError> {
    if name != BUILT_IN {
        return puct::network::<Go>(spec, name);
    }
    let network = Guide::builtin_network();
    spec.checksum = Some(network.checksum());
    Ok(network)
}
