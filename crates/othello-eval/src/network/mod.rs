//! The network evaluation: in the family of NNUE, with pattern configurations for its inputs.
//!
//! Each configuration of each shape has a vector, in place of the one weight that it has in the
//! patterns. A position picks 83 of them ([`inputs`]) and adds them up region by region.
//! The sum over the whole board goes through an activation, and so does the sum of what is seen
//! from each corner, which lets neighbouring shapes act together. The four corners are then added,
//! so every image of a board has the same value. A small [`head`] for the phase of the game reads
//! the result. All of it is in integers, so every kernel gives the same values.

mod architecture;
mod embeddings;
mod file;
pub mod head;
pub mod inputs;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod simd;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::{Arc, LazyLock};

use plywood_game::{Evaluator, Score};
use plywood_machine::{Path, Portable};
use plywood_othello::kernel::Kernel;
use plywood_othello::{Board, Othello, with_kernel};

use crate::shapes::Configurations;
use crate::{DISC, Sigmas, discs};
pub use architecture::{Architecture, MAX_FACTOR};
use embeddings::Embeddings;
pub use file::Parameters;
use head::Head;
use inputs::{REGION_OF_INPUT, REGIONS, VIEWS};

/// The numbers in a vector.
pub const WIDTH: usize = 64;
/// The numbers in half of one, and in its activation.
pub const HALF: usize = WIDTH / 2;

/// The weights of the network evaluation.
///
/// ```
/// use plywood_othello::Board;
/// use plywood_othello_eval::Network;
///
/// assert!(Network::builtin().discs(Board::START).abs() < 4.0);
/// ```
pub struct Network {
    architecture: Architecture,
    table: Embeddings,
    heads: Vec<Head>,
    sigmas: Sigmas,
    checksum: u32,
}

impl Network {
    /// The network that ships with Plywood, which it learnt from its own games.
    pub fn builtin() -> Arc<Network> {
        static BUILTIN: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Arc::new(
                Network::from_bytes(plywood_othello_network::FILE).expect("the built-in network"),
            )
        });
        Arc::clone(&BUILTIN)
    }

    /// The expected final margin of the side to move.
    pub fn discs(&self, board: Board) -> f64 {
        discs(self.evaluate(&Othello, &board))
    }

    /// The CRC-32 of its tensors, which tells it from other networks.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// The slots whose vectors `board` adds up, as the file numbers them.
    pub fn slots(board: Board) -> [u32; inputs::INPUTS] {
        static IMAGES: LazyLock<Vec<u32>> = LazyLock::new(inputs::mirror_images);
        let slots = with_kernel!(Path::best(), |kernel| inputs::slots(
            kernel,
            &Configurations::of(board),
            board
        ));
        slots.map(|slot| slot.min(IMAGES[slot as usize]))
    }

    /// How many slots there are.
    pub const SLOTS: usize = inputs::SLOTS;

    /// For each corner, which of a board's [`slots`](Self::slots) it sees.
    pub fn corner_views() -> [[bool; inputs::INPUTS]; 4] {
        VIEWS.map(|regions| REGION_OF_INPUT.map(|region| regions.contains(&region)))
    }

    /// The mover's value in the engine's units: even, and within ±[`SURE_WIN`](crate::SURE_WIN).
    #[inline(always)]
    pub fn value(
        &self,
        kernel: impl Kernel,
        configurations: &Configurations,
        board: Board,
    ) -> Score {
        #[cfg(target_arch = "x86_64")]
        let value = simd::x86::value(kernel, self, configurations, board);
        #[cfg(target_arch = "aarch64")]
        let value = simd::neon::value(kernel, self, configurations, board);
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        let (value, _) = (None, kernel);
        value.unwrap_or_else(|| self.plain_value(configurations, board))
    }

    /// How far deep values stray from shallow ones.
    #[inline(always)]
    pub fn sigmas(&self) -> &Sigmas {
        &self.sigmas
    }

    /// The value on any processor.
    fn plain_value(&self, configurations: &Configurations, board: Board) -> Score {
        let mut regions = [[0; WIDTH]; REGIONS];
        for (slot, region) in
            inputs::slots(Portable, configurations, board).into_iter().zip(REGION_OF_INPUT)
        {
            regions[region] = add(regions[region], self.table.get(slot as usize));
        }
        let whole = regions.into_iter().fold([0; WIDTH], add);
        let view = |members: [usize; 4]| {
            members.map(|region| regions[region]).into_iter().fold([0; WIDTH], add)
        };
        let activate = |sum: [i16; WIDTH]| -> [i16; HALF] {
            std::array::from_fn(|index| self.architecture.activate(sum[index], sum[index + HALF]))
        };
        let corners = VIEWS.map(view).map(activate).into_iter().fold([0; HALF], add);
        let features = bytemuck::must_cast([activate(whole), corners]);
        self.heads[self.architecture.head(board.empties())].value(&whole, &features)
    }
}

fn add<const N: usize>(one: [i16; N], other: [i16; N]) -> [i16; N] {
    std::array::from_fn(|index| one[index].wrapping_add(other[index]))
}

impl Evaluator<Othello> for Network {
    fn evaluate(&self, _: &Othello, board: &Board) -> Score {
        with_kernel!(Path::best(), |kernel| self.value(kernel, &Configurations::of(*board), *board))
    }

    fn units_per_point(&self) -> Score {
        DISC
    }

    fn counts_points(&self) -> bool {
        true
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Network").field("checksum", &self.checksum).finish_non_exhaustive()
    }
}
