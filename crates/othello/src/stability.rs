//! Discs that can never be turned over.
//!
//! A disc is safe along a line if the line is full, or if one of its two neighbours there is off
//! the board or a stable disc of its own colour. It is stable if it is safe along all four lines,
//! so stability spreads from the corners and the full lines until nothing more is added.

use crate::bitboard::{COLUMN_A, COLUMN_H};

const ROW_1: u64 = 0xff;
const ROW_8: u64 = ROW_1 << 56;
const RIM: u64 = ROW_1 | ROW_8 | COLUMN_A | COLUMN_H;

#[inline(always)]
pub(crate) fn stable(own: u64, occupied: u64) -> u64 {
    let row = full_rows(occupied) | COLUMN_A | COLUMN_H;
    let column = full_columns(occupied) | ROW_1 | ROW_8;
    let falling = full_diagonals::<9>(occupied, COLUMN_A, COLUMN_H) | RIM;
    let rising = full_diagonals::<7>(occupied, COLUMN_H, COLUMN_A) | RIM;
    // A step that wraps round the board lands on the rim, which is safe along that line anyway.
    let beside = |discs: u64, step: u32| discs << step | discs >> step;
    let mut stable = own & row & column & falling & rising | runs_from_corners(own);
    loop {
        let grown = own
            & (row | beside(stable, 1))
            & (column | beside(stable, 8))
            & (falling | beside(stable, 9))
            & (rising | beside(stable, 7));
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

/// Spreading would reach these too, but only a square at a time.
#[inline(always)]
fn runs_from_corners(own: u64) -> u64 {
    const FIRST_SQUARES: u64 = 1 | 1 << 56;
    let rows = own & (ROW_1 | ROW_8);
    let inner = rows & !COLUMN_H;
    // A carry runs through the discs from column a.
    let rightwards = inner & !inner.wrapping_add(FIRST_SQUARES);
    let corners = rows & (COLUMN_A | COLUMN_H);
    let [mut leftwards, mut up, mut down] = [rows & COLUMN_H, corners, corners];
    let [mut left_open, mut up_open, mut down_open] = [inner, own, own];
    for step in [1, 2, 4] {
        leftwards |= leftwards >> step & left_open;
        up |= up << (8 * step) & up_open;
        down |= down >> (8 * step) & down_open;
        left_open &= left_open >> step;
        up_open &= up_open << (8 * step);
        down_open &= down_open >> (8 * step);
    }
    rightwards | leftwards | up | down
}

#[inline(always)]
fn full_rows(occupied: u64) -> u64 {
    let runs = occupied & occupied >> 1;
    let runs = runs & runs >> 2;
    (runs & runs >> 4 & COLUMN_A) * ROW_1
}

#[inline(always)]
fn full_columns(occupied: u64) -> u64 {
    let runs = occupied & occupied.rotate_left(8);
    let runs = runs & runs.rotate_left(16);
    runs & runs.rotate_left(32)
}

/// Spreads the empty squares along the diagonals of `STEP`; what they do not reach is full.
/// A step up wraps round into the column `wrap_up`, and a step down into `wrap_down`.
#[inline(always)]
fn full_diagonals<const STEP: u32>(occupied: u64, wrap_up: u64, wrap_down: u64) -> u64 {
    let (mut up, mut down) = (!occupied, !occupied);
    let (mut up_open, mut down_open) = (!wrap_up, !wrap_down);
    for distance in [STEP, 2 * STEP, 4 * STEP] {
        up |= up << distance & up_open;
        down |= down >> distance & down_open;
        up_open &= up_open << distance;
        down_open &= down_open >> distance;
    }
    !(up | down)
}
