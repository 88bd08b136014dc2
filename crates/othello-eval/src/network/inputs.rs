//! Which vectors a position adds up, and in which regions of the board.

use std::ops::Range;

use plywood_othello::kernel::Kernel;
use plywood_othello::{Bitboard, Board, Square};

use crate::shapes::placement::{Placement, RowTables, by_shape, place};
use crate::shapes::{Configurations, LAYOUT, MARGIN, PLACEMENTS};

/// Shapes that show who may play where, which no shape of discs is large enough to see. A square
/// has a disc (0), or is open to neither side (1), the mover (2), the opponent (3) or both (4).
const ACCESS_SHAPES: [&str; 4] =
    ["a1 b1 c1 a2 b2 a3", "b1 c1 d1 e1 f1 g1", "c1 d1 e1 f1 d2 e2", "b2 c2 d2 e2 f2 g2"];
const ACCESS_PLACEMENTS: usize = 16;
const ACCESS_LAYOUT: [Placement; ACCESS_PLACEMENTS] =
    place(&ACCESS_SHAPES, 5, LAYOUT[PLACEMENTS - 1].slots().end);
pub(super) static ACCESS_ROWS: RowTables<ACCESS_PLACEMENTS> = RowTables::new(&ACCESS_LAYOUT);

/// The empties, the mover's moves and the opponent's, each from 0 to 64.
const COUNTS: usize = 3;
/// The slots of each count.
pub const COUNT_VALUES: usize = 65;
pub(super) const FIRST_COUNT_INPUT: usize = PLACEMENTS + ACCESS_PLACEMENTS;
/// The slots of the number of empties come first, from 0 up.
pub const FIRST_COUNT_SLOT: usize = ACCESS_LAYOUT[ACCESS_PLACEMENTS - 1].slots().end - MARGIN;

/// How many vectors a position adds up, and how many there are to pick from.
pub const INPUTS: usize = FIRST_COUNT_INPUT + COUNTS;
/// How many vectors a network has.
pub const SLOTS: usize = FIRST_COUNT_SLOT + COUNTS * COUNT_VALUES;

/// For each placement, the slot of the configuration 0.
pub(super) const ORIGINS: [u32; FIRST_COUNT_INPUT] = {
    let mut origins = [0; FIRST_COUNT_INPUT];
    let mut input = 0;
    while input < FIRST_COUNT_INPUT {
        let slot = match input.checked_sub(PLACEMENTS) {
            None => LAYOUT[input].centre,
            Some(lane) => ACCESS_LAYOUT[lane].slots().start,
        };
        origins[input] = (slot - MARGIN) as u32;
        input += 1;
    }
    origins
};

/// For each placement, its first slot, the base of its digits, and their squares from the least.
pub fn placements() -> impl Iterator<Item = (usize, usize, &'static [Square])> {
    shapes().flatten().map(|it| (it.slots().start - MARGIN, it.base, &it.squares[..it.size]))
}

/// The slot of each input: the placements of discs, those of access, and the counts.
#[inline(always)]
pub fn slots(kernel: impl Kernel, configurations: &Configurations, board: Board) -> [u32; INPUTS] {
    #[cfg(target_arch = "x86_64")]
    if let Some(token) = kernel.avx2() {
        return super::simd::x86::slots(token, configurations, board);
    }
    let own = kernel.moves(board);
    let theirs = kernel.moves(board.pass());
    let mut access = [0; ACCESS_PLACEMENTS];
    for (squares, digit) in [(board.empty(), 1), (own, 1), (theirs, 2)] {
        for (row, set) in ACCESS_ROWS.0.iter().zip(squares.0.to_le_bytes()) {
            for (configuration, value) in access.iter_mut().zip(row[usize::from(set)]) {
                *configuration += digit * value;
            }
        }
    }
    let mut slots = [0; INPUTS];
    for (input, &number) in configurations.numbers().iter().chain(&access).enumerate() {
        slots[input] = ORIGINS[input].wrapping_add_signed(number.into());
    }
    slots[FIRST_COUNT_INPUT..].copy_from_slice(&count_slots([board.empty(), own, theirs]));
    slots
}

/// The slots for the empty squares, the mover's moves and the opponent's.
#[inline(always)]
pub(super) fn count_slots(sets: [Bitboard; COUNTS]) -> [u32; COUNTS] {
    let mut slots = [0; COUNTS];
    for (index, slot) in slots.iter_mut().enumerate() {
        *slot = (FIRST_COUNT_SLOT + index * COUNT_VALUES) as u32 + sets[index].count();
    }
    slots
}

/// The regions go round the board from a1: a corner, a side, the next corner, and so on. The last
/// is the whole board, which has the counts.
pub const REGIONS: usize = 9;
const WHOLE_BOARD: usize = REGIONS - 1;

/// What is seen from each corner: its own region, the sides that meet there, and the counts.
pub const VIEWS: [[usize; 4]; 4] = [
    [7, 0, 1, WHOLE_BOARD],
    [1, 2, 3, WHOLE_BOARD],
    [3, 4, 5, WHOLE_BOARD],
    [5, 6, 7, WHOLE_BOARD],
];

/// The region whose sum each input goes to.
pub const REGION_OF_INPUT: [usize; INPUTS] = {
    let mut regions = [WHOLE_BOARD; INPUTS];
    let mut input = 0;
    while input < FIRST_COUNT_INPUT {
        regions[input] = region(match input.checked_sub(PLACEMENTS) {
            None => &LAYOUT[input],
            Some(lane) => &ACCESS_LAYOUT[lane],
        });
        input += 1;
    }
    regions
};

/// The direction in which the placement's centre of gravity lies from the middle of the board.
const fn region(placement: &Placement) -> usize {
    let mut right = 0;
    let mut down = 0;
    let mut digit = 0;
    while digit < placement.size {
        right += 2 * placement.squares[digit].column() as i32 - 7;
        down += 2 * placement.squares[digit].row() as i32 - 7;
        digit += 1;
    }
    match (right, down) {
        (..0, ..0) => 0,
        (0, ..0) => 1,
        (1.., ..0) => 2,
        (1.., 0) => 3,
        (1.., 1..) => 4,
        (0, 1..) => 5,
        (..0, 1..) => 6,
        (..0, 0) => 7,
        (0, 0) => WHOLE_BOARD,
    }
}

/// Some inputs, and the slots that they alone pick from: those of one shape, or of the counts.
pub struct Family {
    /// Their places among the inputs.
    pub inputs: Range<usize>,
    /// The slots that they pick from.
    pub slots: Range<usize>,
}

/// One for each shape and each count.
pub fn families() -> Vec<Family> {
    let mut first = 0;
    let shape = |placements: &[Placement]| {
        let Range { start, end } = placements[0].slots();
        first += placements.len();
        Family { inputs: first - placements.len()..first, slots: start - MARGIN..end - MARGIN }
    };
    let counts = Family { inputs: FIRST_COUNT_INPUT..INPUTS, slots: FIRST_COUNT_SLOT..SLOTS };
    shapes().map(shape).chain([counts]).collect()
}

/// For each slot, that of its mirror image. The two share a vector.
pub fn mirror_images() -> Vec<u32> {
    let mut images = Vec::with_capacity(SLOTS);
    for placements in shapes() {
        let start = images.len() as u32;
        images.extend(placements[0].mirror_images().iter().map(|image| start + image));
    }
    images.extend(FIRST_COUNT_SLOT as u32..SLOTS as u32);
    images
}

fn shapes() -> impl Iterator<Item = &'static [Placement]> {
    by_shape(&LAYOUT).chain(by_shape(&ACCESS_LAYOUT))
}
