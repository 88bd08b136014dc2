//! A residual network as the policy of a search.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, PoisonError};

use plywood_game::{Planes, Rng, cell_image, mix};
use plywood_machine::Path;
use plywood_resnet::{Inference, Network, Prediction};
use rustc_hash::FxBuildHasher;

use super::{Leaf, Policy, Trace};

/// Some seconds of predictions, in at most 50 MB.
const CACHE_ENTRIES: usize = 1 << 14;

/// A prediction and the key of its planes.
type CacheEntry = Mutex<Option<(u64, Prediction)>>;

/// Predicts with a network, in any game that has its planes.
///
/// Each position is shown in one of its images, so that the network's errors differ from leaf to leaf
/// and from game to game. That depends on the planes and the seed alone, and so the cache, which all
/// clones share, changes the speed of a search and never its result.
#[derive(Clone, derive_more::Debug)]
#[debug("NetworkPolicy")]
pub struct NetworkPolicy {
    inference: Inference,
    cache: Arc<[CacheEntry]>,
    seed: u64,
}

impl NetworkPolicy {
    /// The `network` must have been read for the game that is searched.
    pub fn new(network: Arc<Network>) -> Self {
        let cache = (0..CACHE_ENTRIES).map(|_| Mutex::default()).collect();
        Self { inference: Inference::new(network, Path::best()), cache, seed: 0 }
    }

    fn infer<G: Planes>(&mut self, game: &G, planes: &[f32], symmetry: usize) -> Prediction {
        let area = game.area();
        let images = Vec::from_iter((0..area).map(|it| cell_image(game.shape(), symmetry, it)));
        let mut shown = vec![0.0; planes.len()];
        for (shown, plane) in shown.chunks_mut(area).zip(planes.chunks(area)) {
            images.iter().zip(plane).for_each(|(&image, &number)| shown[image] = number);
        }
        let prediction = self.inference.predict(&shown, game.shape());
        let ownership = images.iter().map(|&it| prediction.ownership[it]).collect();
        let logits = images.into_iter().chain([area]).map(|it| prediction.logits[it]).collect();
        Prediction { logits, ownership, ..prediction }
    }
}

impl<G: Planes> Policy<G> for NetworkPolicy {
    fn simulate(&mut self, leaf: Leaf<G>, _: Option<&mut Trace>, rng: &mut Rng) -> f32 {
        self.predict(leaf, rng).win_rate
    }

    fn predict(&mut self, leaf: Leaf<G>, _: &mut Rng) -> Prediction {
        let game = leaf.game;
        let mut planes = vec![0.0; G::PLANES * game.area()];
        game.encode(leaf.state, leaf.history, leaf.moves, &mut planes);
        let bytes: &[u8] = bytemuck::cast_slice(&planes);
        let key = mix(FxBuildHasher.hash_one((bytes, game.shape())) ^ self.seed);
        let cache = Arc::clone(&self.cache);
        let entry =
            || cache[key as usize % CACHE_ENTRIES].lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = entry().as_ref().filter(|(known, _)| *known == key) {
            return known.clone();
        }
        let prediction = self.infer(game, &planes, (key >> 32) as usize % game.symmetries());
        *entry() = Some((key, prediction.clone()));
        prediction
    }

    fn new_game(&mut self, seed: u64) {
        self.seed = mix(seed);
    }
}
