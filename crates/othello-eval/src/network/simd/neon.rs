//! NEON, which every 64-bit Arm processor has.

use std::arch::aarch64::*;

use bytemuck::must_cast;
use plywood_game::Score;
use plywood_othello::Board;
use plywood_othello::kernel::Kernel;

use super::{Simd, Vector, forward};
use crate::network::inputs::{self, SLOTS};
use crate::network::{Network, WIDTH};
use crate::shapes::Configurations;

#[derive(Clone, Copy)]
struct Neon;

/// The value, which here there always is.
#[inline(always)]
pub fn value(
    kernel: impl Kernel,
    network: &Network,
    configurations: &Configurations,
    board: Board,
) -> Option<Score> {
    Some(on_neon(kernel, network, configurations, board))
}

#[inline(never)]
fn on_neon(
    kernel: impl Kernel,
    network: &Network,
    configurations: &Configurations,
    board: Board,
) -> Score {
    let slots = inputs::slots(kernel, configurations, board).map(|slot| slot.min(SLOTS as u32 - 1));
    // SAFETY: each slot has just been limited to the table.
    unsafe { forward(Neon, network, &slots, board.empties()) }
}

impl Simd for Neon {
    type Words = [int16x8_t; 4];
    type Products = int32x4_t;

    lanewise! {
        add = vaddq_s16,
        subtract = vsubq_s16,
        min = vminq_s16,
        max = vmaxq_s16,
        multiply = vmulq_s16,
        multiply_fractions = vqrdmulhq_s16,
    }

    #[inline(always)]
    fn dot(self, weights: &[i16; WIDTH], inputs: Vector<Self>) -> int32x4_t {
        let weights: [int16x8_t; 8] = must_cast(*weights);
        let mut sum = must_cast([0; 4]);
        for (weights, &inputs) in weights.into_iter().zip(inputs.as_flattened()) {
            // SAFETY: NEON is a part of this architecture.
            sum = unsafe {
                let lows = vmlal_s16(sum, vget_low_s16(weights), vget_low_s16(inputs));
                vmlal_high_s16(lows, weights, inputs)
            };
        }
        sum
    }

    #[inline(always)]
    fn totals(self, [a, b, c, d, e, f, g, h]: [int32x4_t; 8]) -> [i32; 8] {
        // SAFETY: NEON is a part of this architecture.
        must_cast(unsafe {
            [
                vpaddq_s32(vpaddq_s32(a, b), vpaddq_s32(c, d)),
                vpaddq_s32(vpaddq_s32(e, f), vpaddq_s32(g, h)),
            ]
        })
    }
}
