//! A vector for each slot, at a byte a number.

use plywood_machine::HugeBuffer;

use super::WIDTH;
use super::inputs::SLOTS;

const WORDS: usize = WIDTH / 2;
/// What is added to each number of a vector, so that none is negative.
pub const OFFSET: i16 = 128;

/// The first half of a vector is in the low bytes, and the second half in the high ones.
pub type Packed = [u16; WORDS];

pub struct Embeddings(HugeBuffer<Packed>);

impl Embeddings {
    pub fn zeros() -> Self {
        let mut vectors = HugeBuffer::zeroed(SLOTS);
        vectors.fill(pack(&[0; WIDTH]));
        Self(vectors)
    }

    /// Gives `vector` to a slot and to its mirror image.
    pub fn set(&mut self, slot: usize, image: usize, vector: &[i8; WIDTH]) {
        let packed = pack(vector);
        self.0[slot] = packed;
        self.0[image] = packed;
    }

    #[inline(always)]
    pub fn get(&self, slot: usize) -> [i16; WIDTH] {
        let mut vector = [0; WIDTH];
        for (index, word) in self.0[slot].into_iter().enumerate() {
            vector[index] = (word & 0xff) as i16 - OFFSET;
            vector[index + WORDS] = (word >> 8) as i16 - OFFSET;
        }
        vector
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn vectors(&self) -> &[Packed; SLOTS] {
        self.0.first_chunk().expect("there is a vector for each slot")
    }
}

fn pack(vector: &[i8; WIDTH]) -> Packed {
    let byte = |index: usize| (i16::from(vector[index]) + OFFSET) as u16;
    std::array::from_fn(|word| byte(word) | byte(word + WORDS) << 8)
}
