//! The sums of a convolution, written once for every set of instructions. [`Portable`] is the safe twin.

#![allow(unsafe_code, reason = "vector instructions")]

use bytemuck::{Pod, Zeroable, must_cast};
use plywood_machine::{Path, Portable};

use crate::convolution::{Image, Quads, TILE};

/// The most cells whose sums any kernel keeps in registers.
pub const MAX_CELLS_AT_ONCE: usize = 9;

/// The instructions of one processor. A value of the type proves that this one has them.
trait Simd: Copy {
    /// An `i32` for each channel of a tile.
    type Sums: Pod;

    /// Adds to each sum the dot product of its four `weights` and the four bytes of `inputs`.
    fn accumulate(self, sums: Self::Sums, weights: &Quads, inputs: u32) -> Self::Sums;
}

/// Fills the sums of `image`.
pub fn convolve(path: Path, weights: &[Quads], image: &mut Image) {
    #[cfg(target_arch = "x86_64")]
    let is_done = x86::convolve(path, weights, image);
    #[cfg(target_arch = "aarch64")]
    let (is_done, _) = (neon::convolve(weights, image), path);
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let (is_done, _) = (false, path);
    if !is_done {
        sum::<_, 1, 1>(Portable, weights, image);
    }
}

/// Works on so many `CELLS` and `TILES` at once, so that each load serves several sums.
#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "the loops index several arrays, and are unrolled")]
fn sum<S: Simd, const CELLS: usize, const TILES: usize>(
    simd: S,
    weights: &[Quads],
    image: &mut Image,
) {
    let steps = 3 * image.width / 4;
    let corners = &image.corners[..image.cells().next_multiple_of(CELLS)];
    for (group, weights) in weights.chunks_exact(TILES * 3 * steps).enumerate() {
        let outputs = image.sums.chunks_exact_mut(CELLS * image.width);
        for (corners, outputs) in corners.as_chunks::<CELLS>().0.iter().zip(outputs) {
            let mut sums = [[S::Sums::zeroed(); TILES]; CELLS];
            for row in 0..3 {
                let mut inputs = [&image.words[..steps]; CELLS];
                for cell in 0..CELLS {
                    inputs[cell] = &image.words[corners[cell] + row * image.stride..][..steps];
                }
                let mut tiles = [&weights[..steps]; TILES];
                for tile in 0..TILES {
                    tiles[tile] = &weights[(3 * tile + row) * steps..][..steps];
                }
                for step in 0..steps {
                    for cell in 0..CELLS {
                        for tile in 0..TILES {
                            let sums = &mut sums[cell][tile];
                            *sums = simd.accumulate(*sums, &tiles[tile][step], inputs[cell][step]);
                        }
                    }
                }
            }
            for cell in 0..CELLS {
                let outputs = &mut outputs[cell * image.width + group * TILES * TILE..];
                for tile in 0..TILES {
                    outputs.as_chunks_mut::<TILE>().0[tile] = must_cast(sums[cell][tile]);
                }
            }
        }
    }
}

impl Simd for Portable {
    type Sums = [i32; TILE];

    #[inline(always)]
    fn accumulate(self, mut sums: Self::Sums, weights: &Quads, inputs: u32) -> Self::Sums {
        for (sum, weights) in sums.iter_mut().zip(weights.0) {
            for (weight, input) in weights.into_iter().zip(inputs.to_ne_bytes()) {
                *sum += i32::from(weight) * i32::from(input);
            }
        }
        sums
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use plywood_machine::{Avx2, Avx512Vnni};

    use super::*;

    /// Does the work, unless `path` has neither set of instructions.
    pub fn convolve(path: Path, weights: &[Quads], image: &mut Image) -> bool {
        let wide = Avx512Vnni::detect().filter(|_| matches!(path, Path::Avx512(_)));
        match (wide, path.avx2()) {
            // SAFETY: the token proves that the processor has these instructions.
            (Some(token), _) => unsafe { on_vnni(token, weights, image) },
            // SAFETY: so does this one.
            (None, Some(token)) => unsafe { on_avx2(token, weights, image) },
            (None, None) => return false,
        }
        true
    }

    #[target_feature(enable = "avx512f,avx512vnni")]
    fn on_vnni(token: Avx512Vnni, weights: &[Quads], image: &mut Image) {
        sum::<_, MAX_CELLS_AT_ONCE, 2>(token, weights, image);
    }

    #[target_feature(enable = "avx2")]
    fn on_avx2(token: Avx2, weights: &[Quads], image: &mut Image) {
        sum::<_, 5, 1>(token, weights, image);
    }

    impl Simd for Avx512Vnni {
        type Sums = __m512i;

        #[inline(always)]
        fn accumulate(self, sums: __m512i, weights: &Quads, inputs: u32) -> __m512i {
            // SAFETY: `self` proves that the processor has these instructions.
            unsafe {
                _mm512_dpbusd_epi32(sums, _mm512_set1_epi32(inputs as i32), must_cast(*weights))
            }
        }
    }

    impl Simd for Avx2 {
        type Sums = [__m256i; 2];

        #[inline(always)]
        fn accumulate(self, mut sums: Self::Sums, weights: &Quads, inputs: u32) -> Self::Sums {
            for (sums, weights) in sums.iter_mut().zip(must_cast::<_, Self::Sums>(*weights)) {
                // SAFETY: `self` proves that the processor has these instructions.
                *sums = unsafe {
                    let pairs = _mm256_maddubs_epi16(_mm256_set1_epi32(inputs as i32), weights);
                    _mm256_add_epi32(*sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
                };
            }
            sums
        }
    }
}

#[cfg(target_arch = "aarch64")]
mod neon {
    use std::arch::aarch64::*;
    use std::arch::{asm, is_aarch64_feature_detected};

    use super::*;

    /// Proof that the processor has NEON's dot products, as nearly all since 2018 have.
    #[derive(Clone, Copy)]
    struct DotProducts;

    /// Does the work, unless the processor lacks the instruction.
    pub fn convolve(weights: &[Quads], image: &mut Image) -> bool {
        let has_it = is_aarch64_feature_detected!("dotprod");
        if has_it {
            // SAFETY: the processor has just been found to have the instruction.
            unsafe { on_neon(weights, image) };
        }
        has_it
    }

    #[target_feature(enable = "dotprod")]
    fn on_neon(weights: &[Quads], image: &mut Image) {
        sum::<_, 5, 1>(DotProducts, weights, image);
    }

    /// Its intrinsic is not yet stable. Inputs have seven bits, so they may be taken as signed.
    #[inline]
    #[target_feature(enable = "dotprod")]
    fn sdot(mut sums: int32x4_t, weights: int32x4_t, inputs: u32) -> int32x4_t {
        // SAFETY: the instruction only reads and writes these registers.
        unsafe {
            asm!(
                "sdot {:v}.4s, {:v}.16b, {:v}.16b",
                inout(vreg) sums,
                in(vreg) weights,
                in(vreg) vdupq_n_u32(inputs),
                options(pure, nomem, nostack),
            );
        }
        sums
    }

    impl Simd for DotProducts {
        type Sums = [int32x4_t; 4];

        #[inline(always)]
        fn accumulate(self, mut sums: Self::Sums, weights: &Quads, inputs: u32) -> Self::Sums {
            for (sums, weights) in sums.iter_mut().zip(must_cast::<_, Self::Sums>(*weights)) {
                // SAFETY: `self` proves that the processor has the instruction.
                *sums = unsafe { sdot(*sums, weights, inputs) };
            }
            sums
        }
    }
}
