//! What guides the search: the network, or playouts.

use std::sync::{Arc, LazyLock};

use plywood_game::Planes;
use plywood_go::{Go, Size};
use plywood_resnet::Network;

/// On a narrower or a smaller board than this, playouts are as strong as the built-in network.
const SHORTEST_SIDE: usize = 3;
const FEWEST_POINTS: usize = 25;

/// What an [`Engine`](crate::Engine) values positions by.
#[derive(Clone, Debug, Default)]
pub enum Guide {
    /// The built-in network on the boards where that is stronger, and otherwise playouts.
    #[default]
    Strongest,
    /// Playouts that know some Go.
    Playouts,
    /// This network, on any board.
    Network(Arc<Network>),
}

impl Guide {
    /// The network that ships with Plywood, which it learnt from its own games.
    pub fn builtin_network() -> Arc<Network> {
        static BUILTIN: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let network = Network::from_bytes(plywood_go_network::FILE, Go::ENCODING, Go::PLANES);
            Arc::new(network.expect("the built-in network"))
        });
        Arc::clone(&BUILTIN)
    }

    /// Whether a network guides the search on a board of this `size`.
    pub fn has_network_for(&self, size: Size) -> bool {
        match self {
            Self::Strongest => {
                size.width().min(size.height()) >= SHORTEST_SIDE && size.area() >= FEWEST_POINTS
            }
            Self::Playouts => false,
            Self::Network(_) => true,
        }
    }

    pub(super) fn network(&self) -> Option<Arc<Network>> {
        match self {
            Self::Strongest => Some(Self::builtin_network()),
            Self::Playouts => None,
            Self::Network(network) => Some(Arc::clone(network)),
        }
    }
}
