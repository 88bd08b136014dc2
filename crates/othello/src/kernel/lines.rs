//! Tables for flipping one line of the board, once it has been gathered into a byte.

use plywood_game::Score;

/// What a move at one place in a line does.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// By the opponent's discs: the first square on either side that is not one of them.
    stops: [u8; 256],
    /// By the mover's discs: the squares between the move and the nearest on either side.
    between: [u8; 256],
    /// How many squares `between` has.
    count: [u8; 256],
}

impl Place {
    /// The discs that turn over.
    #[inline(always)]
    pub fn flips(&self, mover: u8, opponent: u8) -> u64 {
        self.between[usize::from(self.stops[usize::from(opponent)] & mover)].into()
    }

    /// How many discs turn over if the line has no other empty square.
    #[inline(always)]
    pub const fn last_flips(&self, mover: u8) -> Score {
        self.count[mover as usize] as Score
    }
}

pub(super) static PLACES: [Place; 8] = {
    let mut places = [Place { stops: [0; 256], between: [0; 256], count: [0; 256] }; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, discs) = (index / 256, index % 256);
        let (below, above) = nearest(!discs as u8, place);
        places[place].stops[discs] = below | above;

        let (below, above) = nearest(discs as u8, place);
        let between = strictly_between(below, 1 << place) | strictly_between(1 << place, above);
        places[place].between[discs] = between;
        places[place].count[discs] = between.count_ones() as u8;
        index += 1;
    }
    places
};

/// The nearest of `bits` below `place` and the nearest above it, or 0 where there is none.
const fn nearest(bits: u8, place: usize) -> (u8, u8) {
    let below = bits & !(u8::MAX << place);
    let above = bits & (u8::MAX - 1) << place;
    (if below == 0 { 0 } else { 1 << below.ilog2() }, above & above.wrapping_neg())
}

const fn strictly_between(low: u8, high: u8) -> u8 {
    if low == 0 || high == 0 { 0 } else { high - 2 * low }
}
