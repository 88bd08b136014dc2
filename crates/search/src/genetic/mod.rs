//! A genetic optimiser.
//!
//! A population starts at random. In each generation every genome is given a fitness; the best
//! few pass on unchanged, and the other places go to children, whose parents win tournaments of
//! fitness and whose genes are crossed and mutated.
//!
//! ```
//! use plywood_game::Rng;
//! use plywood_search::genetic::{Breeding, Evolution, Species};
//! use rand::Rng as _;
//!
//! struct Words;
//!
//! impl Species for Words {
//!     type Genome = u32;
//!
//!     fn random(&self, rng: &mut Rng) -> u32 {
//!         rng.random()
//!     }
//!
//!     fn cross(&self, mother: &u32, father: &u32, rng: &mut Rng) -> u32 {
//!         mother ^ ((mother ^ father) & rng.random::<u32>())
//!     }
//!
//!     fn mutate(&self, word: &mut u32, rng: &mut Rng) {
//!         *word ^= 1 << rng.random_range(0..32);
//!     }
//! }
//!
//! let mut evolution = Evolution::new(&Words, Breeding::default(), 1);
//! while !evolution.population().contains(&u32::MAX) {
//!     let ones: Vec<_> = evolution.population().iter().map(|it| it.count_ones().into()).collect();
//!     evolution.advance(&Words, &ones);
//! }
//! ```

mod evolution;
mod lines;
mod player;

pub use evolution::{Breeding, Evolution, Species};
pub use player::{GeneticOptions, GeneticPlayer};
