//! A vector for each slot, at a byte a number.

use plywood_machine::HugeBuffer;

use super::inputs::SLOTS;
use super::{HALF, WIDTH};

/// Each word is a number of the first half, plus 256 times its partner in the second. That fits
/// unless the partner is -128. Words can be added as they are, and told apart afterwards.
pub type Packed = [i16; HALF];

pub struct Embeddings(HugeBuffer<Packed>);

impl Embeddings {
    pub fn zeros() -> Self {
        Self(HugeBuffer::zeroed(SLOTS))
    }

    /// Gives `vector` to a slot and to its mirror image.
    pub fn set(&mut self, slot: usize, image: usize, vector: &[i8; WIDTH]) {
        let word = |index: usize| i16::from(vector[index]) + 256 * i16::from(vector[index + HALF]);
        let packed = std::array::from_fn(word);
        self.0[slot] = packed;
        self.0[image] = packed;
    }

    #[inline(always)]
    pub fn get(&self, slot: usize) -> [i16; WIDTH] {
        let mut vector = [0; WIDTH];
        for (index, word) in self.0[slot].into_iter().enumerate() {
            vector[index] = (word as i8).into();
            vector[index + HALF] = (word - vector[index]) >> 8;
        }
        vector
    }

    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    #[inline(always)]
    pub fn vectors(&self) -> &[Packed; SLOTS] {
        self.0.first_chunk().expect("there is a vector for each slot")
    }
}
