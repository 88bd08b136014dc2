//! How the number of legal positions grows with the board.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::{CountError, Magnitude, Memory, Rectangle, count_every_length};

/// Boards up to this side are counted in a blink, and give the constants to six digits or more.
const QUICK_SIDE: u32 = 8;

/// By this length each further row multiplies a narrow board's count by all but the same factor.
const STEADY_LENGTH: u32 = 40;

/// The constants of L(m,n) ≈ A·B^(m+n)·C^(mn).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Growth {
    /// The factor for the corners.
    pub a: f64,
    /// The factor for each unit of the sides.
    pub b: f64,
    /// The factor for each point.
    pub c: f64,
}

impl Growth {
    /// The constants from the three largest boards up to `side` by `side`, which is at least 2.
    /// `progress` follows the count of each width in turn.
    ///
    /// # Panics
    /// If `side` is below 2.
    pub fn derive(
        side: u32,
        limit: Memory,
        mut progress: impl FnMut(u64, u64),
    ) -> Result<Self, CountError> {
        let mut last_two = |width| -> Result<[f64; 2], CountError> {
            let board = Rectangle::new(width, side).expect("the side is at least 2");
            let counts = count_every_length(board, limit, &mut progress)?;
            let float = |count: &BigUint| count.to_f64().expect("every number has a nearest float");
            Ok(counts.last_chunk().expect("the length is at least 2").each_ref().map(float))
        };
        // The wider first, so that a board that cannot fit is refused at once.
        let [oblong, square] = last_two(side)?;
        let [smaller_square, _] = last_two(side - 1)?;
        let n = side as i32;
        let c = (square / oblong) * (smaller_square / oblong);
        let b = square / oblong / c.powi(n);
        Ok(Self { a: square / b.powi(2 * n) / c.powi(n * n), b, c })
    }

    /// The constants from boards that take no noticeable time to count.
    pub fn quick() -> Result<Self, CountError> {
        Self::derive(QUICK_SIDE, Memory(u64::MAX), |_, _| {})
    }

    /// What the formula gives. It is close once both sides are above 3 or so.
    pub fn legal(&self, board: Rectangle) -> Magnitude {
        let sides = f64::from(board.width()) + f64::from(board.length());
        let log10 = self.a.log10() + sides * self.b.log10() + board.area() as f64 * self.c.log10();
        Magnitude { log10 }
    }
}

/// The number of legal positions of any board, at once. A narrow board is counted, and carried on
/// to its full length at its rate of growth; a wide one gets the formula's value.
pub fn approximate_count(board: Rectangle) -> Result<Magnitude, CountError> {
    if board.width() > QUICK_SIDE {
        return Ok(Growth::quick()?.legal(board));
    }
    let counted = Rectangle::new(board.width(), board.length().min(STEADY_LENGTH));
    let counted = counted.expect("no side is 0");
    let counts = count_every_length(counted, Memory(u64::MAX), |_, _| {})?;
    let mut logs = counts.iter().rev().map(|count| Magnitude::from(count).log10);
    let [last, before] = [(); 2].map(|()| logs.next().unwrap_or(0.0));
    Ok(Magnitude { log10: last + (last - before) * f64::from(board.length() - counted.length()) })
}
