//! Where a shape can lie on the board, and where its configurations lie in a table.
//!
//! A *configuration* is a number with a digit for each square of a shape. The base is odd and the
//! digits are balanced around 0, so a configuration is an offset from the shape's centre slot.

use std::ops::Range;

use plywood_othello::{Bitboard, Square};

const MAX_SQUARES: usize = 10;

/// A shape somewhere on the board.
#[derive(Clone, Copy)]
pub struct Placement {
    /// The square of each digit of a configuration, the least first.
    pub squares: [Square; MAX_SQUARES],
    pub size: usize,
    /// How many states a square has.
    pub base: usize,
    /// The slot of the configuration 0 in a table of weights.
    pub centre: usize,
}

/// All the distinct images of `shapes`, whose slots follow each other from `first_slot`.
pub const fn place<const N: usize>(
    shapes: &[&str],
    base: usize,
    mut first_slot: usize,
) -> [Placement; N] {
    let mut layout = [Placement::parse(shapes[0], base, 0); N];
    let mut placed = 0;
    let mut shape = 0;
    while shape < shapes.len() {
        let original = Placement::parse(shapes[shape], base, first_slot);
        let first = placed;
        let mut symmetry = 0;
        while symmetry < Bitboard::SYMMETRIES {
            let image = original.transform(symmetry);
            let mut earlier = first;
            while earlier < placed && layout[earlier].set().0 != image.set().0 {
                earlier += 1;
            }
            if earlier == placed {
                layout[placed] = image;
                placed += 1;
            }
            symmetry += 1;
        }
        first_slot = original.slots().end;
        shape += 1;
    }
    assert!(placed == N);
    layout
}

/// The placements of each shape in turn.
pub fn by_shape(layout: &[Placement]) -> impl Iterator<Item = &[Placement]> {
    layout.chunk_by(|one, next| one.centre == next.centre)
}

/// For each row of the board and each set of its squares, the configuration of each placement in
/// which those squares have the digit 1. Adding eight of these takes no branch, where a loop over
/// the squares would be mispredicted.
#[repr(align(64))]
pub struct RowTables<const N: usize>(pub [[[i16; N]; 256]; 8]);

impl<const N: usize> RowTables<N> {
    pub const fn new(layout: &[Placement; N]) -> Self {
        let mut rows = [[[0; N]; 256]; 8];
        let mut lane = 0;
        while lane < N {
            let mut digit = 0;
            while digit < layout[lane].size {
                let square = layout[lane].squares[digit];
                let bit = 1 << square.column();
                let value = layout[lane].base.pow(digit as u32) as i16;
                let mut set = bit;
                while set < 256 {
                    rows[square.row()][set][lane] += value;
                    set = (set + 1) | bit;
                }
                digit += 1;
            }
            lane += 1;
        }
        Self(rows)
    }
}

impl Placement {
    const fn parse(shape: &str, base: usize, first_slot: usize) -> Self {
        let text = shape.as_bytes();
        let size = shape.len().div_ceil(3);
        let mut squares = [Square::from_low_bits(0); MAX_SQUARES];
        let mut digit = 0;
        while digit < size {
            let column = text[3 * digit] - b'a';
            let row = text[3 * digit + 1] - b'1';
            squares[digit] = Square::at(column as usize, row as usize).unwrap();
            digit += 1;
        }
        Self { squares, size, base, centre: first_slot + base.pow(size as u32) / 2 }
    }

    /// The slots of all the shape's configurations.
    pub const fn slots(&self) -> Range<usize> {
        let reach = self.base.pow(self.size as u32) / 2;
        self.centre - reach..self.centre + reach + 1
    }

    const fn transform(mut self, symmetry: usize) -> Self {
        let mut digit = 0;
        while digit < self.size {
            self.squares[digit] = self.squares[digit].transform(symmetry);
            digit += 1;
        }
        self
    }

    const fn set(&self) -> Bitboard {
        let mut set = 0;
        let mut digit = 0;
        while digit < self.size {
            set |= self.squares[digit].bit().0;
            digit += 1;
        }
        Bitboard(set)
    }

    /// For each configuration from the least, how far from the least is its mirror image, under
    /// the symmetry that maps the shape onto itself. Without one, each is its own image.
    pub fn mirror_images(&self) -> Vec<u32> {
        let mut images = (1..Bitboard::SYMMETRIES).map(|symmetry| self.transform(symmetry));
        let mirror = images.find(|image| image.set() == self.set()).unwrap_or(*self);
        let base = self.base as u32;
        let mut offsets = vec![0];
        for square in &mirror.squares[..self.size] {
            let place = self.squares.iter().position(|own| own == square).expect("the same set");
            let value = base.pow(place as u32);
            let with_digit = |digit| offsets.iter().map(move |low| low + digit * value);
            offsets = (0..base).flat_map(with_digit).collect();
        }
        offsets
    }
}

/// Which weight each slot holds. A configuration shares its weight with its mirror image.
pub struct Folding {
    /// The number of each slot's weight.
    pub weight_of_slot: Vec<u32>,
    /// How many distinct weights there are.
    pub weights: usize,
}

impl Folding {
    pub(super) fn new(layout: &[Placement], slots: usize) -> Self {
        let mut folding = Self { weight_of_slot: vec![0; slots], weights: 0 };
        for shape in by_shape(layout).map(|placements| placements[0]) {
            let slots = &mut folding.weight_of_slot[shape.slots()];
            for (slot, image) in shape.mirror_images().into_iter().enumerate() {
                if (image as usize) < slot {
                    slots[slot] = slots[image as usize];
                } else {
                    slots[slot] = folding.weights as u32;
                    folding.weights += 1;
                }
            }
        }
        folding
    }
}
