//! A quick match between two of the engine's networks.

use std::sync::Arc;

use plywood_arena::{Tally, play_pairs};
use plywood_game::Stop;
use plywood_othello_engine::{Engine, EngineOptions, Resources};
use plywood_othello_eval::Network;

use crate::tune::Openings;

/// A few CPU seconds, for an error of about 10 Elo.
const PAIRS: usize = 2000;
const DEPTH: u32 = 2;

/// The results of `first` against `second`, unless `stop` is requested. A network can fit its
/// labels better and yet play worse, and only games show that.
pub fn play_networks([first, second]: [&Arc<Network>; 2], seed: u64, stop: &Stop) -> Option<Tally> {
    let resources = Resources { hash_mib: 1, ..Resources::default() };
    let options = EngineOptions { depth: Some(DEPTH), resources, ..EngineOptions::default() };
    let player = |network: &Arc<Network>| Engine::new(network.clone().into(), options);
    play_pairs(&Openings::Unseen.draw(PAIRS, seed), seed, stop, || player(first), || player(second))
}
